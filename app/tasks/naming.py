"""Color naming: a vision screen, naming a share of the chart, then each term's place on it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field, field_validator

from app.color import screen
from app.design.document import Name, require_distinct
from app.errors import Refusal
from app.quality.flags import COMMON_FLAGS, Assessment, Flag
from app.stimuli.colors import patch
from app.storage.tables import TrialRow
from app.tasks.messages import Response
from app.tasks.plan import Block, Plan, PlannedStimulus, PlannedTrial
from app.tasks.procedure import Procedure, Score, SimulatedRun
from models.color.chart import BEST_EXAMPLE, EXTENT, NAMING, SCREEN, chart, chips_by_label
from models.color.terms import LONGEST_TERM, term_key, tidy_term

BASIC_TERMS = (
    "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "white", "gray", "black",
)  # fmt: skip
READING_SECONDS = 90
SECONDS = {SCREEN: 4, NAMING: 2, BEST_EXAMPLE: 6, EXTENT: 18}
TYPING_SECONDS = 1.5


class ColorNaming(Procedure):
    """Color naming"""

    task: Literal["naming"] = "naming"
    terms: tuple[Name, ...] = Field(BASIC_TERMS, max_length=40)
    """The terms to choose from. With none, people type their own, in any script."""
    shares: int = Field(3, ge=1, le=10, title="Participants per chart")
    """How many people share the 330 chips. With 3, each names 110."""
    screen: bool = Field(True, title="Screen for color vision")
    """Nine plates. Failing raises a flag, and stops nobody."""
    best_examples: bool = Field(True, title="Ask for each term’s best example")
    extents: bool = Field(True, title="Ask for each term’s extent on the chart")
    own_terms: int = Field(11, ge=1, le=40, title="Typed terms to ask about")
    """Where people type: of how many of their most used terms to ask these two things."""

    pages: ClassVar[Mapping[str, str]] = {
        "Results": "color.results",
        "Models": "color.models",
        "Terms": "color_terms.index",
    }
    projection: ClassVar[str] = "color.projection"
    flags: ClassVar[tuple[Flag, ...]] = ("color_screen", *COMMON_FLAGS)

    @field_validator("terms")
    @classmethod
    def _can_be_told_apart(cls, terms: tuple[str, ...]) -> tuple[str, ...]:
        if len(terms) == 1 or not all(map(term_key, terms)):
            raise ValueError("give at least two terms, or none to let people type")
        require_distinct(map(term_key, terms), "the term")
        return terms

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ()

    @property
    def condition_names(self) -> tuple[str, ...]:
        return ("everyone",)

    @property
    def variants(self) -> int:
        return self.shares

    @property
    def chart_phases(self) -> list[str]:
        return [BEST_EXAMPLE] * self.best_examples + [EXTENT] * self.extents

    @property
    def minutes(self) -> float:
        screening = self.screen * len(screen.PLATES) * SECONDS[SCREEN]
        naming = len(chart()) / self.shares * (SECONDS[NAMING] + TYPING_SECONDS * (not self.terms))
        marking = (len(self.terms) or self.own_terms) * sum(
            map(SECONDS.__getitem__, self.chart_phases)
        )
        return (READING_SECONDS + screening + naming + marking) / 60

    def plan(self, condition: str, variant: int, random: Random) -> Plan:
        # The whole chart is in the plan, so that it keeps its colors for as long as the run lasts.
        stimuli = {chip.label: _stimulus(chip.color) for chip in chart()}
        blocks = []
        if self.screen:
            kinds = [screen.PLATES[0], *random.sample(screen.PLATES[1:], len(screen.PLATES) - 1)]
            plates = {
                f"plate {number}": _stimulus(kind, random.choice(list(screen.GAPS)))
                for number, kind in enumerate(kinds, 1)
            }
            stimuli |= plates
            blocks.append(Block(phase=SCREEN, stimuli=tuple(plates)))
        # A row has 41 chips, a prime, so each share is a slanting lattice over the whole chart.
        share = [chip.label for chip in chart()[variant :: self.shares]]
        blocks.append(Block(phase=NAMING, stimuli=tuple(random.sample(share, len(share)))))
        asked = random.sample(self.terms, len(self.terms)) or [""] * self.own_terms
        for number, term in enumerate(asked, 1):
            name = f"term {number}"
            stimuli[name] = _stimulus("chart", term or None)
            # Someone who types may use fewer terms than there are places for.
            blocks += (
                Block(phase=p, stimuli=(name,), optional=not term) for p in self.chart_phases
            )
        return Plan(stimuli=stimuli, blocks=tuple(blocks))

    def script(self, plan: Plan) -> dict[str, Any]:
        others = {name: s for name, s in plan.stimuli.items() if name not in chips_by_label()}
        return {
            "terms": self.terms,
            "longest_term": LONGEST_TERM,
            "chips": {label: plan.stimuli[label].shown for label in chips_by_label()},
            "plates": {
                name: screen.plate(stimulus.shown, stimulus.category)
                for name, stimulus in others.items()
                if stimulus.shown in screen.CONTRASTS
            },
            "asked": {name: s.category for name, s in others.items() if s.shown == "chart"},
        }

    def score(self, plan: Plan, trial: PlannedTrial, response: Response) -> Score:
        entered, number = response.entered, trial.number
        expected = plan.stimuli[trial.stimulus].category
        if entered is None:
            raise Refusal(f"Trial {number} has no deadline, so it needs a response.")
        on_chart = trial.phase in self.chart_phases
        if on_chart == (response.selection is None):
            raise Refusal(f"Trial {number} {'needs a' if on_chart else 'takes no'} selection.")
        if trial.phase == SCREEN:
            _require(number, entered, [*screen.GAPS, screen.NO_RING])
            return Score(entered, entered == expected)
        if self.terms:
            _require(number, entered, [expected] if expected else self.terms)
        term = tidy_term(entered)[:LONGEST_TERM].strip() if term_key(entered) else None
        picked = dict.fromkeys(response.selection or ())
        if picked.keys() - chips_by_label().keys():
            raise Refusal(f"Trial {number} takes chips of the chart, such as F17.")
        if trial.phase == BEST_EXAMPLE and len(picked) > 1:
            raise Refusal(f"Trial {number} takes one best example.")
        selection = " ".join(f"{label}={plan.stimuli[label].shown}" for label in picked)
        return Score(term, selection=selection or None)

    def assess(
        self, plan: Plan, trials: Sequence[TrialRow], events: Mapping[str, str]
    ) -> Assessment:
        errors = sum(trial.correct is False for trial in trials)
        return Assessment(frozenset({"color_screen"} if errors > screen.ERRORS_ALLOWED else ()))

    def debrief(self, plan: Plan, trials: Sequence[TrialRow]) -> dict[str, Any]:
        """Each term that the participant used, with the colors named so and its best example."""
        terms: dict[str, dict[str, Any]] = {}
        for trial in sorted(trials, key=lambda trial: trial.stimulus):
            if trial.response and trial.phase in (NAMING, BEST_EXAMPLE):
                new: dict[str, Any] = {"term": trial.response, "colors": [], "best": None}
                entry = terms.setdefault(term_key(trial.response), new)
                if trial.phase == NAMING:
                    entry["colors"].append(trial.shown)
                elif trial.selection:
                    entry["best"] = trial.selection.partition("=")[2]
        used = (entry for entry in terms.values() if entry["colors"] or entry["best"])
        return {"terms": sorted(used, key=lambda entry: -len(entry["colors"]))}

    def simulate(self, plan: Plan, random: Random) -> SimulatedRun:
        from app.color.namer import simulate_namer

        return simulate_namer(self.terms, plan, random)

    def methods(self) -> str:
        from app.color.methods import describe_naming

        return describe_naming(self)

    def emblem(self) -> list[str]:
        return [patch(chips_by_label()[label].color) for label in ("F3", "C9", "F16", "G30")]


def _stimulus(shown: str, answer: str | None = None) -> PlannedStimulus:
    return PlannedStimulus(coordinates=(), shown=shown, category=answer)


def _require(trial: int, entered: str, allowed: Sequence[str]) -> None:
    if entered not in allowed:
        raise Refusal(f"Trial {trial} takes one of {', '.join(allowed)}.")
