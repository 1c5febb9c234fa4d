"""A lecture hall: all consent within 5 seconds and answer once a second, watched or not.

The researcher keeps the results and the participant list open on the unfinished runs, so that the
models are refitted without pause, and downloads the trials again and again.
"""

import multiprocessing
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import cycle

import click
from sqlalchemy import select

from app.simulation.adding import add_simulated
from app.simulation.rehearsal import rehearse
from app.storage.database import Database
from app.storage.tables import ResultRow, TrialRow
from benchmarks.lab import scratch_lab
from benchmarks.markdown import print_table
from tests.databases import count
from tests.people import PASSWORD, add_study
from tests.rehearsals import spread
from tests.server import Researcher

EARLIER_PARTICIPANTS = 400
TRIALS = 32
PAGE = "/admin/studies/hall/{}?kind=simulated&unfinished=1"


def watch(url, settings, stop):
    """Asks as often as the pages do while a fit runs. Returns the numbers of fits and exports."""
    researcher, database, fits = Researcher(url), Database(settings), set()
    researcher.headers["X-Live"] = "1"

    def export():
        done = 0
        while not stop.is_set():
            researcher.download(PAGE.format("data/trials"))
            done += 1
        return done

    with ThreadPoolExecutor(1) as thread:
        exports, pages = thread.submit(export), cycle([*["results"] * 8, "participants"])
        while not stop.wait(0.25):
            assert researcher.get(PAGE.format(next(pages))).status == 200
            with database.read() as session:
                fits.update(session.scalars(select(ResultRow.ticket)))
    return len(fits), exports.result()


def lecture(participants, watched):
    context = multiprocessing.get_context("spawn")
    with (
        scratch_lab() as (database, server),
        context.Manager() as shared,
        ProcessPoolExecutor(1, context) as elsewhere,
    ):
        blocks = {"training": {"blocks": 1}, "test": {"blocks": 1, "repeats": 1}}
        study = add_study(database, "hall", procedure=blocks)
        list(add_simulated(database, study, EARLIER_PARTICIPANTS, seed=1))
        stop = shared.Event()
        with server:
            watching = watched and elsewhere.submit(watch, server.url, database.settings, stop)
            time.sleep(3 if watched else 0)
            try:
                rehearsal = rehearse(server.url, "hall", PASSWORD, participants, seed=2, pace=1)
            finally:
                stop.set()
            work = watching.result() if watching else (0, 0)
        stored = count(database, TrialRow) - EARLIER_PARTICIPANTS * TRIALS
        return rehearsal, stored, work


def percentile_99(seconds):
    return statistics.quantiles(seconds, n=100)[-1] * 1000


def rows(participants, rounds):
    every, later = defaultdict(list), defaultdict(list)
    for watched in (False, True) * rounds:
        rehearsal, stored, work = lecture(participants, watched)
        times = rehearsal.save_seconds
        every[watched] += times
        later[watched] += (settled := times[rehearsal.saves_during_arrival :])
        waits = statistics.median(times) * 1000, percentile_99(times), percentile_99(settled)
        yield [
            "at work" if watched else "away",
            *work,
            f"{stored:,} of {participants * TRIALS:,}",
            rehearsal.retries,
            spread(rehearsal.conditions.values()),
            *(f"{wait:.1f} ms" for wait in waits),
        ]
    ratios = (percentile_99(part[True]) / percentile_99(part[False]) for part in (every, later))
    yield ["at work ÷ away", *[""] * 6, *(f"{ratio:.2f}" for ratio in ratios)]


@click.command()
@click.option("--participants", default=500)
@click.option("--rounds", default=2)
def main(participants, rounds):
    header = ["Researcher", "Fits", "Exports", "Trials stored", "Errors", "Imbalance"]
    header += ["Median save", "99th percentile", "The same, once all have arrived"]
    print_table(f"A lecture hall of {participants}.", header, rows(participants, rounds))


if __name__ == "__main__":
    main()
