"""A design as a file to keep and to share."""

from typing import Any

from pydantic import BaseModel, ValidationError

from app.design.design import Design
from app.design.mistakes import mistakes_in
from app.design.yaml_text import parse_yaml, write_yaml
from models.errors import InputError

# Settings that other pages than the editor look after. A file that is silent leaves them alone.
KEPT = {"recruitment": ("target", "recruiter"), "analysis": ("exclude", "merges")}


def read_design(content: bytes, name: str) -> Design:
    """Raises `InputError` with a line for each mistake."""
    parsed = parse_yaml(content, name)
    if not isinstance(parsed.document, dict):
        raise InputError(f"{name} is not a design: it needs at least a title and a procedure.")
    try:
        return Design.model_validate(parsed.document)
    except ValidationError as error:
        report = []
        for mistake in mistakes_in(error, parsed.document):
            path = mistake.path
            while path not in parsed.lines:
                path = path[:-1]
            place = f"{name}, line {parsed.lines[path]}, {mistake.field}".removesuffix(", ")
            report.append(f"{place}: {mistake.message}")
        raise InputError("\n".join(report)) from error


def write_design(design: Design) -> str:
    """Defaults are written out, so that the file means the same to a later release."""
    return write_yaml(_filled_in(without_recruiter(design)))


def without_recruiter(design: Design) -> Design:
    """Completion codes and credit tokens belong to one study, and are secret."""
    recruitment = design.recruitment.model_copy(update={"recruiter": None})
    return design.model_copy(update={"recruitment": recruitment})


def imported_over(current: Design, imported: Design) -> Design:
    parts = {}
    for part, names in KEPT.items():
        old, new = getattr(current, part), getattr(imported, part)
        kept = {name: getattr(old, name) for name in names if name not in new.model_fields_set}
        parts[part] = new.model_copy(update=kept)
    return imported.model_copy(update=parts)


def _filled_in(value: Any) -> Any:
    """Plain data, without the settings that are empty as they are by default."""
    if isinstance(value, BaseModel):
        settings = {}
        for name, field in type(value).model_fields.items():
            setting = _filled_in(getattr(value, name))
            if setting not in (None, "", [], {}) or getattr(value, name) != field.default:
                settings[name] = setting
        return settings
    if isinstance(value, dict):
        return {name: _filled_in(item) for name, item in value.items()}
    return [*map(_filled_in, value)] if isinstance(value, tuple) else value
