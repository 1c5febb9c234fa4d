"""`fit-colors`: color models fitted to a file."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from models.color.results import ColorFit


@click.command("fit-colors")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--language", metavar="N", help="One language, by number or name. Default: all.")
@click.option("--model", default="lammens", show_default=True, help="lammens, gaussian or gcm.")
@click.option(
    "--space", default="cielab", show_default=True, help="cielab, xyz, oklab or cam16-ucs."
)
@click.option("--threshold", type=float, help="Lammens' membership at a boundary. Default: 0.5.")
@click.option("--focus-weight", type=float, help="Lammens' weight of the foci. Default: 1.")
@click.option("--horizon", type=float, help="Lammens' horizon for other terms. Default: 0.1.")
@click.option("--compare", is_flag=True, help="Also score all models and spaces on held-out data.")
@click.option(
    "--include",
    type=click.Choice(["unfinished", "excluded"]),
    multiple=True,
    help="Count those participants of a study too.",
)
@click.option(
    "--charts",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save people's chart and the model's as SVG.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with a name for every chip.")
def fit_colors(
    file: Path,
    language: str | None,
    model: str,
    space: str,
    compare: bool,
    include: tuple[str, ...],
    charts: Path | None,
    as_json: bool,
    **settings: float | None,
) -> None:
    """Fit a color model to naming data.

    FILE is the export of a color-naming study, or the term file of the World Color Survey
    (term.txt) or of Berlin and Kay (BK-term.txt) with the archive's other files beside it.
    """
    from rich.console import Console
    from rich.progress import track

    from models import color
    from models.color.registry import COLOR_MODELS, find_model
    from models.color.results import ColorFits
    from models.color.spaces import find_space

    given = {name: value for name, value in settings.items() if value is not None}
    models = COLOR_MODELS | {"lammens": color.Lammens(**given)}
    model, space = find_model(model).name, find_space(space).name
    if given and model != "lammens" and not compare:
        raise click.UsageError("--threshold, --focus-weight and --horizon are for --model lammens.")
    namings = color.read_naming(file, language, **dict.fromkeys(include, True))

    fits, comparisons, console = ColorFits(), [], Console(stderr=True)
    quiet = len(namings) == 1 and not compare
    for naming in track(namings, "Fitting", console=console, disable=quiet):
        fits += color.fit_colors(naming, models[model], space)
        if compare:
            comparisons += color.compare_colors(naming, models.values())
        if charts:
            _save_charts(fits[-1], charts, naming.language or len(fits))
    if charts:
        click.echo(f"Saved {2 * len(fits)} charts in {charts}.", err=True)
    if as_json:
        scored = {"comparisons": [each.to_dict() for each in comparisons]} if compare else {}
        click.echo(json.dumps(fits.to_dict() | scored, allow_nan=False))
    else:
        rules = dict.fromkeys(each.rule for each in comparisons)
        click.echo("\n\n".join(map(str, [*fits, *comparisons, *rules])))


def _save_charts(fit: "ColorFit", folder: Path, number: int) -> None:
    from models.color.drawing import draw_answers

    folder.mkdir(parents=True, exist_ok=True)
    stem = "-".join([f"{number:03}", *re.findall(r"\w+", fit.naming.title.lower()[:60])])
    pictures = {
        "people": draw_answers(fit.naming),
        f"{fit.model.name}-{fit.space.name}": fit.chart(),
    }
    for name, svg in pictures.items():
        (folder / f"{stem}-{name}.svg").write_text(svg, encoding="utf-8")
