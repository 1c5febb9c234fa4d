"""An analysis as the three parts of HTML that the pages and the report are made of.

They are rendered where the analysis runs, so that the web process has only to pass them on.
"""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from app.dashboard.board import board_of_counts
from app.dashboard.comparison import alcove_card, comparison_card
from app.dashboard.condition import Condition
from app.dashboard.individuals import Link, individuals_card
from app.dashboard.learning import fit_alcove
from app.dashboard.population import population_card
from app.dashboard.results import results_card
from models.analysis import Analysis

Findings = dict[str, str]


def describe(analysis: Analysis, measured: bool = False) -> Findings:
    """For data that come without a design. `measured` says that their coordinates are no levels."""
    conditions = [
        Condition(
            found.counts.condition or "All data",
            board_of_counts(found.counts, measured),
            found,
            alcove=found.pooled.get("alcove") or fit_alcove(found.counts)
            if analysis.done
            else None,
        )
        for found in analysis.conditions
    ]
    return findings_of(conditions, analysis)


def findings_of(conditions: Sequence[Condition], analysis: Analysis) -> Findings:
    """Until there is a fit, the other parts would only repeat the observed responses."""
    cards = (results_card(condition, not analysis.done) for condition in conditions)
    findings: Findings = {"results": Markup().join(cards)}
    if analysis.progress:
        findings["models"] = models_part(conditions, analysis)
        findings["individuals"] = individuals_part(conditions, analysis)
    return findings


def models_part(
    conditions: Sequence[Condition],
    analysis: Analysis,
    sliders: Callable[[str], str] | None = None,
) -> Markup:
    pending = not analysis.done
    cards = (comparison_card(c, pending, sliders(c.name) if sliders else None) for c in conditions)
    return Markup().join(cards) + alcove_card(conditions)


def individuals_part(
    conditions: Sequence[Condition], analysis: Analysis, link: Link | None = None
) -> Markup:
    """Empty for a table of totals."""
    named = [condition for condition in conditions if condition.people is not None]
    cards = (individuals_card(condition, not analysis.done, link) for condition in named)
    return population_card(named, analysis.differences) + Markup().join(cards)
