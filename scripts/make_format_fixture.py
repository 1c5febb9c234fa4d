"""Write tests/app/storage/formats/NNNN.sqlite3: a small lab of the current format.

Run it from the checkout, as `python -m scripts.make_format_fixture`, after adding a migration. The
files of formats that have been released stay as they are: every later version must open them whole.
"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import select, text

from app.quality.exclusions import decide
from app.settings import ROOT, Settings
from app.simulation.adding import add_simulated
from app.startup import open_database
from app.storage.erasure import request_erasure
from app.storage.formats import known_formats
from app.storage.tables import ParticipantRow, ResultRow, now
from app.studies.changes import revise_part
from app.studies.study import all_studies
from app.web.factory import create_app
from tests.people import PASSWORD, Participant, add_study, log_in

FOLDER = ROOT / "tests/app/storage/formats"
UNFINISHED_TOKEN = "0123456789abcdef" * 4
TABLE = b"stimulus,dim_x,category,n_1,n_2\na,1,1,9,1\nb,2,,5,5\nc,3,2,1,9\n"


def fill(database, app):
    """Every table gets a row, every task a run, and runs of every kind and ending."""
    visitor, researcher = app.test_client(), log_in(app)
    short = {"blocks": 1, "repeats": 1}
    study = add_study(
        database,
        "paid",
        procedure={"training": short, "test": short, "timing": {"deadline_ms": 2000}},
        check={"attempts": 2},
        recruitment={"recruiter": {"service": "prolific", "completed": "DONE"}},
    )
    finished, unfinished, stopped, gone = (Participant(visitor, "paid") for _ in range(4))
    unfinished.headers = {"Authorization": f"Bearer {UNFINISHED_TOKEN}"}
    for number, person in enumerate((finished, unfinished, stopped, gone)):
        person.consent(recruiter_id=f"ID{number}")
    finished.finish(events=[{"name": "question.how", "value": "Größe, 大小, =1+1"}])
    unfinished.post("/responses", responses=[{"trial": 1, "entered": None, "interrupted": True}])
    stopped.post("/responses", events=[{"name": f"check.{n}", "value": "failed"} for n in (1, 2)])
    stopped.post("/end", outcome="failed_check")
    gone.finish().withdraw()
    Participant(researcher, "paid").consent().finish()
    researcher.post("/admin/uploads", data={"files": (io.BytesIO(TABLE), "counts.csv")})
    with database.write() as session:
        revise_part(session, study, "recruitment", target=100)
        pilot = session.scalars(select(ParticipantRow).where(ParticipantRow.kind == "pilot")).one()
        decide(session, pilot, "Asleep", ())
        studies = all_studies(session)
    for each in studies:
        list(add_simulated(database, each, 1, seed=1))
    with database.write() as session:
        request_erasure(session.connection())
        state = {"ticket": "", "fingerprint": "", "running": False, "fraction": 1, "note": ""}
        session.add(ResultRow(key="fit", updated_at=now(), payload="{}", **state))


if __name__ == "__main__":
    target = FOLDER / f"{known_formats()[-1]}.sqlite3"
    FOLDER.mkdir(exist_ok=True)
    target.unlink(missing_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(Settings(Path(folder), admin_password=PASSWORD))) as database,
    ):
        app = create_app(database)
        fill(database, app)
        app.extensions["jobs"].close()
        with database.engine.connect() as connection:
            connection.execute(text("VACUUM INTO :file"), {"file": str(target)})
    print(target)
