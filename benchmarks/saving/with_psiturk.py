"""psiTurk, whose page sends all of a participant's data so far with each save.

Its experiment server is started directly, because its shell contacts outside hosts.
"""

import json

from benchmarks.saving.contender import Contender, bare_environment, install, response
from tests.server import Server

CONFIG = """
[Server Parameters]
host = 127.0.0.1
port = {port}
threads = {workers}
"""
WORKERS = "auto"


class Psiturk(Contender):
    name = "psiTurk 3.3.1"

    def prepare(self, trials):
        programs = install(
            "psiturk-3.3.1", "psiturk==3.3.1", "cryptography==38.0.4", "setuptools<80"
        )
        server = Server(self.folder / "data", ready_at="/")
        server.command = [programs / "python", "-m", "psiturk.experiment_server"]
        server.environment = bare_environment(programs, self.folder)
        (self.folder / "config.txt").write_text(CONFIG.format(port=server.port, workers=WORKERS))
        (self.folder / "templates").mkdir()
        for page in ("default", "exp", "thanks-mturksubmit", "closepopup"):
            (self.folder / "templates" / f"{page}.html").write_text(page)
        return server

    async def enroll(self, participants):
        self.recorded = [[] for _ in range(participants)]
        for number in range(participants):
            ids = {"hitId": "h", "assignmentId": f"a{number}", "workerId": f"w{number}"}
            await self.request("GET", "/exp", params=ids | {"mode": "live"})

    async def save(self, participant, trials):
        uid, recorded = f"w{participant}:a{participant}", self.recorded[participant]
        for trial in trials:
            row = {"uniqueid": uid, "current_trial": trial, "dateTime": 1_800_000_000_000}
            recorded.append(json.dumps(row | {"trialdata": response(trial)}))
        # Joined from finished pieces, so that the client's own work does not count against it.
        message = f'{{"currenttrial": {trials[-1]}, "data": [{", ".join(recorded)}]}}'
        headers = {"Content-Type": "application/json"}
        await self.request("PUT", f"/sync/{uid}", data=message, headers=headers)

    def count(self):
        total = "SELECT sum(json_array_length(datastring, '$.data')) FROM assignments"
        return self.query("participants.db", total)


class PsiturkInTens(Psiturk):
    name = "psiTurk 3.3.1, 10 trials a request"
    batch = 10
