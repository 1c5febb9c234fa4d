import polars as pl
from sqlalchemy import select, update

from app.storage import columns
from app.storage.tables import ParticipantRow, TrialRow
from tests.people import Participant

AWKWARD = ['say "ah"\\\n', "[1]", "null", "1.0", "", "青 🟦\x1f", None]


def test_trials_come_back_as_they_were_stored(database, client, monkeypatch):
    for _ in range(3):
        person = Participant(client).consent()
        person.post("/responses", responses=person.responses()[: len(AWKWARD)])
    with database.write() as session:
        people = dict(session.execute(select(ParticipantRow.id, ParticipantRow.label)).all())
        numbers = sorted(set(session.scalars(select(TrialRow.trial))))
        for number, text in zip(numbers, AWKWARD, strict=True):
            changed = {"response": text, "rt_ms": number + 0.25 if text else None}
            session.execute(update(TrialRow).filter_by(trial=number).values(changed))
        stored = select(ParticipantRow.label, TrialRow.response, TrialRow.rt_ms).join(TrialRow)
        expected = session.execute(stored).all()
    wanted = {"response": (TrialRow.response, pl.Categorical), "rt": (TrialRow.rt_ms, pl.Float32)}
    monkeypatch.setattr(columns, "PEOPLE_AT_ONCE", 2)

    trials = columns.read_trials(database, people, wanted)

    assert sorted(trials.rows(), key=str) == sorted(map(tuple, expected), key=str)
    for nobody in ({}, {10**6: "gone"}):
        assert columns.read_trials(database, nobody, wanted).equals(trials.clear())
