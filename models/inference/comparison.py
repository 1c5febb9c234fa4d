"""Which model suits the data, which suits each person, and whether they can be told apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..counts import Floats
from ..estimation import FEW_PEOPLE, Estimation
from ..guessing import Guessing
from ..results import Estimate
from ..text import Readable, table
from .quantiles import Z, student
from .validation import held_out_participants, held_out_stimuli
from .verdict import CRITERIA, write_verdict

NEGLIGIBLE = 1.0  # in log-likelihood, which is 2 in AIC or BIC
STRONG = 3.0  # odds of 20 to 1


@dataclass(frozen=True, eq=False)
class Score:
    """AIC and BIC are summed over people's own fits; the held-out figures are log-likelihoods."""

    model: str
    free_parameters: int
    log_likelihood: float
    aic: float
    bic: float
    held_out_participants: float | None
    held_out_stimuli: float | None
    behind: dict[str, Estimate]  # the best model by each criterion, in that criterion's units
    best_for: int  # people
    degenerate: str | None


@dataclass(frozen=True, eq=False)
class Suitability:
    """One person's models, by BIC."""

    participant: str
    best: str
    tied: tuple[str, ...]
    weights: dict[str, float]
    guessing: bool


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Readable):
    scores: tuple[Score, ...]
    best: str
    tied: tuple[str, ...]
    larger: tuple[str, ...]  # fit as well with more parameters, but predict less well
    verdict: str
    people: tuple[Suitability, ...]

    def __str__(self) -> str:
        def cell(score: Score, criterion: str) -> str:
            if criterion not in score.behind:
                return ""
            gap = score.behind[criterion]
            return f"{gap.value:z.1f} ± {gap.high - gap.value:.1f}" if gap.high else "best"

        rows = [
            [score.model, str(score.free_parameters), f"{score.log_likelihood:.1f}"]
            + [cell(score, criterion) for criterion in CRITERIA]
            + [str(score.best_for) if self.people else "", "degenerate" if score.degenerate else ""]
            for score in self.scores
        ]
        header = ["model", "parameters", "log-likelihood", *CRITERIA.values(), "best for", ""]
        title = "How far each model is behind the best, with 95% margins"
        return f"{title}\n{table(header, rows)}\n  {self.verdict}"


@dataclass(frozen=True, eq=False)
class _Evidence:
    """One model by one criterion, as a log-likelihood less a penalty."""

    logs: Floats  # (K, S, P)
    people: Floats  # (P,)


def compare(estimations: Sequence[Estimation]) -> Comparison:
    """The models must be fitted to the same responses."""
    first = estimations[0]
    counts = first.people.counts(first.people.rows)
    by_name = {estimation.model.name: estimation for estimation in estimations}
    evidence = {name: _evidence(estimation, counts) for name, estimation in by_name.items()}
    # A model that has collapsed into guessing must not win under its own name.
    sound = [name for name, e in by_name.items() if not e.degenerate] or list(by_name)

    criteria = [criterion for criterion in CRITERIA if criterion in evidence[first.model.name]]
    leaders = {
        c: max(sound, key=lambda name: evidence[name][c].people.sum().round(3)) for c in criteria
    }
    gaps = {
        name: {c: _gap(evidence[leaders[c]][c], own[c], counts) for c in criteria}
        for name, own in evidence.items()
    }
    people = _suitability(
        first, {name: evidence[name]["bic"].people for name in sound}, list(by_name)
    )

    def score(name: str) -> Score:
        factors = {c: 2 if c in ("aic", "bic") else 1 for c in criteria}
        totals = {c: float(evidence[name][c].people.sum()) for c in criteria}
        return Score(
            name,
            by_name[name].free_parameters,
            float(evidence[name]["log_likelihood"].people.sum()),
            -2 * totals["aic"],
            -2 * totals["bic"],
            totals.get("held_out_participants"),
            totals.get("held_out_stimuli"),
            behind={
                c: Estimate(*(factors[c] * x for x in (g.value, g.low, g.high)))
                for c, g in gaps[name].items()
            },
            best_for=sum(person.best == name for person in people),
            degenerate=by_name[name].degenerate,
        )

    best = leaders["aic"]
    scores = sorted(map(score, by_name), key=lambda s: (s.model != best, s.aic))
    lost = {
        s.model: _clearly_behind(evidence[best], evidence[s.model], counts)
        for s in scores[1:]
        if s.model in sound
    }
    # A model that loses only for its extra parameters has not been refuted.
    tied = tuple(name for name, on in lost.items() if "aic" not in on or on <= {"aic", "bic"})
    larger = tuple(n for n, on in lost.items() if "log_likelihood" not in on and n not in tied)
    dissent = {c: leaders[c] for c in criteria if _clear(gaps[best][c])}
    titles = {name: estimation.model.title for name, estimation in by_name.items()}
    verdict = write_verdict(scores, tied, larger, dissent, people, titles)
    return Comparison(tuple(scores), best, tied, larger, verdict, people)


