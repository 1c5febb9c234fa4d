"""`restore`"""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace all studies and their data with a backup's. The server may be running.

    What is replaced is backed up first. People who have withdrawn stay deleted.
    """
    from contextlib import closing

    from app.startup import open_database
    from app.storage import restore as restoring

    with closing(open_database()) as database:
        replaced = restoring.restore(database, file)
    click.echo(f"Restored {file}.")
    click.echo(f"To undo this within 30 days, restore {replaced}", err=True)
