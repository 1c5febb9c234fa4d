"""The terms that people gave, with their spellings and the likely slips among them."""

from collections import Counter
from difflib import get_close_matches
from typing import Any

import polars as pl

from models.color.chart import NAMING
from models.color.collecting import usual_spellings
from models.color.terms import term_key

COMMON_TERMS = 40
LIKENESS = 0.75  # that of "grey" and "gray"


def list_spellings(trials: pl.DataFrame) -> list[dict[str, Any]]:
    """Most used first. `like` is a more common term that is spelled almost the same."""
    usual = pl.col("term").replace(usual_spellings(trials["term"]))
    terms = (
        trials.with_columns(usual)
        .filter(pl.col("phase") == NAMING)
        .group_by("term")
        .agg(
            answers=pl.len(),
            people=pl.col("participant").n_unique(),
            spellings=pl.col("spelling").unique().sort(),
            colors=pl.col("picked").sort(),
        )
        .sort("answers", "term", descending=[True, False])
        .to_dicts()
    )
    common: dict[str, str] = {}
    for row in terms:
        key = term_key(row["term"])
        row["like"] = next((common[k] for k in get_close_matches(key, common, 1, LIKENESS)), None)
        row["colors"] = [
            chip.partition("=")[2] for chip, _ in Counter(row["colors"]).most_common(10)
        ]
        if len(common) < COMMON_TERMS:
            common[key] = row["term"]
    return terms
