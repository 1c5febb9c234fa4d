"""Saving an edit of a design that someone else may have changed in the meantime."""

from typing import Any

from pydantic import ValidationError
from sqlalchemy.orm import Session

from app.design.design import Design
from app.design.document import explain
from app.design.yaml_text import Path
from app.editor.history import version_of
from app.errors import Conflict
from app.studies.changes import lock_study, revise_study
from app.studies.study import Study, find_study

ABSENT = object()
# The parts of these only make sense together.
WHOLE = {("procedure", "stimuli"), ("analysis", "coordinates"), ("recruitment", "recruiter")}


def save_edit(
    session: Session,
    slug: str,
    base_version: str,
    edited: Design,
    *,
    discard_tryouts: bool = False,
    overwrite: bool = False,
) -> Study:
    """Apply what `edited` changes in `base_version` to the design that is in force now."""
    lock_study(session, find_study(session, slug).id)
    study = find_study(session, slug)
    base = version_of(session, study, base_version)
    clashes: list[Path] = []
    old, own, other = (design.model_dump(mode="json") for design in (base, edited, study.design))
    merged = _merge(old, own, other, (), clashes)
    if clashes and not overwrite:
        fields = ", ".join(".".join(map(str, path)) for path in clashes)
        raise Conflict(f"Someone else has changed {fields} since you began.", "clash")
    try:
        design = Design.model_validate(merged)
    except ValidationError as error:
        message = f"Someone else has made changes that do not go with yours ({explain(error)})."
        raise Conflict(message, "changed") from error
    if design == study.design:
        return study
    return revise_study(session, study, design, discard_tryouts=discard_tryouts)


def _merge(base: Any, mine: Any, theirs: Any, path: Path, clashes: list[Path]) -> Any:
    """Where both changed one value, mine stands and its path is added to `clashes`."""
    if path in WHOLE or not all(isinstance(side, dict) for side in (base, mine, theirs)):
        old, own, other = map(repr, (base, mine, theirs))  # in which the order of names counts
        if len({old, own, other}) == 3:
            clashes.append(path)
        return theirs if own == old else mine
    merged = {}
    for name in mine | theirs:
        old, own, other = (side.get(name, ABSENT) for side in (base, mine, theirs))
        merged[name] = _merge(old, own, other, (*path, name), clashes)
    return {name: value for name, value in merged.items() if value is not ABSENT}
