"""The steps of the `fit` command."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import models
from app.export.spreadsheet import sheet_of, spreadsheet
from app.terminal.files import save_tables
from app.terminal.fits import show_comparisons, show_fits
from app.terminal.output import check_target, save
from app.terminal.tables import progress, say
from models.errors import InputError
from models.gcm import GCM
from models.model import Model
from models.registry import STATIC_MODELS, as_model
from models.spelling import printable
from models.tables import Table, read_table

if TYPE_CHECKING:
    from models.analysis import Analysis

GCM_OPTIONS = ("distance", "similarity", "response_scaling", "lapse")


def run_fit(
    files: Sequence[str],
    model: str,
    fix: dict[str, str],
    by: str | None,
    method: str | None,
    grid: dict[str, str],
    no_intervals: bool,
    compare: bool,
    rivals: Sequence[str],
    include: Sequence[str],
    as_json: bool,
    csv: Path | None,
    tables: Path | None,
    report: Path | None,
    **layout: Any,
) -> None:
    main = _model(model, {name: layout.pop(name) for name in GCM_OPTIONS})
    usual = [name for name in STATIC_MODELS if as_model(name).phase == main.phase]
    others = [as_model(name) for name in dict.fromkeys(rivals or usual) if name != main.name]
    if (compare or rivals) and not others:
        raise InputError(f"There is no rival to compare {main.name} with.")
    layout.update(dict.fromkeys(include, True))
    ranges = _ranges(grid, method)
    _check_targets([*files, layout["coordinates"]], [csv, report], tables, as_json)

    with progress() as show:
        show("Reading", None)
        table = read_table(files, **layout)
        show("Fitting", None)
        fits = models.fit(
            table, main, by=by, method=method, fix=fix, intervals=not no_intervals, grid=ranges
        )
        analysis = (
            _analyze(table, [main, *others], fix, show) if compare or rivals or report else None
        )
    for note in table.notes:
        _note(note)

    if csv:
        save(csv, spreadsheet(sheet_of(fits.rows())))
    if tables:
        _note(f"Saved {', '.join(save_tables(tables, table, fits, analysis))} in {tables}.")
    if report and analysis:
        save(report, [_report(analysis, table, files).encode()])
        _note(f"Saved the report as {report}.")
    if as_json:
        click.echo(json.dumps(fits.to_dict() | _context(table, analysis), allow_nan=False))
    elif "-" not in (str(csv), str(report)):
        show_fits(fits, main.title, table.measured)
        if analysis and others:
            show_comparisons(analysis)
        say(table.statement)


def _note(sentence: str) -> None:
    click.echo(printable(sentence), err=True)


def _model(name: str, options: dict[str, Any]) -> Model:
    variant = {option: value for option, value in options.items() if value}
    if variant and name != "gcm":
        option = next(iter(variant)).replace("_", "-")
        raise InputError(f"--{option} goes with --model gcm, not with {name}.")
    return GCM(**variant) if variant else as_model(name)


def _ranges(grid: dict[str, str], method: str | None) -> dict[str, Any] | None:
    if grid and method != "mse":
        raise InputError("--grid goes with --method mse.")
    ranges = {}
    for name, text in grid.items():
        try:
            low, high, step = map(float, text.split(":"))
        except ValueError:
            raise InputError(f"--grid {name}={text} is not like {name}=0.1:5:0.1.") from None
        ranges[name] = (low, high, step)
    return ranges or None


def _check_targets(
    inputs: list[str | None], files: list[Path | None], folder: Path | None, as_json: bool
) -> None:
    """Results must not replace the data, or land where the next run would read them as data."""
    sources = {Path(name).resolve() for name in inputs if name}
    for target in filter(None, [*files, folder]):
        check_target(target)
        if str(target) == "-":
            if as_json:
                raise InputError("--json already writes to standard output.")
            continue
        place = target.resolve()
        if sources & {place, *place.parents}:
            raise InputError(f"{target} is part of the input. Save the results elsewhere.")
    if folder and any(source.parent == folder.resolve() for source in sources):
        raise InputError(f"{folder} holds the input. Give --tables a folder of its own.")


def _analyze(
    table: Table, compared: list[Model], fix: dict[str, str], show: Callable[[str, float], None]
) -> "Analysis":
    for analysis in models.analyze_in_stages(table, compared, fix=fix):
        if analysis.step:
            show(analysis.step, analysis.progress)
    return analysis


def _report(analysis: "Analysis", table: Table, files: Sequence[str]) -> str:
    from app.dashboard.report import write_report

    title = Path(files[0]).resolve().name if len(files) == 1 else f"{len(files):,} files"
    return write_report(analysis, title, table.statement, table.notes, table.measured)


def _context(table: Table, analysis: "Analysis | None") -> dict[str, Any]:
    sample = {
        "statement": table.statement,
        "kind": table.kind,
        "left_out": table.left_out,
        "notes": table.notes,
    }
    return {"sample": sample} | ({"analysis": analysis.to_dict()} if analysis else {})
