"""A category-learning procedure, in the sentences of a methods section."""

from app.tasks.learning import Learning
from app.tasks.learning_settings import Condition
from models.spelling import counted
from models.text import listed

MOST_LISTED = 16  # trained stimuli in a condition; more are counted


def describe_learning(procedure: Learning) -> str:
    paragraphs = ((_stimuli, _structures), (_responses, _trial, _training, _test))
    return "\n\n".join(" ".join(part(procedure) for part in parts) for parts in paragraphs)


def _stimuli(procedure: Learning) -> str:
    display = procedure.display
    sentences = [procedure.stimuli.methods()]
    if display.width_cm:
        sentences.append(
            f"Each was drawn within a square {display.width_cm:g} cm wide, after the screen had "
            "been calibrated against a bank card."
        )
    if display.jitter:
        sentences.append(
            f"Their position varied at random by up to {100 * display.jitter:g}% of the display "
            "area's width."
        )
    return " ".join(sentences)


def _structures(procedure: Learning) -> str:
    if len(procedure.conditions) == 1:
        return f"The trained stimuli were {_members(procedure.conditions[0])}."
    each = "; ".join(f"{c.name}, {_members(c)}" for c in procedure.conditions)
    return f"The trained stimuli of the {len(procedure.conditions)} conditions were: {each}."


def _members(condition: Condition) -> str:
    few = len(condition.category_of) <= MOST_LISTED
    text = " against ".join(
        f"{', '.join(members) if few else f'{len(members)} in all'} (category {label})"
        for label, members in condition.categories.items()
    )
    often = [f"{name} shown {n} times" for name, n in condition.frequencies.items() if n > 1]
    return f"{text}, with {listed(often)} as often as the rest" if often else text


def _responses(procedure: Learning) -> str:
    keys = listed([_key(code) for code in procedure.keys])
    balanced = "Keys and names were" if procedure.counterbalance_names else "Keys were"
    return (
        f"The categories were called {listed(procedure.names)}, and were chosen with the keys "
        f"{keys} (by their position on a US keyboard) or with buttons on the screen. "
        f"{balanced} counterbalanced over the categories."
    )


def _key(code: str) -> str:
    if code.startswith("Arrow"):
        return f"{code.removeprefix('Arrow').lower()} arrow"
    return code[-1]


def _trial(procedure: Learning) -> str:
    timing = procedure.timing
    stay = f"for {timing.exposure_ms} ms" if timing.exposure_ms else "until the response"
    mask = f", followed by a mask for {timing.mask_ms} ms" if timing.mask_ms else ""
    deadline = (
        f"A trial without a response within {timing.deadline_ms} ms counted as missed."
        if timing.deadline_ms
        else "There was no response deadline."
    )
    return (
        f"After a pause of {timing.fixation_ms} ms, a stimulus was shown {stay}{mask}. {deadline}"
    )


def _training(procedure: Learning) -> str:
    training = procedure.training
    sizes = sorted({len(c.training_round) * training.repeats for c in procedure.conditions})
    size = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else str(sizes[0])
    blocks = f"{counted(training.blocks, 'block')} of {size} trials in random order"
    feedback = f"with feedback for {procedure.timing.feedback_ms} ms after each trial"
    if training.criterion is None:
        return f"Training had {blocks}, {feedback}."
    share = training.criterion
    mark = "no error" if share == 1 else f"at least {100 * share:g}% correct"
    return f"Training had up to {blocks}, {feedback}, and ended after a block with {mark}."


def _test(procedure: Learning) -> str:
    test = procedure.test
    length = f"{procedure.test_trials} trials without feedback in {counted(test.blocks, 'block')}"
    if test.efficient_trials:
        return (
            f"The test had {length}, on stimuli between and just beyond the trained levels. Each "
            "was chosen, given the participant's earlier responses, for its information about "
            "their sensitivity and attention."
        )
    times = {1: "once", 2: "twice"}.get(test.repeats, f"{test.repeats} times")
    return (
        f"The test had {length}. A block showed each of the {len(procedure.stimuli.members)} "
        f"stimuli {times}, in random order."
    )
