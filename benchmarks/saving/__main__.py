"""All servers run at once on loopback, each on SQLite, and take turns at a share of the trials."""

import asyncio
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import click

from benchmarks.markdown import print_table
from benchmarks.saving.with_categorylab import Categorylab, CategorylabInTens
from benchmarks.saving.with_otree import Otree
from benchmarks.saving.with_psiturk import Psiturk, PsiturkInTens

CONTENDERS = (Categorylab, Psiturk, Otree, CategorylabInTens, PsiturkInTens)
TRIALS_A_TURN = 30
HEADER = ["Server", "Trials stored", "Requests repeated", "Trials a second"]
HEADER += ["Times the faster peer", "Server CPU a trial"]


async def answer(contender, participant, trials):
    for start in range(0, len(trials), contender.batch):
        await contender.save(participant, trials[start : start + contender.batch])


def cpu_seconds(contender):
    return sum(sum(process.cpu_times()[:2]) for process in contender.server.processes())


async def compare(kinds, participants, trials):
    seconds, cpu = Counter(), Counter()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as web:
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
            contenders = [kind(Path(scratch) / kind.__name__, web) for kind in kinds]
            for contender in contenders:
                contender.server = servers.enter_context(contender.prepare(trials))
                await contender.enroll(participants)
            for first in range(1, trials + 1, TRIALS_A_TURN):
                turn = range(first, min(first + TRIALS_A_TURN, trials + 1))
                for contender in contenders:
                    cpu[contender] -= cpu_seconds(contender)
                    seconds[contender] -= time.perf_counter()
                    await asyncio.gather(*(answer(contender, n, turn) for n in range(participants)))
                    seconds[contender] += time.perf_counter()
                    cpu[contender] += cpu_seconds(contender)
                    await contender.rest()
            figures = rows(contenders, seconds, cpu, participants * trials)
            print_table(f"{participants} participants at full speed.", HEADER, figures)


def rows(contenders, seconds, cpu, sent):
    rates = {contender: contender.count() / seconds[contender] for contender in contenders}
    for contender, rate in rates.items():
        peers = [
            other_rate
            for other, other_rate in rates.items()
            if other.batch == contender.batch and not isinstance(other, Categorylab)
        ]
        yield [
            contender.name,
            f"{contender.count():,} of {sent:,}",
            contender.repeated,
            f"{rate:,.0f}",
            f"{rate / max(peers):.1f}" if peers else "",
            f"{cpu[contender] / sent * 1000:.2f} ms",
        ]


@click.command()
@click.option("--participants", default=50)
@click.option("--trials", default=300)
@click.option("--alone", is_flag=True, help="Leave the peers out.")
def main(participants, trials, alone):
    kinds = [kind for kind in CONTENDERS if issubclass(kind, Categorylab) or not alone]
    asyncio.run(compare(kinds, participants, trials))


main()
