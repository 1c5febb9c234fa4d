"""`backup`"""

from pathlib import Path

import click


@click.command()
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default a new file under backups/ in the data folder.",
)
def backup(output: Path | None) -> None:
    """Copy all studies and their data into one file. The server may be running."""
    from contextlib import closing

    from app.startup import open_database
    from app.storage.backups import back_up, backup_path

    with closing(open_database()) as database:
        output = output or backup_path(database, "backup")
        back_up(database, output)
    click.echo(output)
