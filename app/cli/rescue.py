"""`rescue`"""

from pathlib import Path

import click


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def rescue(files: tuple[Path, ...]) -> None:
    """Import the responses that participants saved while the server was out of reach."""
    from contextlib import closing

    from app.errors import Refusal
    from app.participant import rescue as rescuing
    from app.startup import open_database

    refused = 0
    with closing(open_database()) as database:
        for file in files:
            try:
                with file.open("rb") as opened:
                    content = opened.read(rescuing.MAX_FILE_BYTES + 1)
                click.echo(f"{file}: {rescuing.rescue(database, content)}")
            except Refusal as refusal:
                click.echo(f"{file}: {refusal}", err=True)
                refused += 1
    if refused:
        raise click.ClickException(f"{refused} of {len(files)} files were not imported.")
