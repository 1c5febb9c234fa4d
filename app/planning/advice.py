"""The smallest study that meets an aim, in plain words and in tables."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from app.charts.table import Table
from app.planning.outlook import Option, Outlook
from app.planning.question import Aim
from models.text import listed

USUAL_POWER = 0.8


@dataclass(frozen=True)
class Goal:
    measure: Callable[[Option], float]
    target: float
    words: str  # with {} for the amount
    is_chance: bool  # to reach; otherwise an error to stay under

    def is_met(self, option: Option) -> bool:
        value = self.measure(option)
        return value >= self.target if self.is_chance else value <= self.target

    def told(self, value: float) -> str:
        if self.is_chance:
            return self.words.replace("{}", "over 99%" if value > 0.99 else f"{value:.0%}", 1)
        return self.words.replace("{}", f"{value:.3f}" if value < math.inf else "any size", 1)


@dataclass(frozen=True)
class Advice:
    outlook: Outlook
    aim: Aim

    @property
    def power(self) -> float | None:
        """The power aimed at. Without any aim, the usual one."""
        other = self.aim.recovery or self.aim.person_error or self.aim.group_error
        return self.aim.power or (None if other else USUAL_POWER)

    @cached_property
    def goals(self) -> list[Goal]:
        aim, name = self.aim, self.outlook.contrast.parameter
        measures: list[tuple[Callable[[Option], float], float | None, str, bool]] = [
            (
                lambda option: option.power,
                self.power,
                f"{{}} power to detect {self.outlook.contrast}",
                True,
            ),
            (
                lambda option: min(option.recovery.values()),
                aim.recovery,
                "a chance of {} to tell the GCM from its rivals in the hardest condition",
                True,
            ),
            (
                lambda option: _worst(option.person_errors, name),
                aim.person_error,
                f"an error of {{}} in a person's {label(name)} in the hardest condition",
                False,
            ),
            (
                lambda option: _worst(option.group_errors, name),
                aim.group_error,
                f"an error of {{}} in the group's {label(name)} in the hardest condition",
                False,
            ),
        ]
        return [
            Goal(how, target, words, chance) for how, target, words, chance in measures if target
        ]

    @cached_property
    def best(self) -> Option | None:
        return self._cheapest(self.outlook.options)

    @property
    def shown(self) -> Option:
        """The recommended size or, failing that, a middling one of the design as it stands."""
        standing = [o for o in self.outlook.options if o.trials == self.outlook.trials]
        return self.best or standing[len(standing) // 2]

    @property
    def headline(self) -> str:
        if self.best is None:
            largest = self._size(self.outlook.options[-1])
            return f"No study of up to {largest} meets {self._whose_aim}."
        return f"Run {self._size(self.best)}."

    @property
    def reasons(self) -> list[str]:
        if self.best is None:
            largest = self.outlook.options[-1]
            return [
                f"The largest gives {goal.told(goal.measure(largest))}."
                for goal in self.goals
                if not goal.is_met(largest)
            ]
        best = self.best
        gives = listed([goal.told(goal.measure(best)) for goal in self.goals])
        sentences = [
            f"That is the cheapest study that meets {self._whose_aim}: it gives {gives}.",
            f"It takes {self.people(best):,} people about {best.minutes:.1f} minutes each, "
            f"and costs {self.cost(best):,.0f} in pay and fees, at {self.aim.pay:g} an hour.",
        ]
        if best.trials != (trials := self.outlook.trials):
            same = self._cheapest(tuple(o for o in self.outlook.options if o.trials == trials))
            would = (
                f"it takes {same.participants} per condition and costs {self.cost(same):,.0f}"
                if same
                else "no number of participants is enough"
            )
            sentences.append(f"With the {trials} test trials that the design has now, {would}.")
        return sentences

    def people(self, option: Option) -> int:
        return option.participants * self.outlook.groups

    def cost(self, option: Option) -> float:
        return self.people(option) * option.minutes / 60 * self.aim.pay

    def sizes(self) -> Table:
        """Every size of study, with the hardest condition's figures."""
        names = self.outlook.parameters
        return Table(
            [
                "Test trials",
                "Per condition",
                "Minutes",
                "Cost",
                "Power",
                "GCM told",
                *self._error_columns,
            ],
            [
                [
                    *(o.trials, o.participants, o.minutes, round(self.cost(o))),
                    *(o.power, min(o.recovery.values())),
                    *(
                        worst if (worst := _worst(found, name)) < math.inf else "undetermined"
                        for found in (o.person_errors, o.group_errors)
                        for name in names
                    ),
                ]
                for o in self.outlook.options
            ],
        )

    def conditions(self, option: Option) -> Table:
        names = self.outlook.parameters
        return Table(
            ["Condition", "GCM told", *self._error_columns],
            [
                [condition, recovery]
                + [
                    found[condition][name] or "undetermined"
                    for found in (option.person_errors, option.group_errors)
                    for name in names
                ]
                for condition, recovery in option.recovery.items()
            ],
        )

    def assumptions(self) -> Table:
        assumed = self.outlook.assumed
        names = list(dict.fromkeys(name for own in assumed.values() for name in own))
        return Table(
            ["Condition", *names], [[c, *map(own.get, names)] for c, own in assumed.items()]
        )

    @property
    def _whose_aim(self) -> str:
        return "the usual aim" if self.power and not self.aim.power else "your aim"

    @property
    def _error_columns(self) -> list[str]:
        names = self.outlook.parameters
        return [f"{whose} {label(name)}" for whose in ("Person", "Group") for name in names]

    def _cheapest(self, options: tuple[Option, ...]) -> Option | None:
        enough = (option for option in options if all(goal.is_met(option) for goal in self.goals))
        return min(enough, key=lambda option: option.participants * option.minutes, default=None)

    def _size(self, option: Option) -> str:
        return f"{option.participants} participants per condition with {option.trials} test trials"


def label(parameter: str) -> str:
    return "log c" if parameter == "c" else parameter


def _worst(errors: Mapping[str, Mapping[str, float | None]], name: str) -> float:
    return max(own[name] or math.inf for own in errors.values())
