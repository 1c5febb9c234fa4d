"""Adding simulated participants, through the assignment, saving and ending that real ones get."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random

from sqlalchemy import delete, select

from app.errors import Conflict, Refusal
from app.jobs.job import Step
from app.participant.assignment import filled_cells
from app.participant.ending import end_run
from app.participant.enrollment import add_participant
from app.participant.responses import save_batch
from app.participant.run import Run
from app.quality.selection import Selection
from app.simulation.assumptions import Assumptions
from app.storage.database import Database
from app.storage.tables import ParticipantRow
from app.studies.changes import count_runs, forget_results, lock_study
from app.studies.study import Study, design_of, find_study
from app.tasks.learning import Learning
from app.tasks.plan import Plan
from app.tasks.procedure import Procedure, SimulatedRun

# Real participants' saves wait for a transaction, so one holds about this many trials.
TRIALS_AT_ONCE = 2000
REMOVED_AT_ONCE = 50

Respond = Callable[[Procedure, Plan, Random], SimulatedRun]
Truth = tuple[str, Mapping[str, float]]  # a participant's label and true parameters


def as_the_task_does(procedure: Procedure, plan: Plan, random: Random) -> SimulatedRun:
    return procedure.simulate(plan, random)


def responding(statements: Sequence[str]) -> Respond:
    """As people of whom these statements (see `Assumptions.amended`) are true."""
    assumptions = Assumptions().amended(statements)

    def as_assumed(procedure: Procedure, plan: Plan, random: Random) -> SimulatedRun:
        from app.simulation.learner import simulate_learner

        if not isinstance(procedure, Learning):
            raise Refusal("--assume, --lapse and --follow describe people who learn categories.")
        return simulate_learner(procedure, plan, random, assumptions)

    return as_assumed if statements else as_the_task_does


def add_simulated(
    database: Database, study: Study, wanted: int, seed: int, respond: Respond = as_the_task_does
) -> Iterator[Truth]:
    """Yields each participant once they are stored."""
    procedure = study.design.procedure
    # A dry run, so that a refusal leaves nobody half done.
    for condition in study.design.open_conditions:
        respond(procedure, procedure.plan(condition, 0, Random(0)), Random(0))
    newcomers = islice(_newcomers(database, study, seed), wanted)
    at_once = 1
    while group := list(islice(newcomers, at_once)):
        runs = _enroll(database, study, group)
        done = [
            (run, respond(procedure, run.plan, Random(f"responses {own_seed}")))
            for run, (_, own_seed) in zip(runs, group, strict=True)
        ]
        with database.write() as session:
            for run, simulated in done:
                save_batch(session, run, simulated.batch)
                end_run(session, run, "completed")
        yield from ((run.label, simulated.truth) for run, simulated in done)
        at_once = max(1, TRIALS_AT_ONCE // runs[0].plan.length)


def top_up(database: Database, slug: str, total: int) -> Iterator[Step]:
    """The job behind the button. It aims at a total, so asking twice adds nobody twice."""
    with database.read() as session:
        study = find_study(session, slug)
        wanted = max(0, total - count_runs(session, study).get("simulated", 0))
    for done, _ in enumerate(add_simulated(database, study, wanted, secrets.randbits(63)), 1):
        if done % 10 == 0:
            yield Step(done / wanted, "Simulating participants")


def remove_simulated(database: Database, study: Study) -> int:
    some = select(ParticipantRow.id).where(Selection("simulated").everyone(study))
    removal = delete(ParticipantRow).where(ParticipantRow.id.in_(some.limit(REMOVED_AT_ONCE)))
    removed = 0
    while True:
        with database.write() as session:
            forget_results(session, study.id)
            deleted = session.connection().execute(removal).rowcount
        if not deleted:
            return removed
        removed += deleted


def _newcomers(database: Database, study: Study, seed: int) -> Iterator[tuple[str, int]]:
    """Labels and seeds. Used again in one study, a seed carries on: copies would not be data."""
    with database.read() as session:
        labels = select(ParticipantRow.label).where(Selection("simulated").everyone(study))
        taken = set(session.scalars(labels))
    for number in count():
        label = f"SIM-{Random(f'{study.slug} {seed} {number}').getrandbits(48):012X}"
        if label not in taken:
            yield label, Random(f"{seed} {number}").getrandbits(63)


def _enroll(database: Database, study: Study, group: list[tuple[str, int]]) -> list[Run]:
    with database.write() as session:
        current = design_of(session, lock_study(session, study.id).version_id)
        if current.procedure != study.design.procedure:
            raise Conflict("The study's procedure changed during the simulation.", "changed")
        cells = filled_cells(session, study, "simulated")
        return [
            add_participant(session, study, "simulated", cells, seed, label=label)
            for label, seed in group
        ]
