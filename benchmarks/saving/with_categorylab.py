"""Our server, as `serve` starts it: validation on and `synchronous=FULL`."""

import json
import secrets
from contextlib import closing

from app.settings import Settings
from app.startup import open_database
from benchmarks.saving.contender import Contender, response
from tests.people import add_study
from tests.server import Server


class Categorylab(Contender):
    name = "categorylab"

    def prepare(self, trials):
        with closing(open_database(Settings(self.folder / "data"))) as database:
            add_study(database, "long", procedure={"training": {"blocks": trials // 16 + 1}})
        return Server(self.folder / "data")

    async def enroll(self, participants):
        self.headers = [
            {"Authorization": f"Bearer {secrets.token_hex(32)}"} for _ in range(participants)
        ]
        for headers in self.headers:
            await self.request("POST", "/s/long/run", data="{}", headers=headers)

    async def save(self, participant, trials):
        message = json.dumps({"responses": [response(trial) for trial in trials]})
        headers = self.headers[participant]
        await self.request("POST", "/s/long/run/responses", data=message, headers=headers)

    def count(self):
        return self.query("data/categorylab.sqlite3", "SELECT count(*) FROM trials")


class CategorylabInTens(Categorylab):
    name = "categorylab, 10 trials a request"
    batch = 10
