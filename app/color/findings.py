"""Naming data and fits as the pages show them: pictures, figures and tables, ready for JSON."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from app.color.figures import axis_scales, ellipsoids, held_out_scores, model_title
from models.color.comparison import ColorComparison
from models.color.drawing import draw_answers
from models.color.lammens import NormalizedGaussians
from models.color.naming import Naming
from models.color.regions import favorites
from models.color.results import ColorFit
from models.color.spaces import SPACES

MOST_MAPS = 16


def observed(naming: Naming) -> dict[str, Any]:
    answers, chips = naming.counts.sum(axis=1), naming.chips
    picks, marks = naming.tally(naming.best_examples), naming.tally(naming.extents)
    users = naming.users(naming.answers)
    return {
        "chart": draw_answers(naming),
        "answers": len(naming.answers),
        "named": int(naming.named.sum()),
        "per_chip": float(np.median(answers[naming.named])),
        "agreement": float(naming.counts.max(axis=1).sum() / answers.sum()),
        "notes": naming.notes,
        "colors": dict(zip(naming.terms, naming.term_colors, strict=True)),
        "leading": int(naming.leading.any(axis=0).sum()),
        "terms": {
            "columns": [
                "Term",
                "Answers",
                "People",
                "Chips led",
                "Best examples",
                "Chips ever marked",
            ],
            "rows": [
                [
                    term,
                    int(naming.counts[:, k].sum()),
                    int(users[k]),
                    int(naming.leading[:, k].sum()),
                    " ".join(chips.labels[chip] for chip in favorites(picks[:, k])),
                    int(np.count_nonzero(marks[:, k])),
                ]
                for k, term in enumerate(naming.terms)
            ],
        },
    }


def fitted(fit: ColorFit) -> dict[str, Any]:
    chosen = set(fit.names.values())
    mapped = [term for term in fit.terms if term in chosen][:MOST_MAPS]
    return {
        "title": fit.model.title,
        "chart": fit.chart(),
        "agreeing": fit.agreeing,
        "nameless": int(fit.nameless.sum()),
        "unfitted": fit.unfitted,
        "probabilistic": fit.categories.probabilistic,
        "maps": [
            {"term": term, "chart": fit.membership_map(term), "best": fit.point(term)[:3]}
            for term in mapped
        ],
        "unmapped": len(chosen) - len(mapped),
        "lexicon": fit.lexicon.saved(),
    }


def two_steps(fits: Mapping[str, ColorFit], space: str) -> dict[str, Any]:
    """Of Lammens' model, given its fit in every space."""
    fit = fits[space]
    categories = cast(NormalizedGaussians, fit.categories)
    steps = [replace(fit, categories=categories.after_step_1), fit]
    own = dict(zip(fit.terms, categories.term_parameters(fit.space), strict=True))
    columns = [f"{name} {axis}" for name in ("Focus", "Width") for axis in fit.space.axes]
    return {
        "named": int(fit.naming.named.sum()),
        "ellipsoids": ellipsoids(fit),
        "virtual": [term for term, its in own.items() if its["virtual_focus"]],
        "steps": [
            {"chart": step.chart(), "agreeing": step.agreeing, "error": float(error)}
            for step, error in zip(steps, categories.errors.sum(axis=0), strict=True)
        ],
        "scales": {name: axis_scales(each) for name, each in fits.items()},
        "parameters": {
            "columns": ["Term", *columns, "σ", "Virtual focus", "E, step 1", "E, step 2"],
            "rows": [
                [
                    term,
                    *its["focus"],
                    *its["widths"],
                    its["sigma"],
                    its["virtual_focus"],
                    *its["errors"],
                ]
                for term, its in own.items()
            ],
        },
    }


def compared(comparison: ColorComparison) -> dict[str, Any]:
    rows = [
        [model_title(s.model), s.space and SPACES[s.space].title, s.accuracy, s.log_loss]
        for s in comparison.scores
    ]
    pairs = list(zip(comparison.scores, rows, strict=True))
    models = [(score, row) for score, row in pairs if score.space]
    losses = [(score.log_loss, row) for score, row in models if score.log_loss is not None]
    return {
        "held_out": comparison.held_out,
        "rule": comparison.rule,
        "accuracy": held_out_scores(comparison, "accuracy"),
        "log_loss": held_out_scores(comparison, "log_loss") if losses else None,
        "most_accurate": max(models, key=lambda pair: pair[0].accuracy)[1],
        "least_loss": min(losses, key=lambda pair: pair[0])[1] if losses else None,
        "baseline": next((row for score, row in pairs if not score.space), None),
        "table": {"columns": ["Model", "Space", "Accuracy", "Log loss"], "rows": rows},
    }
