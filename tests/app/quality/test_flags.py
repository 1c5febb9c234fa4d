from random import Random

import pytest
from scipy.stats import binom
from sqlalchemy import select

from app.quality.learning import chance_of_at_least
from app.storage.tables import ParticipantRow
from tests.people import Participant

KEYS = ["KeyF", "KeyJ"]
FAILED_TWICE = [{"name": f"check.{attempt}", "value": "failed"} for attempt in (1, 2)]


def attentive(random):
    return lambda stimulus: stimulus["answer"] or random.choice(KEYS)


def alternating(random):
    """Right on exactly half of the showings of each stimulus, give or take one."""
    last = {}

    def press(stimulus):
        place = last[stimulus["picture"]] = 1 - last.get(stimulus["picture"], random.randrange(2))
        return KEYS[place]

    return press


@pytest.mark.parametrize(
    ("style", "options", "flag", "learned"),
    [
        (attentive, {}, None, True),
        (attentive, {"events": FAILED_TWICE[:1]}, None, True),
        (attentive, {"events": FAILED_TWICE}, "failed_check", True),
        (attentive, {"rt_ms": 120}, "fast", True),
        (attentive, {"interrupted": True}, "left_tab", True),
        (alternating, {}, "chance", False),
        (lambda random: lambda stimulus: "KeyF", {}, "chance same_key", False),
    ],
)
def test_each_way_of_not_trying_raises_its_flag(client, database, style, options, flag, learned):
    Participant(client).consent().finish(style(Random(1)), **options)
    with database.read() as session:
        person = session.scalars(select(ParticipantRow)).one()
    assert (person.flags, person.learned) == (flag or "", learned)
    assert person.exclusion_reason is None


@pytest.mark.parametrize("case", [(0, 10, 0.5), (57, 96, 0.5), (40, 90, 1 / 3), (2600, 5000, 0.5)])
def test_the_binomial_tail_is_scipys(case):
    successes, trials, probability = case
    assert chance_of_at_least(*case) == pytest.approx(binom.sf(successes - 1, trials, probability))
