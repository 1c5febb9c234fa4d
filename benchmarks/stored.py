"""A study with millions of trials, beside an empty one and one a tenth of its size.

The stored participants are copies of 100 simulated ones.
"""

import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager, suppress

import click
import psutil
from sqlalchemy import insert, literal, select

from app.simulation.adding import add_simulated
from app.simulation.rehearsal import rehearse
from app.storage.backups import back_up, backup_path
from app.storage.engines import DATABASE_FILE
from app.storage.tables import ParticipantRow, PlanRow, TrialRow
from app.studies.study import find_study
from benchmarks.lab import scratch_lab
from tests.databases import count
from tests.people import PASSWORD
from tests.server import Researcher

ORIGINALS, TRIALS_EACH = 100, 192
PAGE = "/admin/studies/semicircles/{}?kind=simulated"


def fill(database, trials):
    with database.read() as session:
        study = find_study(session, "semicircles")
    list(add_simulated(database, study, min(ORIGINALS, trials), seed=1))
    for offset in range(ORIGINALS, trials // TRIALS_EACH, ORIGINALS):
        with database.transaction() as connection:
            for row, key in (
                (ParticipantRow, "id"),
                (PlanRow, "participant_id"),
                (TrialRow, "participant_id"),
            ):
                columns = dict(row.__table__.c)
                copies = columns | {key: columns[key] + offset}
                copies |= {
                    n: columns[n] + literal(f"-{offset}")
                    for n in {"label", "code"} & columns.keys()
                }
                originals = select(*copies.values()).where(columns[key] <= ORIGINALS)
                connection.execute(insert(row).from_select(list(copies), originals))


@contextmanager
def timed(server, figures, name):
    """Also notes the most memory that the web process, and any one worker, held meanwhile."""
    web, peaks, done = server.web_process(), Counter(), threading.Event()

    def sample():
        while not done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                for process in (web, *web.children()):
                    peaks[process == web] = max(peaks[process == web], process.memory_info().rss)

    sampler, started = threading.Thread(target=sample, daemon=True), time.perf_counter()
    sampler.start()
    yield
    seconds = time.perf_counter() - started
    done.set()
    sampler.join()
    figures[f"{name}: time; web process, worker"].append(
        f"{seconds:.1f} s; {peaks[True] / 1e6:.0f} MB, {peaks[False] / 1e6:.0f} MB"
    )


def measure_researcher(database, server, figures):
    researcher = Researcher(server.url)
    with timed(server, figures, "Export"):
        assert researcher.download(PAGE.format("data/trials")) == count(database, TrialRow) + 1
    with timed(server, figures, "Results page, until fitted"):
        while b"data-busy" in (page := researcher.get(PAGE.format("results")).data):
            time.sleep(0.25)
        assert b"notice problem" not in page
    started = time.perf_counter()
    back_up(database, backup_path(database, "backup"))
    figures["Backup"].append(f"{time.perf_counter() - started:.1f} s")


@click.command()
@click.option("--trials", default=2_000_000)
def main(trials):
    figures, saved, seconds = defaultdict(list), Counter(), Counter()
    with ExitStack() as stack:
        labs = []
        for size in (0, trials // 10, trials):
            database, server = stack.enter_context(scratch_lab())
            fill(database, size)
            labs.append((database, stack.enter_context(server)))
            figures["Trials stored at the start"].append(f"{count(database, TrialRow):,}")
            megabytes = (database.settings.data_dir / DATABASE_FILE).stat().st_size / 1e6
            figures["Database"].append(f"{megabytes:,.0f} MB")
        for seed in range(2):
            for _, server in labs:
                rehearsal = rehearse(server.url, "semicircles", PASSWORD, 50, seed)
                saved[server] += rehearsal.trials
                seconds[server] += rehearsal.seconds
        for database, server in labs:
            figures["Trials saved a second"].append(f"{saved[server] / seconds[server]:,.0f}")
            measure_researcher(database, server, figures)
    for number, (name, values) in enumerate(figures.items()):
        print(f"| {name} | {' | '.join(values)} |" + ("" if number else "\n|---|--:|--:|--:|"))


if __name__ == "__main__":
    main()
