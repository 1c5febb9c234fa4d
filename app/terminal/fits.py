"""What `fit` prints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.terminal.tables import Cell, is_too_wide, say, show_table
from models.results import MOST_PRINTED, Estimate, Fit, Fits
from models.text import interval, number

if TYPE_CHECKING:
    from models.analysis import Analysis

METHODS = {"ml": "maximum likelihood", "mse": "least squares", "hierarchical": "partial pooling"}


def show_fits(fits: Fits, title: str, measured: bool) -> None:
    names = list(dict.fromkeys(name for fit in fits for name in fit.parameters))
    methods = dict.fromkeys(fit.method for fit in fits)
    rows: list[list[Cell]] = [
        [
            fit.condition or "",
            fit.participant or "",
            fit.method if len(methods) > 1 else "",
            *(_parameter(fit, name) for name in names),
            "" if fit.mse is None else f"{fit.mse:.5f}",
            f"{fit.log_likelihood:.3f}",
        ]
        for fit in fits
    ]
    header = ["condition", "participant", "method", *names, "MSE", "log-likelihood"]
    heading = f"{title}, by {' and '.join(METHODS[method] for method in methods)}"
    intervals = " [95% intervals]" if any(fit.intervals for fit in fits) else ""
    if len(fits) <= MOST_PRINTED and is_too_wide(header, rows):
        show_table(heading, *_upright(header, rows, "95% interval" if intervals else ""), labels=4)
    else:
        show_table(heading + intervals, header, rows, labels=3)
    say()
    if not measured and sum(name.startswith("w_") for name in names) > 1:
        say("Unless the coordinates were measured, w mixes attention with discriminability.")
    if any(set(fit.at_bound) - set(fit.undetermined) for fit in fits):
        say("* On a bound of the parameter's range.")
    for note in (*_notes(fits), *fits.notes):
        say(note)
    _show_populations(fits)


def _upright(
    header: list[str], rows: list[list[Cell]], detail: str
) -> tuple[list[str], list[list[Cell]]]:
    """A row per parameter, for a narrow window. The first three columns say whose fit it is."""
    upright: list[list[Cell]] = []
    for row in rows:
        who = row[:3]
        for name, cell in zip(header[3:], row[3:], strict=True):
            if cell:
                upright.append([*who, name, *((cell, "") if isinstance(cell, str) else cell)])
                who = ["", "", ""]
    return [*header[:3], "", "estimate", detail], upright


def _parameter(fit: Fit, name: str) -> Cell:
    if name not in fit.parameters:
        return ""
    if name in fit.undetermined:
        return fit.shown(name)
    if name in fit.fixed:
        return fit.shown(name), "fixed"
    value = ("*" if name in fit.at_bound else "") + fit.shown(name)
    return (value, interval(*fit.intervals[name])) if name in fit.intervals else value


def _estimate(estimate: Estimate) -> Cell:
    return number(estimate.value), interval(estimate.low, estimate.high)


def _notes(fits: Sequence[Fit]) -> list[str]:
    """Each note once, with the fits that it is about unless it is about all."""
    about: dict[str, list[str]] = {}
    for fit in fits:
        for note in fit.notes:
            about.setdefault(note, []).append(
                " ".join(filter(None, [fit.condition, fit.participant]))
            )
    return [
        note
        if len(who) == len(fits)
        else f"{', '.join(who) if len(who) <= 4 else f'{len(who):,} fits'}: {note}"
        for note, who in about.items()
    ]


def _show_populations(fits: Fits) -> None:
    rows: list[list[Cell]] = []
    for people in fits.populations:
        for name in people.mean:
            estimates = [_estimate(of[name]) for of in (people.mean, people.median, people.spread)]
            cells = ["undetermined", "", ""] if name in people.undetermined else estimates
            rows.append([people.condition or "", name, *cells])
    if rows:
        say()
        header = ["condition", "parameter", "mean", "median", "SD between people"]
        show_table("The population", header, rows, labels=2)
    rows = [
        [
            gap.parameter,
            f"{gap.first} minus {gap.second}",
            str(gap.estimate),
            "differs" if gap.credible else "unclear",
        ]
        for gap in fits.differences
    ]
    if rows:
        say()
        header = ["parameter", "conditions", "difference of means", ""]
        show_table("Differences between conditions", header, rows, labels=2)


def show_comparisons(analysis: "Analysis") -> None:
    header = ["model", "parameters", "AIC", "BIC", "held-out people", "held-out stimuli", "suits"]
    for condition in analysis.conditions:
        say()
        name, comparison = condition.counts.condition, condition.comparison
        title = f"Models compared in {name}" if name else "Models compared"
        if comparison is None:
            say(f"{title}: {' '.join(condition.notes) or 'there are too few data.'}")
            continue
        rows = [
            [
                score.model,
                f"{score.free_parameters:,}",
                *(
                    "" if value is None else f"{value:.1f}"
                    for value in (
                        score.aic,
                        score.bic,
                        score.held_out_participants,
                        score.held_out_stimuli,
                    )
                ),
                f"{score.best_for:,}" if comparison.people else "",
            ]
            for score in comparison.scores
        ]
        show_table(title, header, rows, labels=1)
        say(comparison.verdict)
    say()
    say(
        "Lower AIC and BIC are better. Held-out scores are log-likelihoods, and higher is better. "
        '"Suits" counts the participants whom a model describes best.',
        "dim",
    )
