"""`fit`"""

from pathlib import Path
from typing import Any

import click

from app.terminal.options import layout_options, pairs

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--model",
    default="gcm",
    show_default=True,
    metavar="NAME",
    help="gcm, prototype, gaussian, rule, linear, quadratic, guessing, alcove, or a variant.",
)
@click.option("--distance", type=click.Choice(["euclidean", "city-block"]), help="The GCM's.")
@click.option("--similarity", type=click.Choice(["gaussian", "exponential"]), help="The GCM's.")
@click.option("--response-scaling", is_flag=True, default=None, help="Fit the GCM's gamma.")
@click.option("--lapse", is_flag=True, default=None, help="Give the GCM a lapse rate.")
@pairs("--fix", form="NAME=VALUE", help="Hold a parameter: c=2, w_size=0.5, w=equal, b=equal.")
@click.option(
    "--by",
    type=click.Choice(["condition", "participant"]),
    help="What gets a fit.  [default: condition; participant if hierarchical]",
)
@click.option(
    "--method",
    type=click.Choice(["ml", "mse", "hierarchical"]),
    help="Maximum likelihood, least squares on a grid, or partial pooling.  "
    "[default: ml; by participant, hierarchical if there are enough people]",
)
@pairs("--grid", form="NAME=LOW:HIGH:STEP", help="The grid of --method mse: c=0.1:10:0.05.")
@click.option("--no-intervals", is_flag=True, help="Skip the 95% intervals.")
@click.option("--compare", is_flag=True, help="Compare the model with its rivals.")
@click.option("--rival", "rivals", metavar="NAME", multiple=True, help="Compare with these only.")
@layout_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option("--csv", type=FILE, help="Save the fits as CSV.")
@click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save every table of results as CSV.",
)
@click.option("--report", type=FILE, help="Save the whole analysis as one HTML page.")
def fit(**options: Any) -> None:
    """Fit a model to a table of trials or counts.

    FILE is CSV, TSV or .xlsx. Give several, a folder or a zip archive for a file per person.
    An export needs no options; for other tables, say which columns are what.
    """
    from app.terminal.fitting import run_fit

    run_fit(**options)
