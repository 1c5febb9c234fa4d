import re

import pytest

from app.recruit import addresses
from tests.people import Participant, add_study, welcome

RECRUIT = "/admin/studies/semicircles/recruit"


def short_link(page):
    return re.search(r'id="short-link">([^<]+)', page.text)[1]


def test_the_short_link_leads_to_the_study_in_any_letter_case(researcher, client):
    page = researcher.get(RECRUIT)
    assert "works only on this computer" in page.text
    assert client.get(short_link(page).upper().replace("HTTP", "http")).location == "/s/semicircles"
    assert client.get("/aaaaa").json["error"]["code"] == "no_study"


def test_a_server_open_to_the_room_hands_out_its_network_address(researcher, monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    listening = {"SERVER_NAME": "0.0.0.0", "SERVER_PORT": "8000"}
    for query, host in (
        ("", "192.0.2.7"),
        ("?host=192.0.2.8", "192.0.2.8"),
        ("?host=x", "192.0.2.7"),
    ):
        page = researcher.get(RECRUIT + query, environ_overrides=listening)
        assert short_link(page).startswith(f"http://{host}:8000/")
        assert "works only on this computer" not in page.text


def test_a_recruiters_link_warns_of_plain_http_and_the_default_consent(researcher, database):
    recruitment = {"recruiter": {"service": "prolific", "completed": "C0DE"}}
    add_study(database, "hasty", recruitment=recruitment)
    add_study(database, "ready", recruitment=recruitment, texts={"consent": "Ask Dr. Lee."})
    room = {"SERVER_NAME": "192.0.2.7", "SERVER_PORT": "8000"}
    hasty = researcher.get("/admin/studies/hasty/recruit", environ_overrides=room).text
    ready = researcher.get("/admin/studies/ready/recruit", base_url="https://localhost").text
    for warning in ("has no HTTPS", "still the default"):
        assert (warning in hasty, warning in ready) == (True, False)


@pytest.mark.parametrize("status", ["paused", "closed"])
def test_a_study_that_is_not_open_takes_nobody_new_but_lets_people_finish(
    researcher, client, status
):
    under_way = Participant(client).consent()
    researcher.post(f"{RECRUIT}/status", data={"status": status})
    assert welcome(client.get("/s/semicircles"))["obstacle"] == status
    assert Participant(client).post("").json["error"]["code"] == status
    assert under_way.finish().run["outcome"] == "completed"
    assert Participant(researcher).consent().run["kind"] == "pilot"


def test_the_target_stops_recruitment_until_an_exclusion_frees_a_place(researcher, client):
    researcher.post(f"{RECRUIT}/target", data={"target": "2"})
    first = Participant(client).consent().finish()
    Participant(client).consent()
    assert Participant(client).post("").json["error"]["code"] == "full"
    researcher.post(
        "/admin/studies/semicircles/participants/exclude",
        data={"participant": first.run["participant"], "reason": "took part before"},
    )
    assert Participant(client).post("").status_code == 200
