"""A study with millions of trials, beside an empty one and one a tenth of its size.

The stored participants are copies of 100 simulated ones.
"""

import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager

import click

from app.simulation.rehearsal import rehearse
from app.storage.backups import back_up, backup_path
from app.storage.engines import DATABASE_FILE
from app.storage.tables import TrialRow
from benchmarks.lab import grow, scratch_lab
from benchmarks.markdown import print_table
from benchmarks.meter import Meter
from tests.databases import count
from tests.people import PASSWORD
from tests.server import Researcher

TRIALS_EACH = 192
PAGE = "/admin/studies/semicircles/{}?kind=simulated"


@contextmanager
def timed(server, figures, name):
    with Meter(server.web_process().pid) as meter:
        yield
    figures[f"{name}: time; web process, worker"].append(
        f"{meter.seconds:.1f} s; {meter.own_megabytes:.0f} MB, {meter.child_megabytes:.0f} MB"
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
            grow(database, size // TRIALS_EACH)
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
    header, *rows = ([name, *values] for name, values in figures.items())
    print_table("Studies of three sizes.", header, rows)


if __name__ == "__main__":
    main()
