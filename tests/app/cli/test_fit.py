import csv
import json
import subprocess

import pandas as pd
import pytest
from click.testing import CliRunner

from app.cli import cli
from tests.models.tables.examples import COUNTS, TRIALS, with_column
from tests.server import COMMAND, run_command

# c, w_angle, b_1 and the log-likelihood at the exact optimum.
NOSOFSKY_1989 = {
    "size": (1.266, 0.103, 0.500, -814.688),
    "angle": (1.789, 0.982, 0.428, -1050.486),
    "criss-cross": (1.289, 0.813, 0.448, -1466.231),
    "diagonal": (1.556, 0.807, 0.485, -1375.779),
}
NOSOFSKY_1986_FIRST_PERSON = {
    "dimensional": (1.096, 0, 0.465, -864.984),
    "criss-cross": (2.548, 0.953, 0.485, -1551.589),
}


@pytest.mark.parametrize(
    ("file", "options", "participant", "expected"),
    [
        ("nosofsky1989.csv", "", None, NOSOFSKY_1989),
        ("nosofsky1986.csv", "--by participant --method ml", "1", NOSOFSKY_1986_FIRST_PERSON),
    ],
)
def test_nosofskys_data_give_the_known_fits(
    reference_data, tmp_path, file, options, participant, expected
):
    arguments = [reference_data / file, "--dims", "size,angle", "--json", *options.split()]
    done = run_command(tmp_path / "lab", "fit", *arguments)
    assert done.returncode == 0, done.stderr
    fits = {(f["condition"], f["participant"]): f for f in json.loads(done.stdout)["fits"]}
    for condition, (*parameters, log_likelihood) in expected.items():
        fit = fits[condition, participant]
        found = [fit["parameters"][name] for name in ("c", "w_angle", "b_1")]
        assert found == pytest.approx(parameters, abs=0.005)
        assert fit["log_likelihood"] == pytest.approx(log_likelihood, abs=0.01)
        assert (fit["model"], fit["method"]) == ("gcm", "ml")
        assert fit["intervals"]["c"][0] < fit["parameters"]["c"] < fit["intervals"]["c"][1]
    assert not (tmp_path / "lab").exists()


def test_a_table_can_come_through_a_pipe():
    command = [*COMMAND, "fit", "/dev/stdin", "--no-intervals", "--csv", "-"]
    done = subprocess.run(command, input=COUNTS, capture_output=True, encoding="utf-8")
    assert [row["condition"] for row in csv.DictReader(done.stdout.splitlines())] == ["rule"]


