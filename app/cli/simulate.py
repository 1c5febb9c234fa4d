"""`simulate`"""

import csv
import os
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from app.simulation.adding import Respond

Truths = dict[str, Mapping[str, float]]


@click.command()
@click.argument("study")
@click.option("--participants", required=True, type=click.IntRange(1, 100_000), metavar="N")
@click.option("--seed", type=int, help="The same seed gives the same people and responses.")
@click.option(
    "--truth",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write each participant's true parameters to this CSV file.",
)
@click.option("--url", help="Take part over HTTP, as browsers do, on the server at this address.")
@click.option(
    "--pace", type=click.FloatRange(0, 3600), metavar="SECONDS", help="Time per trial, with --url."
)
@click.option("--lapse", type=click.FloatRange(0, 1), help="The share of blind guesses.")
@click.option(
    "--follow",
    type=click.Choice(["gcm", "prototype", "rule"], case_sensitive=False),
    help="How people decide.  [default: gcm]",
)
@click.option(
    "--assume",
    multiple=True,
    metavar="NAME=VALUE",
    help="A typical value (c, w_size, b_1) or a spread (c_spread, w_spread, b_spread).",
)
def simulate(
    study: str,
    participants: int,
    seed: int | None,
    truth: Path | None,
    url: str | None,
    pace: float | None,
    assume: tuple[str, ...],
    **habits: Any,
) -> None:
    """Add simulated participants to STUDY. They never mix with real ones."""
    from rich.console import Console
    from rich.progress import Progress

    from app.simulation.adding import responding

    if pace is not None and not url:
        raise click.UsageError("--pace needs --url.")
    if truth and not truth.parent.is_dir():
        raise click.BadParameter(f"There is no folder {truth.parent}.", param_hint="--truth")
    stated = [*assume, *(f"{name}={value}" for name, value in habits.items() if value is not None)]
    respond = responding(stated)
    seed = secrets.randbelow(10**9) if seed is None else seed
    password = url and (
        os.environ.get("CATEGORYLAB_ADMIN_PASSWORD")
        or click.prompt("Researcher's password", hide_input=True, err=True)
    )
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Simulating", total=participants)
        if url and password:
            from app.simulation.rehearsal import rehearse

            rehearsal = rehearse(
                url, study, password, participants, seed, pace or 0,
                on_finish=lambda: progress.advance(bar), respond=respond,
            )  # fmt: skip
            truths = rehearsal.truth
            console.print(rehearsal.summary, markup=False, highlight=False, soft_wrap=True)
        else:
            truths = _add(study, participants, seed, respond, lambda: progress.advance(bar))
    if truth:
        _write_truth(truth, truths)
    people = f"{len(truths):,} simulated participant{'s' if len(truths) != 1 else ''}"
    click.echo(f"Added {people} to {study} (seed {seed}).", err=True)


def _add(
    slug: str, count: int, seed: int, respond: "Respond", on_finish: Callable[[], None]
) -> Truths:
    from contextlib import closing

    from app.simulation.adding import add_simulated
    from app.startup import open_database
    from app.studies.study import find_study

    truths: Truths = {}
    with closing(open_database()) as database:
        with database.read() as session:
            study = find_study(session, slug)
        for label, truth in add_simulated(database, study, count, seed, respond):
            truths[label] = truth
            on_finish()
    return truths


def _write_truth(path: Path, truths: Truths) -> None:
    names = dict.fromkeys(name for truth in truths.values() for name in truth)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["participant", *names])
        writer.writeheader()
        writer.writerows({"participant": label, **truth} for label, truth in truths.items())
