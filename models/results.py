"""The results of fitting. Each prints as a table, and gives the shape of `fit --json`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from math import log
from typing import Any, overload

from .counts import Floats
from .text import Readable, interval, number, table

MOST_PRINTED = 12  # fits in full; more get a line each


@dataclass(frozen=True, repr=False)
class Estimate(Readable):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{number(self.value)} {interval(self.low, self.high)}"


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Readable):
    model: str
    method: str
    condition: str | None
    participant: str | None
    parameters: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    log_likelihood: float
    undetermined: tuple[str, ...]
    fixed: tuple[str, ...]
    at_bound: tuple[str, ...]
    free_parameters: int  # that the design can tell apart
    trials: int
    predicted: Floats  # (S, K)
    notes: tuple[str, ...] = ()
    mse: float | None = None

    @property
    def aic(self) -> float:
        return 2 * self.free_parameters - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return self.free_parameters * log(max(self.trials, 1)) - 2 * self.log_likelihood

    def shown(self, name: str) -> str:
        """A parameter as people should see it: no number where the data give none."""
        return "undetermined" if name in self.undetermined else number(self.parameters[name])

    def without(self, notes: Sequence[str]) -> "Fit":
        return replace(self, notes=tuple(note for note in self.notes if note not in notes))

    def to_dict(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "method": self.method,
            "condition": self.condition,
            "participant": self.participant,
            "parameters": self.parameters,
            "intervals": {name: list(limits) for name, limits in self.intervals.items()},
            "log_likelihood": self.log_likelihood,
            "undetermined": list(self.undetermined),
            "fixed": list(self.fixed),
            "at_bound": list(self.at_bound),
            "free_parameters": self.free_parameters,
            "trials": self.trials,
            "aic": self.aic,
            "bic": self.bic,
            "notes": list(self.notes),
        } | ({} if self.mse is None else {"mse": self.mse})

    def row(self) -> dict[str, Any]:
        """One flat record, for a spreadsheet or a DataFrame."""
        row: dict[str, Any] = {}
        for key, value in self.to_dict().items():
            if key == "parameters":
                row |= value
            elif key == "intervals":
                for name, (low, high) in value.items():
                    row |= {f"{name}_low": low, f"{name}_high": high}
            elif key != "notes":
                row[key] = ", ".join(value) if isinstance(value, list) else value
        return row

    def __str__(self) -> str:
        who = {"condition": self.condition, "participant": self.participant}
        title = ", ".join(
            [f"{self.model} by {self.method}"] + [f"{k} {v}" for k, v in who.items() if v]
        )
        rows = [
            [
                name,
                self.shown(name),
                interval(*self.intervals[name]) if name in self.intervals else "",
                "fixed" if name in self.fixed else "on its bound" if name in self.at_bound else "",
            ]
            for name in self.parameters
        ]
        header = ["parameter", "estimate", "95% interval" if self.intervals else "", ""]
        quality = f"log-likelihood {self.log_likelihood:.3f} over {self.trials:,} trials"
        if self.mse is not None:
            quality += f", mean squared error {number(self.mse)}"
        return "\n".join([title, table(header, rows), *(f"  {s}" for s in (quality, *self.notes))])


def shared_notes(fits: Sequence[Fit]) -> list[str]:
    """Those that all of several fits have, which are printed once."""
    notes = fits[0].notes if len(fits) > 1 else ()
    return [note for note in notes if all(note in fit.notes for fit in fits)]


@dataclass(frozen=True, eq=False, repr=False)
class Population(Readable):
    """How each parameter is distributed over the people from whom the participants were drawn."""

    model: str
    condition: str | None
    participants: int
    mean: dict[str, Estimate]
    median: dict[str, Estimate]
    spread: dict[str, Estimate]  # the standard deviation between people
    undetermined: tuple[str, ...]

    def __str__(self) -> str:
        rows = [
            [name, "undetermined", "", ""]
            if name in self.undetermined
            else [name, str(mean), str(self.median[name]), str(self.spread[name])]
            for name, mean in self.mean.items()
        ]
        where = f" in condition {self.condition}" if self.condition else ""
        title = f"Population behind the {self.participants:,} participants{where} ({self.model})"
        return f"{title}\n{table(['parameter', 'mean', 'median', 'spread (SD)'], rows)}"


@dataclass(frozen=True, repr=False)
class Difference(Readable):
    """The population's mean in the `first` condition minus that in the `second`."""

    parameter: str
    first: str | None
    second: str | None
    estimate: Estimate

    @property
    def credible(self) -> bool:
        return self.estimate.low > 0 or self.estimate.high < 0

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"credible": self.credible}

    def __str__(self) -> str:
        verdict = "differs" if self.credible else "no clear difference"
        return f"{self.parameter}, {self.first} minus {self.second}: {self.estimate}, {verdict}"


@dataclass(frozen=True, eq=False, repr=False)
class Fits(Readable, Sequence[Fit]):
    fits: tuple[Fit, ...]
    populations: tuple[Population, ...] = ()
    differences: tuple[Difference, ...] = ()
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.fits)

    def __iter__(self) -> Iterator[Fit]:
        return iter(self.fits)

    @overload
    def __getitem__(self, index: int) -> Fit: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Fit, ...]: ...
    def __getitem__(self, index: int | slice) -> Fit | tuple[Fit, ...]:
        return self.fits[index]

    def to_dict(self) -> dict[str, Any]:
        return {
            "fits": [fit.to_dict() for fit in self],
            "populations": [asdict(population) for population in self.populations],
            "differences": [difference.to_dict() for difference in self.differences],
            "notes": list(self.notes),
        }

    def rows(self) -> list[dict[str, Any]]:
        return [fit.row() for fit in self]

    def __str__(self) -> str:
        fits = self._table_each() if len(self) <= MOST_PRINTED else [self._line_each()]
        differences = [str(difference) for difference in self.differences if difference.credible]
        if len(differences) < len(self.differences):
            other = "other " * bool(differences)
            differences.append(f"No {other}difference between conditions is clear.")
        parts = [*fits, *map(str, self.populations), *map("\n".join, (differences, self.notes))]
        return "\n\n".join(part for part in parts if part)

    def _table_each(self) -> list[str]:
        shared = shared_notes(self)
        return [*(str(fit.without(shared)) for fit in self), *shared]

    def _line_each(self) -> str:
        def cell(fit: Fit, name: str) -> str:
            if name in fit.intervals and name not in fit.undetermined:
                return str(Estimate(fit.parameters[name], *fit.intervals[name]))
            return fit.shown(name) if name in fit.parameters else ""

        names = list(dict.fromkeys(name for fit in self for name in fit.parameters))
        rows = [
            [fit.condition or "", fit.participant or ""]
            + [cell(fit, name) for name in names]
            + [f"{fit.log_likelihood:.3f}"]
            for fit in self
        ]
        lines = table(["condition", "participant", *names, "log-likelihood"], rows)
        notes = dict.fromkeys(f"  {note}" for fit in self for note in fit.notes)
        return "\n".join([f"{self[0].model} by {self[0].method}", lines, *notes])
