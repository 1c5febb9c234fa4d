import json
import re

import pytest
from sqlalchemy import select

from app.dashboard import jobs
from app.quality.selection import Selection
from app.storage.tables import ParticipantRow
from tests.app.dashboard.pages import (
    BRIEF,
    TWO_CONDITIONS,
    settled,
    simulated_study,
    table,
    tiles,
    words,
)
from tests.people import Participant, add_study
from tests.server import run_command

DEMO = "/admin/studies/demo"


def labels(database):
    with database.read() as session:
        return session.scalars(select(ParticipantRow.label)).all()


def key_for(person, stimulus):
    return person.run["script"]["stimuli"][stimulus]["answer"]


def by_size(person, largest_in_first):
    """Category 1 for the small sizes, whichever key stands for it."""
    first, second = key_for(person, "1"), key_for(person, "16")
    return lambda stimulus: first if stimulus["coordinates"][0] <= largest_in_first else second


@pytest.mark.parametrize("tab", ["results", "models", "individuals"])
def test_an_empty_page_says_what_to_do_next(researcher, tab):
    page = researcher.get(f"/admin/studies/semicircles/{tab}").text
    assert "No real participants yet" in page
    assert 'action="/admin/studies/semicircles/simulated"' in page


@pytest.mark.parametrize(
    "path",
    [
        "color-naming/results",
        "color-naming/projection",
        "semicircles/individuals/NOBODY",
        "semicircles/report",
        "semicircles/sliders?condition=none",
    ],
)
def test_what_does_not_exist_is_not_found(researcher, path):
    assert researcher.get(f"/admin/studies/{path}").status_code == 404


def test_the_grid_shows_what_the_counted_people_pressed(database, client, researcher):
    add_study(database, "demo", procedure=BRIEF | {"conditions": TWO_CONDITIONS[:1]})
    for largest in (2, 2, 2, 3):
        person = Participant(client, "demo").consent()
        person.finish(by_size(person, largest))
    leaver = Participant(client, "demo").consent()
    leaver.post("/responses", responses=leaver.responses(by_size(leaver, 4))[: 32 + 32])

    page = settled(researcher, f"{DEMO}/results")
    expected = {str(number): "1.00" for number in range(1, 9)}
    expected |= {str(n): ".25" for n in range(9, 13)} | {str(n): ".00" for n in range(13, 17)}
    assert tiles(page, "dimensional-observed") == expected
    assert "Counting 4 real participants who finished. Left out: 1 not finished" in words(page)
    assert "only 4 participants" in words(page)
    row = table(page, "dimensional-stimuli")[8]
    assert (row["participants"], row["responses"], row["median ms"]) == ("4", "16", "800")
    # Sixteen independent trials would give an upper limit of 0.50.
    assert float(row["P(1) high"]) > 0.7
    assert [row["correct"] for row in table(page, "dimensional-learning")] == ["0.9375"] * 2

    everyone = settled(researcher, f"{DEMO}/results?unfinished=1")
    assert tiles(everyone, "dimensional-observed")["16"] == ".11"  # the leaver's 2 of 18

    projected = settled(researcher, f"{DEMO}/projection?unfinished=1")
    assert "5 participants" in projected
    assert not any(label in projected for label in labels(database))


def test_someone_still_in_training_gives_a_page_without_fits(database, client, researcher):
    add_study(
        database,
        "demo",
        procedure=BRIEF | {"conditions": TWO_CONDITIONS},
        questions=[{"name": "how", "prompt": "How?"}],
    )
    person = Participant(client, "demo").consent()
    answer = {"name": "question.how", "value": "<b>By size"}
    person.post("/responses", responses=person.responses()[:1], events=[answer])

    assert "Include those who have not finished" in researcher.get(f"{DEMO}/results").text
    results = settled(researcher, f"{DEMO}/results?unfinished=1")
    assert "Nobody has reached the test yet" in results
    assert "Waiting for data" in results
    assert "Nobody has reached the test yet" in settled(researcher, f"{DEMO}/models?unfinished=1")
    own = settled(researcher, f"{DEMO}/individuals/{labels(database)[0]}")
    assert "left out of the analyses" in own
    assert "Accuracy is 100% in the first block" in words(own)
    assert "How?<b>By size" in words(own)


