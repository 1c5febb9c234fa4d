import csv
import io
import json
import time
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from app.cli import cli
from app.color.counted import study_naming
from app.quality.selection import Selection
from app.simulation.adding import add_simulated
from app.studies.study import find_study
from models.color import fit_colors
from tests.people import add_study

PAGES = "/admin/studies/typed/color"
SIMULATED = {"kind": "simulated"}


@pytest.fixture
def study(database):
    study = add_study(database, "typed", "color-naming", procedure={"terms": []})
    list(add_simulated(database, study, 9, seed=1))
    return study


def settled(researcher, path, **query):
    deadline = time.monotonic() + 120
    while "data-busy" in (page := researcher.get(path, query_string=SIMULATED | query).text):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return page


def download(researcher, table):
    return researcher.get(f"/admin/studies/typed/data/{table}", query_string=SIMULATED).data


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def current_naming(database):
    with database.read() as session:
        study = find_study(session, "typed")
    return study_naming(database, study, Selection("simulated"))


def fit_file(*arguments):
    return CliRunner().invoke(cli, ["fit-colors", *map(str, arguments)])


def test_a_merge_reaches_pages_and_exports_and_can_be_undone(database, study, researcher, tmp_path):
    before = current_naming(database)
    assert "Count as “gr" in settled(researcher, f"{PAGES}/terms")
    researcher.post(f"{PAGES}/terms/merge", data={"spelling": "GREY", "term": "gray"})
    merged = current_naming(database)
    assert set(merged.terms) == set(before.terms) - {"grey"}
    assert "grey" not in settled(researcher, PAGES)

    export = tmp_path / "trials.csv"
    export.write_bytes(download(researcher, "trials"))
    assert {row["term"] for row in rows_of(export.read_bytes()) if row["entered"] == "grey"} == {
        "gray"
    }
    for model in ("lammens", "gaussian", "gcm"):
        [printed] = json.loads(fit_file(export, "--model", model, "--json").stdout)["fits"]
        assert printed | {"notes": []} == fit_colors(merged, model)[0].to_dict() | {"notes": []}

    researcher.post(f"{PAGES}/terms/separate", data={"spelling": "grey"})
    assert current_naming(database).terms == before.terms


def test_the_tables_cover_naming_best_examples_and_extents(database, study, researcher):
    naming = current_naming(database)
    choices, counts = (rows_of(download(researcher, table)) for table in ("choices", "counts"))
    columns = {"naming": "answers", "best-example": "best_examples", "extent": "extents"}
    for (phase, column), made in zip(columns.items(), naming.choices, strict=True):
        assert sum(row["phase"] == phase for row in choices) == len(made) > 0
        assert sum(int(row[column]) for row in counts) == len(made)
    green = next(row for row in rows_of(download(researcher, "names")) if row["stimulus"] == "F17")
    assert {green[name] for name in ("most_frequent", "lammens", "gaussian", "gcm")} == {"green"}
    assert {row["model"] for row in rows_of(download(researcher, "fits"))} == {
        "lammens",
        "gaussian",
        "gcm",
    }


def test_the_pages_show_the_fits_that_python_gives(database, study, researcher):
    [fit] = fit_colors(current_naming(database), space="oklab")
    assert fit.chart() in settled(researcher, PAGES, space="oklab")
    assert fit.chart() not in settled(researcher, PAGES, space="oklab", horizon=0.6)
    models = settled(researcher, f"{PAGES}/models", space="oklab")
    assert fit.chart() in models
    assert "predicts new people best" in models
    named = settled(researcher, f"{PAGES}/name", space="oklab", color="#2a9030")
    assert named.count('"verdict"><bdi>green') == 3
    assert "SIM-" not in settled(researcher, f"{PAGES}/projection")
    assert "No real participants yet" in settled(researcher, PAGES, kind="real")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("color-naming/color?space=npp", 422),
        ("color-naming/color?threshold=1", 422),
        ("color-naming/color/models?horizon=far", 422),
        ("semicircles/color", 404),
    ],
)
def test_a_bad_address_is_refused(researcher, path, status):
    assert researcher.get(f"/admin/studies/{path}").status_code == status


TABLE = """participant,phase,stimulus,shown,term,selection,finished
a,naming,F3,#ff0000,NA,,true
a,naming,F30,#0000ff,'=1+1,,true
a,best-example,term 1,chart,NA,G3=#cc0000,true
b,naming,F17,#00ff00,unseen,,false
"""


def test_the_command_fits_the_displayed_colors_and_saves_charts(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    done = fit_file(tmp_path / "t.csv", "--json", "--charts", tmp_path / "charts")
    [fit] = json.loads(done.stdout)["fits"]
    assert set(fit["names"].values()) == {"NA", "=1+1"}
    assert fit["categories"]["=1+1"]["focus"] == pytest.approx([32.3, 79.2, -107.9], abs=3)
    assert fit["notes"] == ["Counted 1 of 2 participants; left out 1 unfinished."]
    charts = [ElementTree.parse(file) for file in (tmp_path / "charts").iterdir()]
    assert ["=1+1" in {text.text for text in each.iter()} for each in charts] == [True, True]
    assert "unseen" in fit_file(tmp_path / "t.csv", "--include", "unfinished", "--compare").stdout


def test_a_chip_shown_in_two_colors_is_two_stimuli(tmp_path):
    (tmp_path / "t.csv").write_text(f"{TABLE}c,naming,F3,#00ff00,lime,,true\n")
    [fit] = fit_colors(tmp_path / "t.csv", "gcm")
    assert (fit.name("#ff0000"), fit.name("#00ff00"), len(fit.names)) == ("NA", "lime", 330)


@pytest.mark.parametrize(
    ("old", "new", "options", "message"),
    [
        ("F3,", "K3,", [], 'row 2, column "stimulus": "K3" is not a chip'),
        ("#0000ff", "blue", [], 'row 3, column "shown": "blue" is not a color'),
        ("G3=", "G3", [], 'row 4, column "selection"'),
        ("#cc0000", "#cc0000G4=#cc0000", [], 'row 4, column "selection"'),
        ("selection", "picks", [], '"best-example" needs a column "selection"'),
        ("a,naming", "a,test", [], 'column "phase": "test" is none of'),
        ("term,", "word,", [], 'has no column "term"'),
        ("true", "false", [], "holds no color names to fit. Counted 0 of 2"),
        ("", "", ["--language", 3], "has no languages"),
        ("", "", ["--space", "npp"], 'no color space "npp"'),
        ("", "", ["--model", "gcm", "--horizon", 0.2], "are for --model lammens"),
    ],
)
def test_bad_input_is_named(tmp_path, old, new, options, message):
    (tmp_path / "t.csv").write_text(TABLE.replace(old, new))
    done = fit_file(tmp_path / "t.csv", *options)
    assert (done.exit_code != 0, done.stdout) == (True, "")
    assert message in done.stderr
