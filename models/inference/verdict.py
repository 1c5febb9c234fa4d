"""What a comparison of models found, in sentences."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..estimation import FEW_PEOPLE
from ..text import listed

if TYPE_CHECKING:
    from .comparison import Score, Suitability

CRITERIA = {
    "aic": "AIC",
    "bic": "BIC",
    "held_out_participants": "held-out participants",
    "held_out_stimuli": "held-out stimuli",
}


def write_verdict(
    scores: Sequence["Score"],
    tied: Sequence[str],
    larger: Sequence[str],
    dissent: Mapping[str, str],
    people: Sequence["Suitability"],
    titles: Mapping[str, str],
) -> str:
    best = titles[scores[0].model]
    if tied:
        rivals = listed([titles[name] for name in tied])
        sentences = [f"{best} has the best AIC, but these data cannot tell it from {rivals}."]
        if larger_only := [
            titles[s.model]
            for s in scores
            if s.model in tied
            and s.behind["aic"].low > 0
            and s.free_parameters > scores[0].free_parameters
        ]:
            sentences.append(f"It leads {listed(larger_only)} only by having fewer parameters.")
    else:
        sentences = [f"{best} has the best AIC, clearly ahead of every other model."]
    if larger:
        rivals, verb = listed([titles[name] for name in larger]), "fit" + "s" * (len(larger) == 1)
        sentences.append(f"{rivals} {verb} as well, with more parameters.")
    for name in dict.fromkeys(dissent.values()):
        criteria = listed([CRITERIA[c] for c, leader in dissent.items() if leader == name])
        sentences.append(f"Judged by {criteria}, {titles[name]} does better.")
    sentences += [f"{titles[s.model]}: {s.degenerate}" for s in scores if s.degenerate]
    if 1 < len(people) <= FEW_PEOPLE:
        sentences.append(
            f"This holds for these {len(people)} participants, not for people at large."
        )
    if guessers := sum(person.guessing for person in people):
        sentences.append(f"{guessers:,} of {len(people):,} participants may be guessing.")
    return " ".join(sentences)
