from collections import Counter
from random import Random

from app.design.presets import preset
from app.stimuli.shapes import VALUES, Shapes


def test_every_stimulus_looks_different_under_any_arrangement():
    family = Shapes(features=tuple(VALUES))
    for seed in range(5):
        arrangement = family.arrange(Random(seed))
        assert len({family.draw(stimulus, arrangement) for stimulus in family.members}) == 32


def test_each_value_of_each_feature_defines_type_one_equally_often_and_the_plan_stores_which():
    procedure = preset("six-types").procedure
    defining = Counter()
    for seed in range(600):
        stimuli = procedure.plan("type-I", 0, Random(seed)).stimuli.values()
        (shared,) = {tuple(s.shown.split()[:2]) for s in stimuli if s.category == "1"}
        defining[shared] += 1
    assert len(defining) == 6
    assert all(70 < count < 130 for count in defining.values())


def test_a_participant_sees_what_their_plan_describes():
    procedure = preset("five-four").procedure
    plan = procedure.plan("five-four", 0, Random(3))
    for name, drawn in procedure.script(plan)["stimuli"].items():
        shown = plan.stimuli[name].shown
        assert ("color orange" in shown) == ("#e69f00" in drawn["picture"])
        assert ("dot present" in shown) == ("<circle" in drawn["picture"])
        assert ("size large" in shown) == ("scale(1)" in drawn["picture"])


def test_without_shuffling_the_dimensions_are_the_features():
    family = Shapes(features=("size", "color"), shuffle=False)
    assert family.dimensions == ("size", "color")
    assert (
        family.describe(family.members[1], family.arrange(Random(1))) == "size large color orange"
    )
