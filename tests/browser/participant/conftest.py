"""These tests share one server, and each has a study of its own on it."""

import secrets
from dataclasses import dataclass

import pytest

from app.storage.database import Database
from app.storage.tables import ParticipantRow
from app.studies.changes import set_status
from app.studies.study import find_study
from tests.browser.visitor import Learner, add_short_study, stored, stored_events


@dataclass(frozen=True)
class OnlineStudy:
    database: Database
    origin: str
    slug: str

    @property
    def url(self):
        return f"{self.origin}/s/{self.slug}"

    @property
    def trials(self):
        return stored(self.database, slug=self.slug)

    @property
    def participants(self):
        return stored(self.database, ParticipantRow, self.slug)

    @property
    def events(self):
        return stored_events(self.database, self.slug)

    def learner(self, page, query="", **habits):
        return Learner(page, self.url + query, **habits)

    def wait_for_trials(self, count, page):
        for _ in range(1000):
            if len(trials := self.trials) >= count:
                return trials
            page.wait_for_timeout(20)
        raise AssertionError(f"Only {len(trials)} of {count} trials arrived.")

    def set_status(self, status):
        with self.database.write() as session:
            set_status(session, find_study(session, self.slug), status)

    def assert_holds_once(self, *learners):
        """Everyone has finished, and the server has what they pressed, in order."""
        assert [person.outcome for person in self.participants] == ["completed"] * len(learners)
        assert [(trial.trial, trial.entered) for trial in self.trials] == [
            (number, learner.keys[name])
            for learner in learners
            for number, (_, name) in enumerate(learner.pressed, 1)
        ]


@pytest.fixture
def new_study(lab):
    database, server = lab

    def new_study(**changes):
        study = add_short_study(database, secrets.token_hex(6), **changes)
        return OnlineStudy(database, server.url, study.slug)

    return new_study


@pytest.fixture
def study(new_study):
    return new_study()