def _evidence(estimation: Estimation, counts: Floats) -> dict[str, _Evidence]:
    people, size = estimation.people, estimation.free_parameters
    own = people.log_probabilities(estimation.own_peaks.best, people.rows)
    parts = {
        "log_likelihood": (own, 0),
        "aic": (own, size),
        "bic": (own, _bic_penalty(estimation)),
        "held_out_participants": (held_out_participants(estimation), 0),
        "held_out_stimuli": (held_out_stimuli(estimation), 0),
    }
    return {
        criterion: _Evidence(logs, np.einsum("ksp,ksp->p", counts, logs) - penalty)
        for criterion, (logs, penalty) in parts.items()
        if logs is not None
    }


def _bic_penalty(estimation: Estimation) -> Floats:
    trials = estimation.people.trials
    penalty: Floats = estimation.free_parameters * np.log(np.maximum(trials, 1)) / 2
    return penalty


def _gap(leader: _Evidence, other: _Evidence, counts: Floats) -> Estimate:
    """Paired by participant or, if there are too few to generalize from, by trial (Vuong 1989)."""
    gaps = leader.people - other.people
    if len(gaps) > FEW_PEOPLE:
        margin = student(len(gaps) - 1) * np.sqrt(len(gaps)) * gaps.std(ddof=1)
    else:
        ratios = np.where(counts > 0, leader.logs - other.logs, 0)
        margin = Z * np.sqrt((counts * (ratios - np.average(ratios, weights=counts)) ** 2).sum())
    return Estimate(float(gaps.sum()), float(gaps.sum() - margin), float(gaps.sum() + margin))


def _clear(gap: Estimate) -> bool:
    return gap.low > 0 and gap.value > NEGLIGIBLE


def _clearly_behind(
    best: Mapping[str, _Evidence], other: Mapping[str, _Evidence], counts: Floats
) -> set[str]:
    return {c for c in best if _clear(_gap(best[c], other[c], counts))}


def _suitability(
    first: Estimation, evidence: Mapping[str, Floats], everyone: Sequence[str]
) -> tuple[Suitability, ...]:
    if not first.participants:
        return ()
    names, heights = list(evidence), np.array(list(evidence.values())).round(3)
    behind = heights.max(axis=0) - heights
    weights = np.exp(-behind) / np.exp(-behind).sum(axis=0)
    guessing = np.zeros(len(first.participants), bool)
    if first.model.phase == "test":
        chance = Estimation(Guessing(), first.counts)
        guessing = heights.max(axis=0) - chance.own_peaks.height + _bic_penalty(chance) < 1e-3
    return tuple(
        Suitability(
            participant,
            names[order[0]],
            tied=tuple(names[m] for m in order[1:] if gaps[m] < STRONG),
            weights=dict.fromkeys(everyone, 0.0) | dict(zip(names, own, strict=True)),
            guessing=guesses,
        )
        for participant, order, gaps, own, guesses in zip(
            first.participants,
            behind.argsort(axis=0, kind="stable").T.tolist(),
            behind.T.tolist(),
            weights.T.tolist(),
            guessing.tolist(),
            strict=True,
        )
    )
