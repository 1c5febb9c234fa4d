"""`study`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from app.design.design import Design
    from app.storage.tables import Status


@click.group()
def study() -> None:
    """List, create, export, import, open and close studies."""


@study.command("list")
def list_studies() -> None:
    """List the studies, with their status and how many real participants have started."""
    from app.studies.changes import count_runs
    from app.studies.study import all_studies

    with _transaction() as session:
        rows = [(each, count_runs(session, each).get("real", 0)) for each in all_studies(session)]
    width = max((len(each.slug) for each, _ in rows), default=0)
    for each, runs in rows:
        click.echo(f"{each.slug:{width}}  {each.status:6}  {runs:5} started  {each.design.title}")


@study.command()
def presets() -> None:
    """List the presets."""
    from app.design.presets import preset, preset_names

    rows = [(name, preset(name).description) for name in preset_names()]
    formatter = click.HelpFormatter()
    formatter.write_dl(rows)
    click.echo(formatter.getvalue(), nl=False)


@study.command()
@click.argument("name")
@click.option("--preset", "preset_name", required=True, help="One of `study presets`.")
def create(name: str, preset_name: str) -> None:
    """Create a paused study from a preset."""
    from app.design.presets import preset
    from app.studies.changes import create_study

    with _transaction() as session:
        create_study(session, name, preset(preset_name))
    click.echo(f"Created {name}, paused.")


@study.command()
@click.argument("name")
@click.option("--output", type=click.File("wb", atomic=True), default="-", help="[default: stdout]")
def export(name: str, output: BinaryIO) -> None:
    """Write a study's design as YAML, without its recruiter."""
    from app.design.files import write_design
    from app.studies.study import find_study

    with _transaction() as session:
        design = find_study(session, name).design
    output.write(write_design(design).encode())


@study.command()
@click.argument("file", type=click.File("rb"))
def check(file: BinaryIO) -> None:
    """Name the mistakes in a design file, or sum it up."""
    design = _read(file)
    procedure = design.procedure
    click.echo(
        f"{design.title}: no mistakes. About {procedure.minutes:.0f} minutes; "
        f"conditions: {', '.join(procedure.condition_names)}."
    )


@study.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--name", help="The study's name.  [default: the file's]")
@click.option("--replace", is_flag=True, help="Replace the design of the study of that name.")
@click.option("--discard-tryouts", is_flag=True, help="Delete pilot and simulated runs if need be.")
def import_design(file: BinaryIO, name: str | None, replace: bool, discard_tryouts: bool) -> None:
    """Create a paused study from a design file, or replace a study's design."""
    from app.design.files import imported_over
    from app.errors import Conflict
    from app.studies.changes import create_study, revise_study
    from app.studies.study import find_study

    design = _read(file)
    name = name or Path(file.name).stem
    advice = {"name_taken": "Add --replace or --name.", "has_tryouts": "Add --discard-tryouts."}
    try:
        with _transaction() as session:
            if replace:
                current = find_study(session, name)
                design = imported_over(current.design, design)
                revise_study(session, current, design, discard_tryouts=discard_tryouts)
            else:
                create_study(session, name, design)
    except Conflict as conflict:
        raise click.ClickException(f"{conflict} {advice.get(conflict.code, '')}") from conflict
    click.echo(f"Replaced the design of {name}." if replace else f"Created {name}, paused.")


def _add_status_command(verb: str, status: "Status", summary: str) -> None:
    @study.command(verb, help=summary)
    @click.argument("name")
    def command(name: str) -> None:
        from app.studies.changes import set_status
        from app.studies.study import find_study

        with _transaction() as session:
            set_status(session, find_study(session, name), status)
        click.echo(f"{name} is {status}.")


_add_status_command("open", "open", "Let participants in.")
_add_status_command("pause", "paused", "Take nobody new for now.")
_add_status_command("close", "closed", "Take nobody new, and say that the study is over.")


def _read(file: BinaryIO) -> "Design":
    from app.design.files import read_design
    from app.design.yaml_text import MAX_MEGABYTES

    return read_design(file.read(MAX_MEGABYTES * 10**6 + 1), file.name)


@contextmanager
def _transaction() -> Iterator["Session"]:
    from app.startup import open_database

    with closing(open_database()) as database, database.write() as session:
        yield session
