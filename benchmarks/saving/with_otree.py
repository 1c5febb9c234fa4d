"""oTree, with a live method that adds one row per trial over a WebSocket."""

import json

from benchmarks.saving.contender import Contender, bare_environment, install, response
from tests.server import Server

SETTINGS = """
SESSION_CONFIGS = [dict(name="task", app_sequence=["task"], num_demo_participants=1)]
SESSION_CONFIG_DEFAULTS = dict(real_world_currency_per_point=1, participation_fee=0)
LANGUAGE_CODE = "en"
REAL_WORLD_CURRENCY_CODE = "USD"
USE_POINTS = True
ADMIN_USERNAME = "admin"
ADMIN_PASSWORD = SECRET_KEY = "benchmark"
"""

APP = """
from otree.api import *

class C(BaseConstants):
    NAME_IN_URL = "task"
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = 1

class Subsession(BaseSubsession): pass
class Group(BaseGroup): pass
class Player(BasePlayer): pass

class Trial(ExtraModel):
    player = models.Link(Player)
    trial = models.IntegerField()
    entered = models.StringField()
    rt_ms = models.FloatField()
    onset_ms = models.FloatField()
    shown_ms = models.FloatField()
    input = models.StringField()
    interrupted = models.BooleanField()
    pixel_ratio = models.FloatField()

def creating_session(subsession):
    # Each message makes oTree look up the sender's whole group, so groups of one are its best case.
    subsession.set_group_matrix([[player] for player in subsession.get_players()])

class Task(Page):
    @staticmethod
    def live_method(player, data):
        Trial.create(player=player, **data)
        return {player.id_in_group: data["trial"]}

page_sequence = [Task]
"""


class Otree(Contender):
    name = "oTree 6.0.15"

    def prepare(self, trials):
        programs = install("otree-6.0.15", "otree==6.0.15")
        server = Server(self.folder / "data", ready_at="/api/otree_version")
        server.command = [programs / "otree", "prodserver", f"127.0.0.1:{server.port}"]
        server.environment = bare_environment(programs, self.folder, OTREE_PRODUCTION="1")
        for folder in ("task", "_static"):
            (self.folder / folder).mkdir()
        (self.folder / "settings.py").write_text(SETTINGS)
        (self.folder / "task" / "__init__.py").write_text(APP)
        (self.folder / "task" / "Task.html").write_text("{{ block content }}{{ endblock }}")
        return server

    async def enroll(self, participants):
        wanted = {"session_config_name": "task", "num_participants": participants}
        code = json.loads(await self.request("POST", "/api/sessions", json=wanted))["code"]
        session = json.loads(await self.request("POST", f"/api/get_session/{code}", json={}))
        self.addresses, self.sockets = [], {}
        for participant in session["participants"]:
            await self.request("GET", f"/InitializeParticipant/{participant['code']}")
            self.addresses.append(
                f"{self.server.url}/live?participant_code={participant['code']}"
                f"&session_code={code}&page_name=Task&page_index=1"
            )

    async def save(self, participant, trials):
        if participant not in self.sockets:
            self.sockets[participant] = await self.web.ws_connect(self.addresses[participant])
        await self.sockets[participant].send_json(response(trials[0]))
        reply = await self.sockets[participant].receive_json()
        assert reply["live_method_payload"] == trials[0], reply

    async def rest(self):
        """It closes a connection that leaves its pings unanswered while the others have a turn."""
        while self.sockets:
            await self.sockets.popitem()[1].close()

    def count(self):
        return self.query("db.sqlite3", "SELECT count(*) FROM task_trial")