@pytest.fixture
def fit(tmp_path, monkeypatch):
    """Runs the command in this process, in a folder that holds trials.csv and counts.csv."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trials.csv").write_text(TRIALS)
    (tmp_path / "counts.csv").write_text(COUNTS)
    return lambda line: CliRunner().invoke(cli, f"fit {line}", catch_exceptions=False)


def first_fit(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["fits"][0]


def test_the_grid_and_fixed_values_are_obeyed(fit):
    found = first_fit(fit("counts.csv --method mse --grid c=7:8:0.5 --fix b_1=0.25 --json"))
    assert found["parameters"]["c"] in (7, 7.5, 8)
    assert found["parameters"]["b_2"] == 0.75
    assert found["mse"] > 0


def test_variants_of_the_gcm(fit):
    named = first_fit(fit("counts.csv --model gcm-city-block-exponential --no-intervals --json"))
    built = fit("counts.csv --distance city-block --similarity exponential --no-intervals --json")
    assert first_fit(built) == named
    assert named["intervals"] == {}
    freer = first_fit(fit("counts.csv --response-scaling --lapse --no-intervals --json"))
    assert {"gamma", "lapse"} < freer["parameters"].keys()


def test_the_layout_options_reach_the_reader(fit, tmp_path):
    own = TRIALS.replace("phase", "part").replace("training", "a").replace(",test", ",b")
    (tmp_path / "own.csv").write_text(own.replace("dim_", "") + "p3,rule,b,1,1,0.5,1,1,x\n")
    options = "--column phase=part --training a --test b --dims size,angle --drop participant=p3"
    result = fit(f"own.csv {options} --response 1=2 --response 2=1 --no-intervals --json")
    assert first_fit(result)["trials"] == 5
    assert first_fit(result) != first_fit(fit("trials.csv --no-intervals --json"))
    assert json.loads(result.stdout)["sample"]["statement"] == "Counted 2 participants."
    assert "The filters left out 1 row." in result.stderr


@pytest.mark.parametrize("width", ["60", "200"])
def test_printed_tables_hold_whole_numbers_and_plain_names(fit, tmp_path, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", width)
    title = "A file with over 1% of control characters is taken for no text. " * 4
    (tmp_path / "odd.csv").write_text(f"{title}\n" + COUNTS.replace("rule", "[red]:smile:\x1b[2J"))
    printed, found = (
        fit("odd.csv --fix w=equal").stdout,
        first_fit(fit("odd.csv --fix w=equal --json")),
    )
    for number in (found["parameters"]["c"], *found["intervals"]["c"], found["log_likelihood"]):
        assert f"{number:.3f}" in printed
    assert "[red]:smile: [2J" in printed


def test_an_undetermined_parameter_is_not_printed_as_a_number(fit, tmp_path):
    (tmp_path / "perfect.csv").write_text("dim_x,category,n_1,n_2\n1,1,50,0\n2,2,0,50\n")
    assert "c" in first_fit(fit("perfect.csv --json"))["undetermined"]
    assert "undetermined" in fit("perfect.csv").stdout


def test_someone_who_quit_during_training_changes_no_estimate(fit, tmp_path):
    quitter = TRIALS + "p3,rule,training,1,1,0.5,1,1,1\n"
    text = with_column(quitter, "finished", lambda row: row[0] != "p3")
    (tmp_path / "quit.csv").write_text(text)
    without, counted = (fit(f"quit.csv --json {more}") for more in ("", "--include unfinished"))
    assert json.loads(without.stdout)["sample"]["left_out"] == {"p3": "unfinished"}
    likelihood = first_fit(without)["log_likelihood"]
    assert first_fit(counted)["log_likelihood"] == pytest.approx(likelihood, abs=0.001)


def test_a_comparison_with_its_tables_and_report(fit, tmp_path):
    result = fit("trials.csv --rival guessing --tables out --report report.html")
    assert "Models compared in rule" in result.stdout
    assert set(pd.read_csv("out/comparison.csv").model) == {"gcm", "guessing"}
    assert pd.read_csv("out/suitability.csv").participant.tolist() == ["p1", "p2"]
    stimuli = pd.read_csv("out/stimuli.csv")
    assert stimuli.n_1.tolist() == [1, 2, 0]
    assert (stimuli.gcm_1 + stimuli.gcm_2).tolist() == pytest.approx([1, 1, 1])
    assert "Counted 2 participants." in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gone.csv", "no file or folder named gone.csv"),
        ("counts.csv --model gmc", "There is no model 'gmc'"),
        ("counts.csv --fix c", "not of the form NAME=VALUE"),
        ("counts.csv --fix c=1 --fix c=2", "given two values"),
        ("counts.csv --fix w_hue=1", "w_hue"),
        ("counts.csv --by participant", "participant"),
        ("counts.csv --grid c=1:2:0.1", "--grid goes with --method mse"),
        ("counts.csv --method mse --grid c=1-2", "is not like c=0.1:5:0.1"),
        ("counts.csv --model prototype --lapse", "--lapse goes with --model gcm"),
        ("trials.csv --model alcove --compare", "no rival to compare alcove with"),
        ("counts.csv --csv counts.csv", "counts.csv is part of the input"),
        ("counts.csv --tables .", "holds the input"),
        ("counts.csv --report nowhere/report.html", "there is no folder nowhere"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(fit, tmp_path, line, message):
    result = fit(line)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert message in result.stderr
    assert (tmp_path / "counts.csv").read_text() == COUNTS
