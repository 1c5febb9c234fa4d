"""`export`"""

from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument("slug", metavar="STUDY")
@click.option(
    "--kind", type=click.Choice(["real", "pilot", "simulated"]), default="real", show_default=True
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "psych-ds", "methods"]),
    default="csv",
    show_default=True,
    help="One table, a Psych-DS zip archive of the trials, or the methods as text.",
)
@click.option(
    "--table",
    metavar="NAME",
    help="trials, participants, codebook, counts, stimuli or fits.  [default: trials]",
)
@click.option("--unfinished", is_flag=True, help="Counts and fits take unfinished runs too.")
@click.option("--learners", is_flag=True, help="Counts and fits take only those who learned.")
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, or - for standard output.",
)
def export(slug: str, form: str, table: str | None, output: Path, **whom: Any) -> None:
    """Save a study's trials, participants, counts or fits."""
    from contextlib import closing

    from app.export.files import ARCHIVE, check_table, exported
    from app.export.methods import describe_study, list_left_out
    from app.quality.selection import Selection
    from app.startup import open_database
    from app.studies.study import find_study
    from app.terminal.output import save

    if table and form != "csv":
        raise click.UsageError("--table goes with --format csv.")
    selection = Selection(**whom)
    with closing(open_database()) as database:
        with database.read() as session:
            study = find_study(session, slug)
            census = selection.census(session, study)
        if form == "methods":
            with database.read() as session:
                save(output, [f"{describe_study(session, study, selection)}\n".encode()])
        else:
            table = ARCHIVE if form == "psych-ds" else table or "trials"
            check_table(study, table)
            save(output, exported(database, slug, selection, table))
    left_out = f"; analyses leave out {list_left_out(census)}" if census.left_out else ""
    click.echo(f"Participants ({selection.kind}): {census.counted:,} counted{left_out}.", err=True)
