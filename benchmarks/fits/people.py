"""Simulated participants with known parameters, in Nosofsky's structures and in larger ones."""

from dataclasses import replace
from itertools import product

import numpy as np

from models.counts import Counts, Floats
from models.prediction import predict

Truth = dict[str, Floats]

STRUCTURES = {
    "dimensional": ((1, 4, 6, 7), (10, 11, 13, 16)),
    "criss-cross": ((4, 7, 10, 13), (1, 6, 11, 16)),
    "interior-exterior": ((6, 7, 10, 11), (3, 5, 12, 14)),
    "diagonal": ((3, 6, 9, 13), (4, 8, 11, 14)),
}
TYPICAL_W_SIZE = {"dimensional": 0.8, "criss-cross": 0.5, "interior-exterior": 0.5, "diagonal": 0.4}


def semicircles(structure: str) -> Counts:
    categories = [np.array(members) - 1 for members in STRUCTURES[structure]]
    levels = np.array(list(product(range(1, 5), repeat=2)), float)
    return _unanswered(structure, ("size", "angle"), levels, categories)


def lattice(dimensions: int, levels: int, categories: int, seed: int = 0) -> Counts:
    """Every combination of levels. Half are trained, in categories that are noisy slabs."""
    random = np.random.default_rng(seed)
    points = np.array(list(product(np.linspace(1, 4, levels), repeat=dimensions)))
    trained = random.permutation(len(points))[: len(points) // 2]
    along = points[trained] @ random.uniform(0.2, 1, dimensions) + random.normal(size=len(trained))
    members = np.array_split(trained[along.argsort()], categories)
    return _unanswered("lattice", tuple(f"d{i + 1}" for i in range(dimensions)), points, members)


def gcm_population(design: Counts, people: int, random: np.random.Generator) -> Truth:
    """c is log-normal about 1.16, and the log odds of w and b are normal."""

    def shares(family: str, labels: tuple[str, ...], spread: float, first: float = 0.5) -> Truth:
        odds = np.exp(random.normal(0, spread / np.sqrt(2), (len(labels), people)))
        odds[0] *= first / (1 - first)
        return {f"{family}_{k}": o for k, o in zip(labels, odds / odds.sum(axis=0), strict=True)}

    return {
        "c": 1.16 * np.exp(random.normal(0, 0.3, people)),
        **shares("w", design.dimensions, 0.8, TYPICAL_W_SIZE.get(design.condition or "", 0.5)),
        **shares("b", design.categories, 0.3),
    }


def respond(
    design: Counts, probabilities: Floats, repeats: int, random: np.random.Generator
) -> Counts:
    """Each of P people answers each stimulus `repeats` times, by probabilities (P, S, K)."""
    responses = random.multinomial(repeats, probabilities / probabilities.sum(2, keepdims=True))
    return with_responses(design, responses.astype(float))


def with_responses(design: Counts, responses: Floats) -> Counts:
    names = tuple(f"p{i + 1}" for i in range(len(responses)))
    return replace(design, participants=names, responses=responses)


def gcm_study(
    design: Counts, people: int, repeats: int, seed: int, **same: float
) -> tuple[Counts, Truth]:
    """`same` gives parameters in which people do not differ."""
    random = np.random.default_rng(seed)
    truth = gcm_population(design, people, random) | {
        k: np.full(people, v) for k, v in same.items()
    }
    return respond(design, predict(design, truth), repeats, random), truth


def hard_cases(design: Counts, each: int, seed: int) -> dict[str, Counts]:
    """Responders who defeat optimizers, `each` of every kind."""
    random = np.random.default_rng(seed)
    stimuli, categories = design.exemplars.shape[1:]
    weights = [f"w_{name}" for name in design.dimensions]

    def gcm(c: float | None = None, only: int | None = None) -> Floats:
        w = random.dirichlet(np.ones(len(weights)), each).T
        b = random.dirichlet(np.full(categories, 3), each).T
        return predict(
            design,
            {"c": c or np.exp(random.uniform(np.log(0.3), np.log(4), each))}
            | dict(zip(weights, w if only is None else np.eye(len(w))[only], strict=True))
            | {f"b_{name}": bias for name, bias in zip(design.categories, b, strict=True)},
        )

    ordinary, answers = gcm(), np.eye(categories)
    one_key = answers[random.integers(categories, size=each)][:, None].repeat(stimuli, axis=1)
    probabilities = {
        "ordinary": ordinary,
        "w at 0": gcm(only=-1),
        "w at 1": gcm(only=0),
        "perfect": answers[gcm().argmax(axis=2)],
        "nearly perfect": 0.01 + 0.98 * gcm(c=6),
        "random": np.ones_like(ordinary),
        "one key": one_key,
        "nearly one key": 0.02 + 0.96 * one_key,
        "reversed": gcm()[..., ::-1],
    }
    cases = {kind: respond(design, p, 6, random) for kind, p in probabilities.items()}
    cases["many trials"] = respond(design, gcm(), 200, random)
    sparse = respond(design, gcm(), 1, random).responses
    asked = random.random((each, stimuli, 1)).argsort(axis=1) < random.integers(2, 12, (each, 1, 1))
    cases["sparse"] = with_responses(design, sparse * asked)
    units = np.geomspace(150, 0.02, len(weights))
    rescaled = replace(design, coordinates=(design.coordinates + 7) * units)
    cases["rescaled"] = respond(rescaled, gcm(), 6, random)
    return cases


def hard_study(design: Counts, each: int, seed: int) -> Counts:
    """All the hard cases in one condition, whose size earns the search no further starts."""
    cases = hard_cases(design, each, seed).values()
    return with_responses(design, np.concatenate([case.responses for case in cases]))


def _unanswered(
    name: str, dimensions: tuple[str, ...], points: Floats, members: list[np.ndarray]
) -> Counts:
    exemplars = np.zeros((1, len(points), len(members)))
    for category, stimuli in enumerate(members):
        exemplars[0, stimuli, category] = 1
    categories, stimuli = (tuple(str(i + 1) for i in range(len(x))) for x in (members, points))
    return Counts(
        name, dimensions, categories, stimuli, None, points[None], exemplars, 0 * exemplars
    )
