"""From a scenario to the people of each condition, and to the difference to be detected."""

from dataclasses import dataclass

from app.design.design import Design
from app.errors import Refusal
from app.planning.outlook import Contrast
from app.planning.question import Scenario
from app.simulation.assumptions import Assumptions
from app.simulation.population import Structure, assumed_people, usual_sensitivity
from app.tasks.learning import Learning
from models.planning.people import People, reported

LEAST_SPREAD = 0.05
FURTHEST = 100  # factor between an assumed c and the usual one
USUAL_RISE = 0.2  # the difference, unless stated: this share of c, or this much of w or b


@dataclass(frozen=True)
class Group:
    condition: str
    structure: Structure
    people: People

    @property
    def typical(self) -> dict[str, float]:
        return self.people.typical(self.structure.design)


def parameters_of(design: Design, procedure: Learning) -> tuple[str, ...]:
    """Those that a plan reports on, and that every open condition has."""
    first, *others = (
        reported(procedure.dimensions, tuple(procedure.condition(name).categories))
        for name in design.open_conditions
    )
    return tuple(name for name in first if all(name in other for other in others))


def groups_of(
    design: Design, procedure: Learning, scenario: Scenario, earlier: dict[str, Assumptions]
) -> dict[str, Group]:
    conditions = design.open_conditions
    stated: dict[str, list[str]] = {name: [] for name in conditions}
    general = []
    for statement in scenario.assume:
        named = [name for name in conditions if statement.startswith(f"{name}:")]
        if named:
            name = max(named, key=len)
            stated[name].append(statement[len(name) + 1 :])
        elif ":" in statement and not statement.startswith(("w_", "b_")):
            raise _no_condition(statement.partition(":")[0], conditions)
        else:
            general.append(statement)
    groups = {}
    for name, own in stated.items():
        structure = Structure.of(procedure, procedure.condition(name))
        structure = structure.measured(design.analysis.coordinates)
        assumptions = earlier.get(name, Assumptions()).amended(general).amended(own)
        groups[name] = _checked(Group(name, structure, assumed_people(structure, assumptions)))
    return groups


def contrast_of(groups: dict[str, Group], scenario: Scenario) -> tuple[Contrast, Group]:
    """With the second condition's people as they are if the difference exists."""
    names = list(groups)
    first = scenario.first or names[0]
    second = scenario.second or next((name for name in names if name != first), first)
    for name in {first, second} - groups.keys():
        raise _no_condition(name, names)
    parameter, group = scenario.parameter, groups[second]
    value = groups[first].typical[parameter]
    usual = USUAL_RISE * (value if parameter == "c" else 1 if value <= 0.5 else -1)
    moved = value + (usual if scenario.difference is None else scenario.difference)
    if not (moved > 0 if parameter == "c" else 0 < moved < 1):
        raise Refusal(
            f"The typical {parameter} is {value:.3g} in {first}, so that difference would make it "
            f"{moved:.3g} in {second}, which is out of range. A difference can be negative."
        )
    people = group.people.with_typical(parameter, moved, group.structure.design)
    contrast = Contrast(
        parameter=parameter, first=first, second=second, first_value=value, second_value=moved
    )
    return contrast, _checked(Group(second, group.structure, people))


def _checked(group: Group) -> Group:
    people, usual = group.people, usual_sensitivity(group.structure)
    if not usual / FURTHEST < people.c < usual * FURTHEST:
        raise Refusal(
            f"With a c of {people.c:.3g}, everyone would answer alike. "
            f"On these stimuli, people's c is about {usual:.3g}."
        )
    if people.lapse or people.follow != "gcm":
        raise Refusal("A plan is for people who follow the GCM. To try others, use `simulate`.")
    if min(people.c_spread, people.w_spread, people.b_spread) < LEAST_SPREAD:
        raise Refusal(f"People differ: a plan needs spreads of at least {LEAST_SPREAD}.")
    if min(*people.w, *people.b) <= 0:
        raise Refusal("A plan needs every typical w and b to be above 0.")
    return group


def _no_condition(name: str, conditions: list[str]) -> Refusal:
    return Refusal(f"There is no open condition {name!r}. There are: {', '.join(conditions)}.")
