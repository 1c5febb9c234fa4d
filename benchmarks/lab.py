"""A throwaway lab, and a quick way to fill it."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import insert, literal, select

from app.settings import Settings
from app.simulation.adding import add_simulated
from app.startup import open_database
from app.storage.tables import ParticipantRow, PlanRow, TrialRow
from app.studies.study import find_study
from tests.databases import count
from tests.people import PASSWORD
from tests.server import Server

ORIGINALS = 100
KEYS = {ParticipantRow: "id", PlanRow: "participant_id", TrialRow: "participant_id"}


@contextmanager
def scratch_lab():
    """Yields the database, and its server not yet started."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        with closing(open_database(Settings(folder))) as database:
            yield database, Server(folder, CATEGORYLAB_ADMIN_PASSWORD=PASSWORD)


def grow(database, people):
    """Fills `semicircles` to at least this many people, with copies of 100 simulated ones."""
    if people and not count(database, ParticipantRow):
        with database.read() as session:
            study = find_study(session, "semicircles")
        list(add_simulated(database, study, ORIGINALS, seed=1))
    for offset in range(count(database, ParticipantRow), people, ORIGINALS):
        with database.transaction() as connection:
            for row, key in KEYS.items():
                columns = dict(row.__table__.c)
                copies = columns | {key: columns[key] + offset}
                for name in columns.keys() & {"label", "code"}:
                    copies[name] = columns[name] + literal(f"-{offset}")
                originals = select(*copies.values()).where(columns[key] <= ORIGINALS)
                connection.execute(insert(row).from_select(list(copies), originals))
