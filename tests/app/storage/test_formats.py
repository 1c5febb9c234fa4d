"""Databases as each released format wrote them. scripts/make_format_fixture.py adds one."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from app.export.files import exported
from app.quality.selection import Selection
from app.researcher.password import is_password
from app.settings import Settings
from app.startup import open_database
from app.storage.engines import DATABASE_FILE
from app.storage.formats import known_formats
from app.storage.tables import ParticipantRow, PlanRow, VersionRow
from app.studies.study import all_studies, design_of
from app.tasks.plan import Plan
from app.web.factory import create_app
from scripts.make_format_fixture import FOLDER, UNFINISHED_TOKEN
from tests.databases import rows
from tests.people import PASSWORD, Participant


def contents(file, columns=None):
    """The rows of each table, and the columns that they were read from."""
    with closing(sqlite3.connect(file)) as connection:
        columns = columns or dict(
            connection.execute(
                "SELECT t.name, group_concat('\"' || c.name || '\"') "
                "FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' "
                "AND t.name NOT IN ('alembic_version', 'sqlite_sequence') GROUP BY t.name"
            )
        )
        read = {t: set(connection.execute(f"SELECT {c} FROM {t}")) for t, c in columns.items()}
    return read, columns


@pytest.mark.parametrize("format", known_formats())
def test_a_database_of_every_format_opens_whole(format, tmp_path):
    file = shutil.copy(FOLDER / f"{format}.sqlite3", tmp_path / DATABASE_FILE)
    before, columns = contents(file)
    with closing(open_database(Settings(tmp_path))) as database:
        after, _ = contents(file, columns)
        assert [table for table in before if not set() < before[table] <= after[table]] == []
        assert is_password(database, PASSWORD)
        people = rows(database, ParticipantRow)
        plans = [Plan.model_validate_json(row.document) for row in rows(database, PlanRow)]
        assert [plan.length for plan in plans] == [person.trials_planned for person in people]
        with database.read() as session:
            assert all(
                design_of(session, id) for id in session.scalars(select(VersionRow.id)).all()
            )
            studies = all_studies(session)
        for study in studies:
            table = exported(
                database, slug=study.slug, selection=Selection("simulated"), table="trials"
            )
            own = [p.trials_done for p in people if (p.study_id, p.kind) == (study.id, "simulated")]
            assert len(b"".join(table).splitlines()) == 1 + sum(own)

        person = Participant(create_app(database).test_client(), "paid")
        person.headers = {"Authorization": f"Bearer {UNFINISHED_TOKEN}"}
        assert person.consent().run["stored"] == [1]
        assert person.finish().run["exit"]["code"] == "DONE"
