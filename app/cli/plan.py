"""`plan`"""

import json
import textwrap
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from app.planning.advice import Advice

CHANCE = click.FloatRange(0, 1, min_open=True, max_open=True)
PRINTED_SIZES = (10, 20, 40, 80, 150, 300)


@click.command()
@click.argument("study")
@click.option("--power", type=CHANCE, help="Aim: to detect the difference. Without any aim, 0.8.")
@click.option("--recovery", type=CHANCE, help="Aim: the chance to tell the GCM from its rivals.")
@click.option("--person-error", type=float, help="Aim: the error in one person's parameter.")
@click.option("--group-error", type=float, help="Aim: the error in a condition's mean.")
@click.option("--parameter", help="The one that aims are about: c, w_size, b_1...  [default: c]")
@click.option("--difference", type=float, help="Second condition minus first.  [default: 20% of c]")
@click.option("--first", metavar="CONDITION")
@click.option("--second", metavar="CONDITION")
@click.option(
    "--assume",
    multiple=True,
    metavar="[CONDITION:]NAME=VALUE",
    help="A typical value (c, w_size, b_1) or a spread (c_spread, w_spread, b_spread).",
)
@click.option("--like", metavar="STUDY", help="Take the assumptions from this study's fit.")
@click.option("--like-kind", type=click.Choice(["real", "pilot", "simulated"]))
@click.option("--pay", type=float, help="Per hour, with fees, in any currency.  [default: 15]")
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the simulated responses.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def plan(study: str, seed: int, as_json: bool, **options: Any) -> None:
    """Show what STUDY will reveal, and how many participants and trials that takes."""
    from contextlib import closing

    from rich.console import Console
    from rich.progress import Progress

    from app.planning.advice import Advice
    from app.planning.job import plan_study
    from app.planning.outlook import Outlook
    from app.planning.question import read_question
    from app.startup import open_database

    scenario, aim = read_question(options)
    console = Console(stderr=True)
    progress = Progress(console=console, transient=True, disable=not console.is_terminal)
    with closing(open_database()) as database, progress:
        bar = progress.add_task("Planning", total=1)
        for step in plan_study(database, study, scenario, seed):
            # Rich reads square brackets in a description as markup.
            progress.update(bar, completed=step.fraction, description=step.note.replace("[", "\\["))
    advice = Advice(Outlook.model_validate(step.result), aim)
    if as_json:
        best = advice.best and advice.best.model_dump() | {"cost": advice.cost(advice.best)}
        words = " ".join([advice.headline, *advice.reasons])
        click.echo(json.dumps({"recommended": best, "advice": words} | step.result, indent=2))
    else:
        click.echo(_report(advice))


def _report(advice: "Advice") -> str:
    from app.charts.table import Table
    from models.text import table

    def printed(title: str, content: Table) -> str:
        rows = [[content.shown(value) for value in row] for row in content.rows]
        return f"{title}\n{table(content.columns, rows)}"

    outlook, shown, sizes = advice.outlook, advice.shown, advice.sizes()
    few = [row for row in sizes.rows if row[1] in (*PRINTED_SIZES, shown.participants)]
    sentences = [" ".join([advice.headline, *advice.reasons])]
    sentences += (f"Warning: {warning}" for warning in outlook.warnings)
    return "\n\n".join(
        [
            *(textwrap.fill(sentence, 100, break_on_hyphens=False) for sentence in sentences),
            printed(
                f"Typical errors with {shown.participants} participants and {shown.trials} trials",
                advice.conditions(shown),
            ),
            printed(
                f"Other sizes, in the hardest condition; power is for {outlook.contrast}",
                Table(sizes.columns, few),
            ),
            printed(f"Assumed, from {outlook.source}", advice.assumptions()),
        ]
    )
