"""Planning a stored study: the one way in for the page and the command."""

from collections.abc import Iterator

from app.dashboard.pictures import learning_of
from app.errors import Refusal
from app.jobs.job import Step
from app.planning.question import Scenario
from app.simulation.assumptions import Assumptions
from app.storage.database import Database
from app.studies.study import find_study


def plan_study(database: Database, slug: str, scenario: Scenario, seed: int = 0) -> Iterator[Step]:
    """The last step's result is an `Outlook`, as JSON-ready data."""
    from app.planning.forecast import forecast

    with database.read() as session:
        study = find_study(session, slug)
        like = find_study(session, scenario.like) if scenario.like else None
    procedure = learning_of(study)
    earlier: dict[str, Assumptions] = {}
    source = "the defaults"
    if like:
        from app.planning.earlier import assumptions_from

        if like.design.analysis.coordinates != study.design.analysis.coordinates:
            raise Refusal(f"The c and w of {like.slug} are on other coordinates than this study's.")
        yield Step(0, f"Fitting {like.slug}")
        earlier, source = assumptions_from(database, like, scenario.like_kind, procedure)
    source += ", with your changes" if scenario.assume else ""
    outlook = yield from forecast(study.design, procedure, scenario, earlier, source, seed)
    yield Step(1, result=outlook.model_dump(mode="json"))
