"""People using the application through Flask's test client."""

import json
import re
import secrets

from app.design.design import Design
from app.design.presets import preset
from app.studies.changes import create_study

PASSWORD = "correct horse"


def csrf_token(page):
    return re.search(r'name="csrf_token" value="([^"]+)"', page.text)[1]


def welcome(page):
    """What the participant's page tells its script."""
    return json.loads(
        re.search(r'<script [^>]*id="welcome"[^>]*>(.*?)</script>', page.text, re.S)[1]
    )


def log_in(app):
    client = app.test_client()
    client.environ_base["HTTP_X_CSRFTOKEN"] = csrf_token(client.get("/admin/login"))
    assert client.post("/admin/login", data={"password": PASSWORD}).status_code == 302
    return client


def changed(document, changes):
    """A copy of nested dictionaries with some entries replaced."""
    return document | {
        name: changed(document[name], value)
        if isinstance(value, dict) and isinstance(document.get(name), dict)
        else value
        for name, value in changes.items()
    }


def add_study(database, slug, base="semicircles", status="open", **changes):
    """A preset with some settings changed, such as procedure={"training": {"blocks": 1}}."""
    design = Design.model_validate(changed(preset(base).model_dump(), changes))
    with database.write() as session:
        return create_study(session, slug, design, status)


class Participant:
    """Does what the participant's browser does."""

    def __init__(self, client, slug="semicircles"):
        self.client = client
        self.url = f"/s/{slug}/run"
        self.headers = {"Authorization": f"Bearer {secrets.token_hex(32)}"}

    def post(self, path, **message):
        return self.client.post(self.url + path, json=message, headers=self.headers)

    def consent(self, **message):
        reply = self.post("", **message)
        assert reply.status_code == 200, reply.text
        self.run = reply.json
        return self

    def reload(self):
        return self.client.get(self.url, headers=self.headers)

    def withdraw(self):
        return self.client.delete(self.url, headers=self.headers)

    def responses(self, press=None, **timing):
        """Every trial of a learning task, by default answered with the right key or the first."""
        script = self.run["script"]
        press = press or (lambda stimulus: stimulus["answer"] or script["choices"][0]["key"])
        return [
            {"trial": number, "entered": press(script["stimuli"][name]), "rt_ms": 800} | timing
            for block in self.run["blocks"]
            for number, name in enumerate(block["stimuli"], block["first"])
        ]

    def finish(self, press=None, events=(), **timing):
        saved = self.post("/responses", responses=self.responses(press, **timing), events=events)
        assert saved.status_code == 200, saved.text
        ended = self.post("/end")
        assert ended.status_code == 200, ended.text
        self.run = ended.json
        return self
