import io
import json

import pytest
from click.testing import CliRunner

from app.cli import cli
from app.errors import Refusal
from app.participant.rescue import rescue
from app.storage.tables import EventRow, TrialRow
from tests.databases import count, only_sqlite
from tests.people import Participant


def saved_file(person, responses, **changes):
    token = person.headers["Authorization"].removeprefix("Bearer ")
    events = [{"name": "question.why", "value": "Größe"}]
    saved = {"study": "semicircles", "token": token, "responses": responses, "events": events}
    return json.dumps(saved | changes, ensure_ascii=False)


def test_importing_finishes_the_run_and_twice_stores_once(client, researcher, database):
    person = Participant(client).consent()
    person.post("/responses", responses=person.responses()[:100])
    content = saved_file(person, person.responses()[90:]).encode()
    files = [(io.BytesIO(content), "a.json"), (io.BytesIO(content), "<b>.json")]
    page = researcher.post("/admin/studies/semicircles/rescue", data={"files": files})
    assert "added 92 trials. The run is finished." in page.text
    assert "&lt;b&gt;.json" in page.text
    assert "added 0 trials. The run is finished." in page.text
    assert (count(database, TrialRow), count(database, EventRow)) == (192, 1)
    assert person.reload().json["outcome"] == "completed"


@only_sqlite
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_command_imports_the_good_files_and_names_the_others(
    client, database, tmp_path, encoding
):
    person = Participant(client).consent()
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_text(saved_file(person, person.responses()[:10]), encoding)
    bad.write_text(saved_file(person, person.responses())[:-50], encoding)
    folder = {"CATEGORYLAB_DATA_DIR": str(database.settings.data_dir)}
    result = CliRunner().invoke(cli, ["rescue", str(bad), str(good)], env=folder)
    assert result.exit_code == 1
    assert "added 10 trials. The run is not finished." in result.stdout
    assert "bad.json: It is not a file of responses" in result.stderr
    assert person.reload().json["stored"] == list(range(1, 11))


@only_sqlite
def test_a_file_gets_the_same_checks_as_a_browser(client, database):
    person, gone = (Participant(client).consent() for _ in range(2))
    gone.withdraw()
    answers = person.responses()
    for content, message in [
        (saved_file(gone, answers), "may have withdrawn"),
        (saved_file(person, answers, study="color-learning"), "no run of the study"),
        (saved_file(person, [*answers, {"trial": 999, "entered": "KeyF"}]), "Trial 999 is not"),
        (saved_file(person, [answers[0] | {"correct": True}]), "responses.0.correct"),
        ("[" * 100_000, "It is not a file of responses"),
        (" " * 4_000_001, "larger than 4 MB"),
    ]:
        with pytest.raises(Refusal, match=message):
            rescue(database, content.encode())
    assert (count(database, TrialRow), count(database, EventRow)) == (0, 0)
