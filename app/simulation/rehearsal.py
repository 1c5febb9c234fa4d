"""Simulated participants who take part in a running server's study over HTTP."""

import asyncio
import json
import secrets
import statistics
import time
from array import array
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random

from app.design.design import Design
from app.simulation.adding import Respond, as_the_task_does
from app.simulation.remote import Remote
from app.tasks.messages import Batch
from app.tasks.plan import Plan
from app.web.open_files import allow_many_connections
from models.errors import InputError

AT_FULL_SPEED = 50  # taking part at once; more would only queue
WHEN_PACED = 2000
ARRIVAL_SECONDS = 5.0


@dataclass
class Rehearsal:
    """What happened. Participants are named by their labels."""

    truth: dict[str, Mapping[str, float]] = field(default_factory=dict)
    conditions: dict[str, str] = field(default_factory=dict)
    save_seconds: "array[float]" = field(default_factory=lambda: array("f"))  # one per trial
    saves_during_arrival: int = 0
    seconds: float = 0
    retries: int = 0

    @property
    def trials(self) -> int:
        return len(self.save_seconds)

    @property
    def summary(self) -> str:
        times = sorted(self.save_seconds) or [0]
        return (
            f"The server saved {self.trials:,} trials in {self.seconds:.1f} s "
            f"({self.trials / self.seconds:,.0f} a second). A save took "
            f"{statistics.median(times) * 1000:.1f} ms, and 99% took at most "
            f"{times[int(len(times) * 0.99)] * 1000:.1f} ms. "
            f"Requests that had to be repeated: {self.retries:,}."
        )


def rehearse(
    url: str,
    slug: str,
    password: str,
    participants: int,
    seed: int,
    pace: float = 0,
    on_finish: Callable[[], None] = lambda: None,
    respond: Respond = as_the_task_does,
) -> Rehearsal:
    """Each sends one trial per request. With a `pace`, all arrive within five seconds."""

    async def run() -> Rehearsal:
        remote = Remote(url)
        try:
            await remote.log_in(password)
            document = await remote.ask(
                f"/admin/studies/{slug}/rehearsal/design", as_researcher=True
            )
            design = Design.model_validate_json(document)
            hall = Hall(remote, slug, design, seed, pace, on_finish, respond)
            return await hall.fill(participants)
        finally:
            await remote.close()

    allow_many_connections()
    return asyncio.run(run())


@dataclass
class Hall:
    remote: Remote
    slug: str
    design: Design
    seed: int
    pace: float
    on_finish: Callable[[], None]
    respond: Respond
    rehearsal: Rehearsal = field(default_factory=Rehearsal)

    async def fill(self, participants: int) -> Rehearsal:
        procedure = self.design.procedure
        # A dry run, so that a refusal leaves nobody half done.
        for condition in self.design.open_conditions:
            self.respond(procedure, procedure.plan(condition, 0, Random(0)), Random(0))
        seats = min(participants, WHEN_PACED if self.pace else AT_FULL_SPEED)
        arrival = min(ARRIVAL_SECONDS, ARRIVAL_SECONDS * self.pace)
        queue = iter(range(participants))
        started = time.perf_counter()
        try:
            async with asyncio.TaskGroup() as group:
                for seat in range(seats):
                    group.create_task(self._seat(queue, arrival * seat / seats))
        except* InputError as errors:
            raise errors.exceptions[0] from None
        self.rehearsal.seconds = time.perf_counter() - started
        self.rehearsal.retries = self.remote.retries
        return self.rehearsal

    async def _seat(self, queue: Iterator[int], delay: float) -> None:
        await asyncio.sleep(delay)
        for number in queue:
            await self._take_part(Random(f"{self.seed} {number}"))
            self.on_finish()

    async def _take_part(self, random: Random) -> None:
        ask, record = self.remote.ask, self.rehearsal
        token, study = secrets.token_hex(32), f"/s/{self.slug}"
        await ask(study)
        consent = json.dumps({"kind": "simulated"})
        await ask(f"{study}/run", token, consent, as_researcher=True)
        issued = json.loads(
            await ask(f"/admin/studies/{self.slug}/rehearsal/plan", token, as_researcher=True)
        )
        simulated = self.respond(self.design.procedure, Plan.model_validate(issued["plan"]), random)
        record.conditions[issued["label"]] = issued["condition"]
        record.saves_during_arrival = record.trials
        if events := simulated.batch.events:
            await ask(f"{study}/run/responses", token, Batch(events=events).model_dump_json())
        due = time.perf_counter() + self.pace * random.random()
        for response in simulated.batch.responses:
            if self.pace:
                await asyncio.sleep(due - time.perf_counter())
                due += self.pace
            message = Batch(responses=(response,)).model_dump_json(exclude_unset=True)
            sent = time.perf_counter()
            await ask(f"{study}/run/responses", token, message)
            record.save_seconds.append(time.perf_counter() - sent)
        await ask(f"{study}/run/end", token, "{}")
        record.truth[issued["label"]] = simulated.truth
