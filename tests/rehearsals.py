"""Rehearsals against a real server, checked against what the participants really pressed."""

import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
from sqlalchemy import select

from app.simulation.rehearsal import rehearse
from app.storage.tables import ParticipantRow, TrialRow
from tests.people import PASSWORD


@contextmanager
def rehearsing(database, urls, slug, participants, pace=0):
    """While the block runs, this many take part at each address. Afterward, all must be whole."""
    pressed = Counter()

    def respond(procedure, plan, random):
        run = procedure.simulate(plan, random)
        pressed[tuple((r.trial, r.entered, r.rt_ms) for r in run.batch.responses)] += 1
        return run

    with ThreadPoolExecutor(len(urls)) as threads:
        futures = [
            threads.submit(rehearse, url, slug, PASSWORD, participants, seed, pace, respond=respond)
            for seed, url in enumerate(urls)
        ]
        yield futures
        labels = [label for future in futures for label in future.result().truth]
    stored = defaultdict(list)
    with database.read() as session:
        columns = (TrialRow.participant_id, TrialRow.trial, TrialRow.entered, TrialRow.rt_ms)
        for participant, *trial in session.execute(select(*columns).order_by(*columns[:2])):
            stored[participant].append(tuple(trial))
        people = session.scalars(select(ParticipantRow)).all()
    assert sorted(labels) == sorted(person.label for person in people)
    assert len(stored) == len(people) == participants * len(urls)
    assert Counter(map(tuple, stored.values())) <= pressed  # which has some dry runs too
    assert all((p.outcome, p.trials_done) == ("completed", len(stored[p.id])) for p in people)
    assert spread(person.condition for person in people) <= 1


def spread(conditions):
    counts = Counter(conditions).values()
    return max(counts) - min(counts)


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
