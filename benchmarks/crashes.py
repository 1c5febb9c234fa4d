"""`kill -9` at random moments, while participants start, answer and finish at full speed.

They never resend a trial that was acknowledged. Afterward every run must be finished and hold
exactly what was pressed, and the database must pass SQLite's integrity check.
"""

import time
from random import Random

import click
from sqlalchemy import text

from app.storage.tables import TrialRow
from benchmarks.lab import scratch_lab
from benchmarks.markdown import print_table
from tests.databases import count
from tests.people import add_study
from tests.rehearsals import has_ended, rehearsing, until

PARTICIPANTS_A_KILL = 25


@click.command()
@click.option("--kills", default=50)
def main(kills):
    random, participants, done = Random(0), kills * PARTICIPANTS_A_KILL, 0
    with scratch_lab() as (database, server), server:
        add_study(database, "brief", procedure={"training": {"blocks": 2}, "test": {"blocks": 1}})
        with rehearsing(database, [server.url], "brief", participants) as (rehearsal,):
            while done < kills:
                before = count(database, TrialRow)
                until(lambda before=before: count(database, TrialRow) > before or rehearsal.done())
                time.sleep(random.uniform(0, 0.6))
                if rehearsal.done():
                    break
                family = server.processes()
                if random.random() < 0.5:
                    server.kill()
                else:  # the parent alone, as someone at a terminal would
                    server.process.kill()
                    server.process.wait()
                until(lambda family=family: all(map(has_ended, family)))
                done += 1
                server.start()
        with database.read() as session:
            integrity = session.scalar(text("PRAGMA integrity_check"))
        result = rehearsal.result()
        figures = {
            "Kills": done,
            "Finished": f"{len(result.truth):,} of {participants:,}",
            "Trials acknowledged": f"{result.trials:,}",
            "Trials stored": f"{count(database, TrialRow):,}",
            "Requests repeated": f"{result.retries:,}",
            "Integrity": integrity,
        }
    print_table("A server that is killed at random.", [*figures], [figures.values()], labels=0)


if __name__ == "__main__":
    main()
