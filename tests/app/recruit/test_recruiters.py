import csv
import html
import io
import re

import pytest

from tests.people import Participant, add_study, welcome

RECRUIT = "/admin/studies/semicircles/recruit"
PROLIFIC_EXIT = "https://app.prolific.com/submissions/complete?cc="
SONA = (
    "https://school.sona-systems.com/webstudy_credit.aspx"
    "?experiment_id=12&credit_token=SECRETTOKEN&survey_code=XXXX"
)
PID = "5f3c9a7be1d2c40012ab34cd"


def shown(page, element):
    return html.unescape(re.search(rf'id="{element}">([^<]+)', page.text)[1])


@pytest.fixture
def prolific(researcher):
    form = {"service": "prolific", "completed": f" {PROLIFIC_EXIT}DONE1 ", "no_consent": "NO2"}
    return researcher.post(f"{RECRUIT}/recruiter", data=form, follow_redirects=True)


@pytest.fixture
def sona(researcher):
    form = {"service": "sona", "credit_url": SONA}
    return researcher.post(f"{RECRUIT}/recruiter", data=form, follow_redirects=True)


def test_pasting_from_prolific_gives_the_link_to_paste_back(prolific, client):
    link = shown(prolific, "entry-link")
    assert link == (
        "http://localhost/s/semicircles?PROLIFIC_PID={{%PROLIFIC_PID%}}"
        "&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
    )
    filled = client.get(link.replace("{{%PROLIFIC_PID%}}", PID) + "&unknown=1")
    assert (welcome(filled)["recruiter_id"], welcome(filled)["obstacle"]) == (PID, None)
    assert welcome(filled)["exits"]["no_consent"] == {"url": f"{PROLIFIC_EXIT}NO2", "code": "NO2"}
    assert "DONE1" not in filled.text
    assert welcome(client.get(link))["obstacle"] == "bad_link"


@pytest.mark.parametrize("given", [None, "", "{{%PROLIFIC_PID%}}", "=1+1"])
def test_a_run_needs_a_real_id(prolific, client, given):
    assert Participant(client).post("", recruiter_id=given).json["error"]["code"] == "bad_link"


def test_the_exit_appears_only_once_every_trial_is_stored(prolific, client):
    participant = Participant(client).consent(recruiter_id=PID)
    participant.post("/responses", responses=participant.responses()[:-1])
    assert "DONE1" not in participant.post("/end").text + participant.reload().text
    assert participant.finish().run["exit"] == {"url": f"{PROLIFIC_EXIT}DONE1", "code": "DONE1"}


def test_a_failed_check_has_its_own_exit(client, database):
    codes = {"service": "prolific", "completed": "DONE1", "failed_check": "FAIL3"}
    add_study(database, "strict", check={"attempts": 2}, recruitment={"recruiter": codes})
    participant = Participant(client, "strict").consent(recruiter_id=PID)
    participant.post("/responses", events=[{"name": "check.1", "value": "failed"}])
    assert participant.post("/end", outcome="failed_check").status_code == 422
    participant.post("/responses", events=[{"name": "check.2", "value": "failed"}])
    assert participant.post("/end", outcome="failed_check").json["exit"]["code"] == "FAIL3"
    assert "DONE1" not in participant.post("/end").text


def test_a_sona_code_carries_on_a_run_but_reveals_and_deletes_nothing(sona, client):
    assert shown(sona, "entry-link").endswith("/s/semicircles?survey_code=%SURVEY_CODE%")
    first = Participant(client).consent(recruiter_id="4711")
    answer = {"name": "question.age", "value": "forty-two"}
    first.post("/responses", responses=first.responses()[:5], events=[answer])
    second = Participant(client).consent(recruiter_id="4711")
    assert second.run["blocks"] == first.run["blocks"]
    assert second.run["stored"] == [1, 2, 3, 4, 5]
    assert second.withdraw().status_code == 401
    seen = second.reload().text + client.get("/s/semicircles?survey_code=4711").text
    for private in ("forty-two", first.run["code"], "SECRETTOKEN", '"entered"'):
        assert private not in seen

    second.finish()
    assert second.run["exit"]["url"] == SONA.replace("XXXX", "4711")
    assert not second.run.get("debrief")
    third = Participant(client).post("", recruiter_id="4711")
    assert third.json["error"]["code"] == "already_finished"


def test_a_pilot_gets_no_credit_link(sona, researcher):
    assert Participant(researcher).consent(recruiter_id="4711").finish().run["exit"] is None


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (
            {"service": "sona", "credit_url": "javascript:x?survey_code=XXXX"},
            "starts with https://",
        ),
        ({"service": "prolific", "completed": "two words"}, "paste the code"),
    ],
)
def test_a_bad_paste_is_named_and_kept_in_the_form(researcher, client, form, message):
    reply = researcher.post(f"{RECRUIT}/recruiter", data=form)
    assert reply.status_code == 422
    assert message in reply.text
    assert list(form.values())[1] in reply.text
    assert welcome(client.get("/s/semicircles"))["obstacle"] is None


def test_ids_appear_in_the_credit_list_and_not_beside_the_data(prolific, client, researcher):
    finished = Participant(client).consent(recruiter_id=PID).finish()
    Participant(client).consent(recruiter_id="leftearly")
    assert shown(researcher.get(RECRUIT), "finished") == PID
    rows = list(csv.DictReader(io.StringIO(researcher.get(f"{RECRUIT}/credit.csv").text)))
    assert [(row["recruiter_id"], row["outcome"]) for row in rows] == [
        (PID, "completed"),
        ("leftearly", "unfinished"),
    ]
    assert rows[0]["participant"] == finished.run["participant"]
    assert PID not in researcher.get("/admin/studies/semicircles/participants").text
    projector = researcher.get(f"{RECRUIT}/projector").text
    assert PID not in projector
    assert finished.run["participant"] not in projector
