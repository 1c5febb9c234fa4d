import io
import re
from dataclasses import replace

import pytest
from sqlalchemy.exc import IntegrityError

from app.participant import views
from app.settings import ROOT
from app.storage.tables import ParticipantRow, RecruiterIdRow, TrialRow
from app.web import rates, sizes
from tests.databases import count
from tests.people import Participant, add_study

CHROMIUM = "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8"


@pytest.mark.parametrize("announced", [True, False])
def test_an_oversize_request_is_refused_and_never_cut_short(client, database, announced):
    person = Participant(client).consent()
    message = b'{"responses": [{"trial": 1, "entered": "KeyF"}]}' + b" " * 4_000_000
    chunked = {
        "CONTENT_LENGTH": "",
        "HTTP_TRANSFER_ENCODING": "chunked",
        "wsgi.input_terminated": 1,
    }
    reply = client.post(
        person.url + "/responses",
        data=message,
        headers=person.headers,
        environ_overrides={} if announced else chunked,
    )
    assert (reply.status_code, count(database, TrialRow)) == (413, 0)
    assert "limit" in reply.json["error"]["message"]


def test_an_upload_view_has_its_own_limit(researcher, monkeypatch):
    monkeypatch.setattr(sizes, "MEGABYTE", 1000)

    def upload(megabytes):
        files = {"files": (io.BytesIO(b" " * megabytes * 1000), "large.json")}
        return researcher.post("/admin/studies/semicircles/rescue", data=files)

    assert "large.json" in upload(40).text
    assert "larger than the limit of 50 MB" in upload(51).text


def test_past_the_rate_newcomers_wait_but_those_taking_part_do_not(client, database, monkeypatch):
    low = replace(rates.NEW_PARTICIPANTS, limits=("2 per minute",))
    monkeypatch.setattr(views, "NEW_PARTICIPANTS", low)
    people = [Participant(client).consent() for _ in range(2)]
    refused = Participant(client).post("")
    assert (refused.status_code, count(database, ParticipantRow)) == (429, 2)
    assert "the limit is 2 per minute" in refused.json["error"]["message"]
    assert people[0].finish().reload().json["outcome"] == "completed"


def test_codes_cannot_be_guessed_quickly(client, monkeypatch):
    monkeypatch.setattr(
        views, "CODE_GUESSES", replace(rates.CODE_GUESSES, limits=("3 per minute",))
    )
    statuses = [Participant(client).post("/resume", code="BCDF").status_code for _ in range(4)]
    assert statuses == [404, 404, 404, 429]


@pytest.mark.parametrize("path", ["/s/semicircles", "/admin/login", "/s/none", "/nothing/here"])
def test_every_page_forbids_foreign_and_inline_script(client, path):
    reply = client.get(path, headers={"Accept": CHROMIUM})
    policy = dict(
        part.split(" ", 1) for part in reply.headers["Content-Security-Policy"].split("; ")
    )
    assert (policy.get("script-src", policy["default-src"]), reply.mimetype) == (
        "'self'",
        "text/html",
    )
    assert reply.headers["Cache-Control"] == "no-store"


def test_a_recruiter_id_reaches_no_referrer_and_no_error_message(client, database):
    add_study(
        database, "paid", recruitment={"recruiter": {"service": "prolific", "completed": "C"}}
    )
    assert client.get("/s/paid?PROLIFIC_PID=SECRET1").headers["Referrer-Policy"] == "no-referrer"
    with pytest.raises(IntegrityError) as raised, database.write() as session:
        session.add(RecruiterIdRow(participant_id=9, study_id=9, recruiter_id="SECRET1"))
    assert "SECRET1" not in str(raised.value)


def test_the_manual_names_every_setting_and_rate():
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    settings = re.findall(r"CATEGORYLAB_\w+", (ROOT / "app/settings.py").read_text())
    limits = [
        x for rate in vars(rates).values() if isinstance(rate, rates.Rate) for x in rate.limits
    ]
    assert [fact for fact in settings + limits if fact not in manual.replace(",", "")] == []
