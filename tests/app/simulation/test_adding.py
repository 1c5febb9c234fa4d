import csv
from collections import Counter

import pytest
from sqlalchemy import select

from app.errors import Conflict
from app.simulation.adding import add_simulated, responding, top_up
from app.storage.tables import ParticipantRow, TrialRow
from app.studies.changes import count_runs, revise_study
from models.errors import InputError
from tests.people import Participant, add_study
from tests.rehearsals import until
from tests.server import run_command

BRIEF = {"training": {"blocks": 1}, "test": {"blocks": 1, "repeats": 1}}


@pytest.fixture
def study(database):
    return add_study(database, "brief", procedure=BRIEF)


def runs(database, study):
    with database.read() as session:
        return count_runs(session, study)


def people(database):
    with database.read() as session:
        return session.scalars(select(ParticipantRow)).all()


def test_people_finish_in_balanced_conditions_whether_or_not_the_study_is_open(database):
    recruitment = {"conditions_off": ["diagonal"], "target": 1}
    study = add_study(database, "shut", status="closed", procedure=BRIEF, recruitment=recruitment)
    truth = dict(add_simulated(database, study, 12, seed=1))
    stored = people(database)
    assert {(p.kind, p.outcome, p.trials_done) for p in stored} == {("simulated", "completed", 32)}
    assert set(Counter((p.condition, p.variant) for p in stored).values()) == {1}
    assert "diagonal" not in {person.condition for person in stored}
    assert len({truth[person.label]["c"] for person in stored}) == 12


def test_a_seed_used_again_carries_on_with_new_people(database, study):
    twice = [*add_simulated(database, study, 2, seed=5), *add_simulated(database, study, 3, seed=5)]
    once = add_simulated(database, add_study(database, "other", procedure=BRIEF), 5, seed=5)
    assert [truth for _, truth in twice] == [truth for _, truth in once]


def test_a_refused_assumption_leaves_nobody_behind(database, study):
    with pytest.raises(InputError, match="There is no b_3"):
        list(add_simulated(database, study, 4, 1, responding(["b_3=0.5"])))
    assert not runs(database, study)


def test_a_new_procedure_stops_a_simulation_under_way(database, study):
    adding = add_simulated(database, study, 4, seed=1)
    next(adding)
    longer = add_study(database, "longer").design
    with database.write() as session:
        revise_study(session, study, longer, discard_tryouts=True)
    with pytest.raises(Conflict, match="procedure changed"):
        next(adding)
    assert not runs(database, study)


def test_the_command_repeats_itself_exactly_and_writes_the_truth(tmp_path):
    found = []
    for lab in (tmp_path / "one", tmp_path / "two"):
        options = ["--participants", 4, "--seed", 7, "--lapse", 0.1, "--truth", tmp_path / "t.csv"]
        done = run_command(lab, "simulate", "semicircles-short", *options)
        assert done.stderr == "Added 4 simulated participants to semicircles-short (seed 7).\n"
        exporting = ["semicircles-short", "--kind", "simulated", "--output", tmp_path / "e.csv"]
        assert run_command(lab, "export", *exporting).returncode == 0
        truth, trials = (
            list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()))
            for name in ("t.csv", "e.csv")
        )
        names = ("participant", "condition", "trial", "stimulus", "response", "rt_ms")
        found.append((truth, [[row[name] for name in names] for row in trials]))
    assert found[0] == found[1]
    assert list(truth[0]) == ["participant", "c", "w_size", "w_angle", "b_1", "b_2", "lapse"]
    assert {row["participant"] for row in truth} == {row["participant"] for row in trials}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "There is no study named 'nowhere'."),
        (["semicircles", "--pace", 1], "--pace needs --url."),
        (["semicircles", "--truth", "no/such/t.csv"], "There is no folder"),
        (["color-naming", "--lapse", 0.1], "describe people who learn categories"),
    ],
)
def test_the_command_names_a_mistake(database, arguments, message):
    done = run_command(database.settings.data_dir, "simulate", "--participants", 1, *arguments)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not people(database)


def test_a_double_click_adds_people_once(database, study, researcher):
    for _ in range(2):
        reply = researcher.post("/admin/studies/brief/simulated", data={"total": 6})
        assert reply.location == "/admin/studies/brief/results?kind=simulated"
    until(lambda: [person.outcome for person in people(database)] == ["completed"] * 6)
    list(top_up(database, "brief", 6))
    assert runs(database, study) == {"simulated": 6}
    too_many = researcher.post("/admin/studies/brief/simulated", data={"total": 5000})
    assert too_many.status_code == 422


def test_removing_takes_only_this_study_s_simulated_people(database, study, client, researcher):
    other = add_study(database, "other", procedure=BRIEF)
    list(add_simulated(database, study, 51, seed=1))
    list(add_simulated(database, other, 1, seed=1))
    Participant(client, "brief").consent().finish()
    Participant(researcher, "brief").consent()

    researcher.post("/admin/studies/brief/simulated/remove")

    assert runs(database, study) == {"real": 1, "pilot": 1}
    assert runs(database, other) == {"simulated": 1}
    with database.read() as session:
        assert len(session.scalars(select(TrialRow.trial)).all()) == 2 * 32
