import csv
import io
import json
import zipfile

import pandas as pd
import pytest
from click.testing import CliRunner
from sqlalchemy import select

import models
from app.cli import cli
from app.dashboard.counted import study_counts
from app.export import tables
from app.export.files import exported
from app.quality.exclusions import decide
from app.quality.selection import Selection
from app.settings import ROOT
from app.simulation.adding import add_simulated
from app.storage.tables import ParticipantRow, RecruiterIdRow
from app.studies.study import find_study
from app.terminal.output import save
from models.errors import InputError
from models.tables import Upload, read_table, read_text
from scripts.update_data_formats import PAGE, updated
from tests.models.tables.examples import assert_same
from tests.people import Participant, add_study
from tests.server import run_command

SHORT = {"training": {"blocks": 1}, "test": {"blocks": 1}}
REAL, SIMULATED = Selection(), Selection("simulated")


def export(database, slug, table="trials", selection=REAL):
    return b"".join(exported(database, slug, selection, table))


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def people_of(session, study):
    query = select(ParticipantRow).filter_by(study_id=study.id).order_by(ParticipantRow.id)
    return session.scalars(query).all()


@pytest.fixture
def study(database, client):
    """Four real people: two who count, one excluded, and one who stopped after three trials."""
    study = add_study(
        database,
        "my-study",
        procedure=SHORT | {"timing": {"deadline_ms": 2000}},
        questions=[{"name": "remark", "prompt": "Anything else?"}],
    )
    Participant(client, study.slug).consent().finish(
        events=[{"name": "question.remark", "value": '=1+1, "青"\nNA'}]
    )
    Participant(client, study.slug).consent().finish(lambda stimulus: stimulus["answer"])
    Participant(client, study.slug).consent().finish()
    quitter = Participant(client, study.slug).consent()
    quitter.post("/responses", responses=quitter.responses()[:3])
    with database.write() as session:
        decide(session, people_of(session, study)[2], "@phone rang", ())
    return study


def test_the_trial_table_holds_what_was_pressed(database, client):
    add_study(database, "one", procedure=SHORT)
    person = Participant(client, "one").consent()
    sent = person.responses(lambda _: "KeyJ")
    shown = [name for block in person.run["blocks"] for name in block["stimuli"]]
    answers = {name: s["answer"] for name, s in person.run["script"]["stimuli"].items()}
    person.finish(lambda _: "KeyJ", rt_ms=512.30000019)
    content = export(database, "one")
    assert content.startswith(b"\xef\xbb\xbfparticipant,")
    trials = pd.read_csv(io.BytesIO(content))
    assert trials.trial.tolist() == [response["trial"] for response in sent]
    assert trials.stimulus.astype(str).tolist() == shown
    assert (trials.stimulus == 4 * (trials.dim_size - 1) + trials.dim_angle).all()
    assert trials.phase.value_counts().to_dict() == {"training": 16, "test": 32}
    assert (trials.response == trials.category).tolist() == [answers[s] == "KeyJ" for s in shown]
    assert trials.category.isna().tolist() == [answers[s] is None for s in shown]
    assert set(trials.rt_ms) == {512.3}
    assert (trials.finished.dtype, trials.finished.all(), trials.excluded.any()) == (
        bool,
        True,
        False,
    )


def test_an_export_reads_back_as_the_dashboards_counts(database, study, monkeypatch):
    monkeypatch.setattr(tables, "BATCH_TRIALS", 1)
    expected = study_counts(database, study, REAL)
    for name, table in (("a.csv", "trials"), ("a.zip", "psych-ds")):
        read = read_table(Upload(name, export(database, study.slug, table)))
        assert_same(read, expected)
        assert (
            read.statement
            == "Counted 2 of 4 real participants; left out 1 unfinished and 1 excluded."
        )
    counts = export(database, study.slug, "counts")
    assert_same(read_table(Upload("a.csv", counts)), expected, training=False)
    assert "1 excluded" in records(counts)[0]["left_out"]


def test_measured_coordinates_are_what_fit_gets(database):
    points = {str(n): [n / 3, -(n % 5) / 7] for n in range(1, 17)}
    study = add_study(database, "mds", procedure=SHORT, analysis={"coordinates": points})
    list(add_simulated(database, study, 2, seed=1))
    content = export(database, "mds", selection=SIMULATED)
    table = read_table(Upload("a.csv", content))
    assert_same(table, study_counts(database, study, SIMULATED))
    assert (table.measured, table[0].coordinates[0].tolist()) == (True, list(points.values()))
    assert {row["level_size"] for row in records(content)} == set("1234")


def test_exported_fits_are_those_of_the_exported_trials(database):
    only = {"conditions_off": ["criss-cross", "diagonal", "interior-exterior"]}
    study = add_study(database, "sim", recruitment=only)
    list(add_simulated(database, study, 8, seed=2))
    (refit,) = models.fit(Upload("a.csv", export(database, "sim", selection=SIMULATED)))
    fits = records(export(database, "sim", "fits", SIMULATED))
    assert {name: float(fits[0][name]) for name in refit.parameters} == refit.parameters
    assert float(fits[0]["c_high"]) == refit.intervals["c"][1]
    (shown,) = models.analyze(study_counts(database, study, SIMULATED), "gcm").conditions
    assert {fit["participant"]: float(fit["c"]) for fit in fits if fit["participant"]} == {
        fit.participant: fit.parameters["c"] for fit in shown.individuals
    }
    stimuli = records(export(database, "sim", "stimuli", SIMULATED))
    assert [float(row["gcm_1"]) for row in stimuli] == refit.predicted[:, 0].tolist()
    assert {row["kind"] for row in fits + stimuli} == {"simulated"}


