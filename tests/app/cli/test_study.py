import pytest
from click.testing import CliRunner

from app.cli import cli
from app.design.presets import preset
from app.studies.changes import revise_part
from app.studies.study import find_study
from tests.people import Participant

PROLIFIC = {"service": "prolific", "completed": "C0DE1234"}


@pytest.fixture
def study(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = CliRunner(env={"CATEGORYLAB_DATA_DIR": str(database.settings.data_dir)})
    return lambda line: runner.invoke(cli, f"study {line}", catch_exceptions=False)


def find(database, slug):
    with database.read() as session:
        return find_study(session, slug)


def test_a_design_goes_from_a_preset_through_a_file_to_an_open_study(study, database):
    assert "five-four" in study("presets").stdout
    study("create first --preset five-four")
    study("export first --output second.yaml")
    assert "no mistakes" in study("check second.yaml").stdout
    study("import second.yaml")
    assert find(database, "second").design == preset("five-four")
    for verb, status in [("open", "open"), ("close", "closed"), ("pause", "paused")]:
        study(f"{verb} second")
        assert study("list").stdout.splitlines()[-1].split()[:3] == ["second", status, "0"]


def test_replacing_keeps_the_recruiter_and_asks_before_deleting(
    study, database, tmp_path, researcher
):
    file = tmp_path / "semicircles.yaml"
    file.write_text(study("export semicircles").stdout.replace("blocks: 6", "blocks: 2"))
    with database.write() as session:
        current = find_study(session, "semicircles")
        revise_part(session, current, "recruitment", recruiter=PROLIFIC, target=30)
    Participant(researcher).consent()
    assert "C0DE1234" not in study("export semicircles").stdout
    assert "Add --replace" in study("import semicircles.yaml").stderr
    assert "Add --discard-tryouts" in study("import semicircles.yaml --replace").stderr
    assert study("import semicircles.yaml --replace --discard-tryouts").exit_code == 0
    design = find(database, "semicircles").design
    assert design.procedure.training.blocks == 2
    assert (design.recruitment.recruiter.completed, design.recruitment.target) == ("C0DE1234", 30)


def test_a_failure_leaves_files_and_studies_alone(study, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("title: Mine\n")
    assert "There is no study named" in study("export nothing --output mine.yaml").stderr
    assert file.read_text() == "title: Mine\n"
    refused = study("import mine.yaml")
    assert refused.exit_code == 1
    assert "mine.yaml, line 1, procedure: this is required" in refused.stderr
    assert "mine" not in study("list").stdout