def test_every_page_s_first_step_shows_the_observed_responses(database):
    simulated_study(database, 2, procedure={"conditions": TWO_CONDITIONS[:1]})
    whom = {"slug": "demo", "selection": Selection("simulated")}
    results = next(jobs.results(database, **whom)).result["results"]
    first = next(jobs.comparison(database, **whom, person_url="", sliders_url="")).result

    observed = tiles(results, "dimensional-observed")
    assert (len(observed), all(observed.values()), "-gcm" in results) == (16, True, False)
    for part in ("models", "individuals"):
        assert tiles(first[part], f"dimensional-{part}-observed") == observed


def test_an_export_read_back_by_fit_gives_the_pages_numbers(database, researcher, tmp_path):
    measured = {str(n + 1): [1.3 ** (n // 4), 0.7 * (n % 4) + n / 50] for n in range(16)}
    procedure = {"conditions": TWO_CONDITIONS}
    simulated_study(database, 18, procedure=procedure, analysis={"coordinates": measured})
    folder, file = database.settings.data_dir, tmp_path / "trials.csv"
    run_command(folder, "export", "demo", "--kind", "simulated", "--output", file)

    def fits(*options):
        return json.loads(run_command(folder, "fit", file, "--json", *options).stdout)["fits"]

    results = settled(researcher, f"{DEMO}/results?kind=simulated")
    assert "mixes attention" not in results
    pooled = fits()
    assert len(pooled) == 2
    for fit in pooled:
        for row in table(results, f"{fit['condition']}-parameters")[:5]:
            name = row["parameter"]
            if name in fit["undetermined"]:
                assert row["estimate"] == "undetermined"
            else:
                shown = [float(row[column]) for column in ("estimate", "low", "high")]
                assert shown == pytest.approx([fit["parameters"][name], *fit["intervals"][name]])

    individuals = settled(researcher, f"{DEMO}/individuals?kind=simulated")
    assert "How the conditions differ" in individuals
    assert len(table(settled(researcher, f"{DEMO}/models?kind=simulated"), "alcove")) == 2
    rows = table(individuals, "dimensional-individuals") + table(
        individuals, "diagonal-individuals"
    )
    biases = {fit["participant"]: fit["parameters"]["b_1"] for fit in fits("--by", "participant")}
    assert {row["participant"]: float(row["b_1"]) for row in rows} == pytest.approx(biases)

    own = settled(researcher, re.search(r'<th scope="row"><a href="([^"?]+)', individuals)[1])
    assert f"{float(rows[0]['b_1']):.2f} ({float(rows[0]['b_1 low']):.2f}–" in words(own)
    assert "ALCOVE" in own


def test_the_sliders_draw_the_gcm_of_the_values_asked_for(database, researcher):
    simulated_study(database, 2, procedure={"conditions": TWO_CONDITIONS[:1]})
    results = settled(researcher, f"{DEMO}/results?kind=simulated")
    url = f"{DEMO}/sliders?kind=simulated&condition=dimensional"

    at_best = researcher.get(url).text
    assert tiles(at_best, "dimensional-what-if") == tiles(results, "dimensional-gcm")
    # From size 2, category 1 lies at 0 and 1 and category 2 at 1 and 2:
    # 0.2 (1 + 1/e) / (0.2 (1 + 1/e) + 0.8 (1/e + 1/e^4)) = 0.470
    moved = researcher.get(f"{url}&log_c=0&w_size=1&b_1=0.2").text
    assert tiles(moved, "dimensional-what-if")["5"] == ".47"
    for bad in ("log_c=x", "w_size=nan"):
        assert researcher.get(f"{url}&{bad}").status_code == 422
    for extreme in ("log_c=-1e99", "b_1=0", "b_1=2&w_size=-1&log_c=1e99"):
        assert researcher.get(f"{url}&{extreme}").status_code == 200