def test_peoples_text_is_guarded_and_reads_back_unchanged(database, study):
    content = export(database, study.slug, "participants")
    assert {row["question_remark"] for row in records(content)} == {"", '\'=1+1, "青"\nNA'}
    assert {row["exclusion_reason"] for row in records(content)} == {"", "'@phone rang"}
    cells = read_text(Upload("a.csv", content)).read()
    assert cells.text("question_remark").drop_nulls().to_list() == ['=1+1, "青"\nNA']


def test_absences_are_in_the_participant_table(database, client):
    gaps = ['{"trials_done":12,"gap_s":340}', '{"trials_done":20,"gap_s":9}', "{"]
    events = [{"name": f"resumed.{number}", "value": gap} for number, gap in enumerate(gaps)]
    Participant(client).consent().post("/responses", events=events)
    (row,) = records(export(database, "semicircles", "participants"))
    assert (row["resumed"], row["longest_gap_s"]) == ("3", "340")


def test_a_task_adds_its_own_events(database, client):
    events = [{"name": "night_mode", "value": "unsure"}]
    Participant(client, "color-naming").consent().post("/responses", events=events)
    assert records(export(database, "color-naming", "participants"))[0]["night_mode"] == "unsure"


def test_no_export_holds_a_recruiter_id_a_private_code_or_another_kind(database, study):
    (simulated,) = dict(add_simulated(database, study, 1, seed=1))
    with database.write() as session:
        person = people_of(session, study)[0]
        session.add(
            RecruiterIdRow(participant_id=person.id, study_id=study.id, recruiter_id="5f3Xq")
        )
    archive = zipfile.ZipFile(io.BytesIO(export(database, study.slug, "psych-ds")))
    contents = [export(database, study.slug, table) for table in tables.downloads(study)]
    everything = b"".join([*contents, *map(archive.read, archive.namelist())]).decode()
    assert person.label in everything
    assert not [secret for secret in ("5f3Xq", person.code, simulated) if secret in everything]


def test_the_archive_follows_psych_ds(database, study):
    archive = zipfile.ZipFile(io.BytesIO(export(database, study.slug, "psych-ds")))
    path = "data/study-mystudy_data.csv"
    assert sorted(archive.namelist()) == ["README.md", path, "dataset_description.json"]
    data, about = archive.read(path), json.loads(archive.read("dataset_description.json"))
    assert data.startswith(b"participant,")
    assert not data.endswith(b"\n")
    assert records(data) == records(export(database, study.slug))
    assert (about["@context"], about["@type"]) == ("https://schema.org/", "Dataset")
    assert (about["name"], about["description"]) == (study.design.title, study.design.description)
    assert [variable["name"] for variable in about["variableMeasured"]] == list(records(data)[0])
    assert all(
        v["@type"] == "PropertyValue" and v["description"] for v in about["variableMeasured"]
    )
    assert "1 excluded" in archive.read("README.md").decode()


@pytest.mark.parametrize("slug", ["semicircles", "color-naming"])
def test_without_participants_every_table_is_its_header(database, slug):
    with database.read() as session:
        names = tables.downloads(find_study(session, slug)).keys() - {"codebook"}
    for name in names:
        assert len(export(database, slug, name).splitlines()) == 1


def test_the_page_and_the_command_give_the_same_file(database, study, researcher, tmp_path):
    done = run_command(database.settings.data_dir, "export", study.slug, "--output", tmp_path / "a")
    assert (done.returncode, done.stdout) == (0, "")
    assert "2 counted; analyses leave out" in done.stderr
    page = researcher.get(f"/admin/studies/{study.slug}/data")
    assert f'href="/admin/studies/{study.slug}/data/trials"' in page.text
    assert f'href="/admin/studies/{study.slug}/report"' in page.text
    assert "147 trials" in page.text
    with researcher.get(f"/admin/studies/{study.slug}/data/trials") as download:
        assert download.data == (tmp_path / "a").read_bytes()
        assert download.headers["Content-Disposition"].endswith("my-study-real-trials.csv")
    assert researcher.get(f"/admin/studies/{study.slug}/data/secrets").status_code == 404


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nothing", "There is no study named 'nothing'"),
        ("semicircles --table trails", 'There is no table "trails"'),
        ("semicircles --table fits --format psych-ds", "--table goes with --format csv"),
    ],
)
def test_a_mistaken_command_leaves_the_old_file(database, tmp_path, line, message):
    (tmp_path / "a.csv").write_text("earlier")
    variables = {"CATEGORYLAB_DATA_DIR": str(database.settings.data_dir)}
    result = CliRunner().invoke(
        cli, ["export", *line.split(), "-o", tmp_path / "a.csv"], env=variables
    )
    assert message in result.stderr
    assert (result.exit_code > 0, (tmp_path / "a.csv").read_text()) == (True, "earlier")


def test_a_failure_halfway_leaves_the_old_file(tmp_path):
    def chunks():
        yield b"half"
        raise InputError("The database went away.")

    (tmp_path / "a.csv").write_text("earlier")
    with pytest.raises(InputError):
        save(tmp_path / "a.csv", chunks())
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.csv": "earlier"}


def test_the_manual_lists_todays_columns():
    page = (ROOT / PAGE).read_text(encoding="utf-8")
    assert page == updated(page), "run python -m scripts.update_data_formats"
