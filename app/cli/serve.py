"""`serve`"""

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def serve(host: str, port: int) -> None:
    """Serve the studies and the researcher's pages."""
    from sqlalchemy import delete

    from app.researcher.login import researcher
    from app.researcher.password import adopt_configured_password, setup_token
    from app.startup import open_database
    from app.storage.tables import ResultRow
    from app.web.server import run_server

    database = open_database()
    adopt_configured_password(database)
    with database.write() as session:
        session.execute(delete(ResultRow))
    address = f"http://{host}:{port}"
    entrance = "" if researcher(database) else f"/setup/{setup_token(database)}"
    click.echo(f"Participants: {address}/s/semicircles")
    click.echo(f"Researchers:  {address}/admin{entrance}")
    click.echo(f"Data folder:  {database.settings.data_dir}")
    database.close()
    run_server(database.settings, host, port)
