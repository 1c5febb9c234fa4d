"""What the editor is told about a design: its schema, and how a draft would look."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from app.design.design import Design
from app.design.document import Document
from app.design.mistakes import Mistake, mistakes_in
from app.design.presets import preset, preset_names
from app.design.texts import default_texts
from app.stimuli.family import Family
from app.stimuli.registry import AnyFamily
from app.studies.study import Study
from app.tasks.registry import AnyProcedure


class _ChosenTitlesOnly(GenerateJsonSchema):
    """The editor makes better labels of field names than Pydantic's "Fixation Ms"."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _Timed(Document, extra="ignore"):
    procedure: AnyProcedure


@cache
def design_schema() -> dict[str, Any]:
    return Design.model_json_schema(schema_generator=_ChosenTitlesOnly)


@cache
def _families() -> TypeAdapter[Family]:
    return TypeAdapter(AnyFamily)


def opened(study: Study) -> dict[str, Any]:
    """The stored version that edits start from."""
    return {"version": study.version_id, "saved": study.design.model_dump(mode="json")}


def report(mistakes: list[Mistake], *within: str) -> dict[str, Any]:
    return {"mistakes": [{"path": [*within, *m.path], "message": m.message} for m in mistakes]}


def review(draft: Any) -> dict[str, Any]:
    """A draft's mistakes, and its length unless the procedure itself has one."""
    try:
        return report([]) | {"minutes": Design.model_validate(draft).procedure.minutes}
    except ValidationError as error:
        found = report(mistakes_in(error, draft))
    try:
        return found | {"minutes": _Timed.model_validate(draft).procedure.minutes}
    except ValidationError:
        return found


def texts(design: Design) -> dict[str, Any]:
    """What a text is unchanged from: the default, or a preset's own wording."""
    defaults = default_texts(design.procedure.task)
    in_presets = {item for name in preset_names() for item in preset(name).texts.items()}
    from_preset = dict(in_presets & design.texts.items())
    return {"pages": defaults.pages, "words": defaults.words, "from_preset": from_preset}


def drawn(draft: Any) -> dict[str, Any]:
    """The stimuli of a family, which can be drawn while the rest of a draft still has mistakes."""
    try:
        family = _families().validate_python(draft)
    except ValidationError as error:
        return report(mistakes_in(error, draft), "procedure", "stimuli")
    return report([]) | {
        "dimensions": family.dimensions,
        "stimuli": [
            {
                "name": stimulus.name,
                "coordinates": stimulus.coordinates,
                "picture": family.draw(stimulus),
                "description": family.describe(stimulus),
            }
            for stimulus in family.members
        ],
    }
