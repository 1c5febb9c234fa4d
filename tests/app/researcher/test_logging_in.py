import re

import pytest
from click.testing import CliRunner
from flask import url_for

from app.cli import cli
from app.researcher import login
from app.researcher.password import is_password, setup_token
from app.settings import Settings
from app.startup import open_database
from app.storage.tables import SettingRow
from app.web.factory import create_app
from tests.databases import rows
from tests.people import PASSWORD, Participant, csrf_token

OPEN_TO_ALL = {
    "/",
    "/health",
    "/static/x",
    "/xxxxx",
    "/admin/login",
    "/admin/logout",
    "/admin/setup/x",
    "/s/semicircles",
    *(f"/s/semicircles/run{end}" for end in ("", "/responses", "/end", "/resume", "/fate")),
}


def every_request(app):
    for rule in app.url_map.iter_rules():
        values = dict.fromkeys(rule.arguments, "x") | {"slug": "semicircles", "code": "xxxxx"}
        values |= dict.fromkeys(re.findall(r"<int:(\w+)>", rule.rule), 1)
        values |= {
            name: first for first, name in re.findall(r"<any\(\W*(\w+).*?:(\w+)>", rule.rule)
        }
        with app.test_request_context():
            path = url_for(rule.endpoint, **{name: values[name] for name in rule.arguments})
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, path


def try_password(client, password, path="/admin/login", **request):
    form = {"password": password, "csrf_token": csrf_token(client.get(path, **request))}
    return client.post(path, data=form, **request)


def is_logged_in(client):
    return client.get("/admin/").status_code == 200


def test_no_researcher_route_answers_without_a_login(app, client):
    token = {"X-CSRFToken": csrf_token(client.get("/admin/login"))}
    guarded = [(method, path) for method, path in every_request(app) if path not in OPEN_TO_ALL]
    assert len(guarded) > 20
    for method, path in guarded:
        reply = client.open(path, method=method, headers=token)
        assert (reply.status_code, reply.location.split("?")[0]) == (302, "/admin/login"), path


def test_no_researcher_form_is_taken_without_its_token(app, researcher):
    del researcher.environ_base["HTTP_X_CSRFTOKEN"]
    for method, path in every_request(app):
        if method != "GET" and not path.startswith("/s/"):
            reply = researcher.open(path, method=method)
            assert (reply.status_code, "CSRF" in reply.text) == (400, True), path


def test_guessing_is_stopped_for_that_address_and_for_logins_only(app, client, researcher):
    statuses = [try_password(client, f"guess {number}").status_code for number in range(6)]
    assert statuses == [401] * 5 + [429]
    assert 0 < int(try_password(client, PASSWORD).headers["Retry-After"]) <= 60
    assert Participant(client).consent().finish().run["outcome"] == "completed"
    assert is_logged_in(researcher)
    elsewhere = {"environ_base": {"REMOTE_ADDR": "127.0.0.2"}}
    assert try_password(app.test_client(), PASSWORD, **elsewhere).status_code == 302


@pytest.mark.parametrize("address", ["http://localhost", "https://localhost/lab"])
def test_the_cookie_is_as_strict_as_the_address_allows(client, address):
    reply = try_password(client, PASSWORD, base_url=address, headers={"Referer": address})
    flags = set(reply.headers["Set-Cookie"].split("; ")[1:])
    strict = {"Secure", "Path=/lab"} if address.startswith("https") else {"Path=/"}
    assert (reply.status_code, flags) == (302, {"HttpOnly", "SameSite=Lax"} | strict)


@pytest.mark.parametrize("wanted", ["//elsewhere.example/admin/", "https://elsewhere.example"])
def test_logging_in_never_leads_to_another_site(client, wanted):
    assert try_password(client, PASSWORD, f"/admin/login?next={wanted}").location == "/admin/"


def test_a_copied_cookie_ends_at_logout(client, researcher):
    client.set_cookie("categorylab", researcher.get_cookie("categorylab").value)
    assert is_logged_in(client)
    researcher.post("/admin/logout")
    assert not is_logged_in(client)


def test_a_login_expires(researcher, monkeypatch):
    monkeypatch.setattr(login, "LOGIN_LASTS", login.LOGIN_LASTS * 0)
    assert not is_logged_in(researcher)


def test_the_command_sets_a_hashed_password_and_logs_everyone_out(database, researcher):
    def choose(password):
        folder = {"CATEGORYLAB_DATA_DIR": str(database.settings.data_dir)}
        unset = {"CATEGORYLAB_ADMIN_PASSWORD": None}
        return CliRunner().invoke(cli, ["password"], f"{password}\n" * 2, env=folder | unset)

    assert "at least 8 characters" in choose("short").stderr
    assert is_logged_in(researcher)
    assert choose("battery staple").exit_code == 0
    assert not is_logged_in(researcher)
    assert is_password(database, "battery staple")
    assert not any("battery" in row.value for row in rows(database, SettingRow))


def test_the_first_password_takes_the_printed_link_and_only_once(tmp_path):
    database = open_database(Settings(tmp_path))
    client, link = create_app(database).test_client(), f"/admin/setup/{setup_token(database)}"
    assert client.get("/admin/setup/guess").status_code == 401
    form = {"csrf_token": csrf_token(client.get(link))}
    assert client.post("/admin/login", data=form | {"password": ""}).status_code == 401
    for password in ("the first one", "a second one"):
        client.post(link, data=form | {"password": password})
    assert (is_logged_in(client), is_password(database, "the first one")) == (True, True)
    database.close()
