"""Assumptions from the hierarchical fit of an earlier study."""

from statistics import geometric_mean

from app.dashboard.counted import study_counts
from app.errors import Refusal
from app.planning.premises import LEAST_SPREAD
from app.quality.selection import Selection
from app.simulation.assumptions import Assumptions
from app.storage.database import Database
from app.storage.tables import Kind
from app.studies.study import Study
from app.tasks.learning import Learning
from models.fits import fit
from models.inference.pooling import ENOUGH_PEOPLE
from models.planning.people import log_ratio_spread, log_spread
from models.results import Population

LEAST_SHARE = 0.02


def assumptions_from(
    database: Database, earlier: Study, kind: Kind, procedure: Learning
) -> tuple[dict[str, Assumptions], str]:
    """For each condition of `procedure`, and a sentence that says where they come from.

    Attention and bias belong to a structure, so only a condition of that name gets them.
    """
    if earlier.design.procedure.dimensions != procedure.dimensions:
        raise Refusal(f"The stimuli of {earlier.slug} have other dimensions than this study's.")
    counted = study_counts(database, earlier, Selection(kind))
    enough = [counts for counts in counted if len(counts.responses) >= ENOUGH_PEOPLE]
    if not enough:
        raise Refusal(
            f"{earlier.slug} has no condition that {ENOUGH_PEOPLE} {kind} participants finished, "
            "so it cannot say how people differ."
        )
    populations = fit(enough, method="hierarchical", intervals=False).populations
    found = {population.condition: _assumptions(population) for population in populations}
    general = {
        name: geometric_mean(values)
        for name in ("c", "c_spread", "w_spread", "b_spread")
        if (values := [value for own in found.values() if (value := getattr(own, name))])
    }
    assumptions = {}
    for condition in procedure.conditions:
        own = found.get(condition.name, Assumptions.model_validate(general))
        same = own.b.keys() == condition.categories.keys()
        assumptions[condition.name] = own if same else own.model_copy(update={"b": {}})
    people = sum(population.participants for population in populations)
    return assumptions, f"the fit to {people:,} {kind} participants of {earlier.slug}"


def _assumptions(population: Population) -> Assumptions:
    """What the fit leaves undetermined stays as by default."""
    values: dict[str, object] = {}
    if "c" not in population.undetermined:
        spread = log_spread(population.mean["c"].value, population.spread["c"].value)
        values |= {"c": population.median["c"].value, "c_spread": _allowed(spread)}
    for family in "wb":
        names = [name for name in population.median if name.startswith(f"{family}_")]
        if len(names) > 1 and not set(names) & set(population.undetermined):
            shares = [max(population.median[name].value, LEAST_SHARE) for name in names]
            typical = tuple(share / sum(shares) for share in shares)
            spread = log_ratio_spread(typical, [population.spread[name].value for name in names])
            values[family] = {name[2:]: share for name, share in zip(names, typical, strict=True)}
            values[f"{family}_spread"] = _allowed(spread)
    return Assumptions.model_validate(values)


def _allowed(spread: float) -> float:
    return min(max(spread, LEAST_SPREAD), 3)
