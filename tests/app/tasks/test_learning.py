from collections import Counter
from random import Random

import pytest
from pydantic import ValidationError

from app.tasks.learning import Learning


def three_categories(**changes):
    condition = {"name": "a", "categories": {1: [1, 2], 2: [7], 3: [16]}, "frequencies": {7: 7}}
    settings = {
        "stimuli": {"family": "semicircles"},
        "conditions": [condition],
        "names": ["Dax", "Wug", "Fep"],
        "keys": ["KeyF", "KeyG", "KeyH"],
    }
    return Learning.model_validate(settings | changes)


def choices(procedure):
    plans = (procedure.plan("a", variant, Random(0)) for variant in range(procedure.variants))
    return [choice for plan in plans for choice in plan.choices]


def test_blocks_follow_frequencies_repeats_and_criterion():
    procedure = three_categories(training={"blocks": 2, "repeats": 1, "criterion": 0.7})
    first, second, *test = procedure.plan("a", 0, Random(0)).blocks
    assert Counter(first.stimuli) == Counter(second.stimuli) == {"1": 1, "2": 1, "7": 7, "16": 1}
    assert first.stimuli != second.stimuli
    assert first.pass_mark == 7
    assert [Counter(block.stimuli) for block in test] == [{str(n): 2 for n in range(1, 17)}] * 3


def test_every_category_meets_every_name_and_key_equally_often():
    met = Counter((c.category, c.name, c.key) for c in choices(three_categories()))
    assert (len(met), set(met.values())) == (27, {1})


def test_names_that_mean_something_stay_with_their_categories():
    met = choices(three_categories(counterbalance_names=False))
    assert {(c.category, c.name) for c in met} == {("1", "Dax"), ("2", "Wug"), ("3", "Fep")}
    assert len({(c.category, c.key) for c in met}) == 9


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"keys": ["KeyF", "KeyJ"]}, "3 category names need as many keys"),
        ({"keys": ["KeyF", "KeyF", "KeyJ"]}, "the key 'KeyF' appears more than once"),
        ({"training": {"blocks": 200, "repeats": 5}}, "at most 10,000 trials"),
        ({"stimuli": {"family": "shapes"}, "test": {"efficient_trials": 8}}, "nothing between"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(changes, message):
    with pytest.raises(ValidationError, match=message):
        three_categories(**changes)
