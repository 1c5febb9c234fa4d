"""`serve`"""

import socket

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def serve(host: str, port: int) -> None:
    """Serve the studies and the researcher's pages."""
    from app.recruit.addresses import EVERY_INTERFACE, reachable_hosts
    from app.researcher.password import adopt_configured_password, has_password, setup_token
    from app.startup import open_database
    from app.studies.study import all_studies
    from app.web.server import run_server

    address = _bindable_address(host, port)
    database = open_database()
    adopt_configured_password(database)
    with database.read() as session:
        slugs = [study.slug for study in all_studies(session) if study.status == "open"]
    own = "127.0.0.1" if host in EVERY_INTERFACE else host
    shared = next(iter(reachable_hosts(host)), own)
    entrance = "" if has_password(database) else f"/setup/{setup_token(database)}"
    links = [f"{_origin(shared, port)}/s/{slug}" for slug in slugs] or ["no study is open"]
    click.echo("Participants: " + "\n              ".join(links))
    click.echo(f"Researchers:  {_origin(own, port)}/admin{entrance}")
    click.echo(f"Data folder:  {database.settings.data_dir}")
    database.close()
    run_server(database.settings, address, port)


def _bindable_address(host: str, port: int) -> str:
    """Granian would share a port with a server that is running, and split its visitors."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as listener:
            return str(listener.getsockname()[0])
    except OSError as error:
        raise click.ClickException(
            f"Cannot serve on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from error


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
