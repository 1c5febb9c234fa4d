"""Finding a free name for a new study."""

import re
from itertools import count

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.storage.tables import StudyRow


def free_slug(session: Session, like: str) -> str:
    """`like` as it can stand in a link, and with a number after it if that is taken."""
    stem = re.sub(r"[^a-z0-9]+", "-", like.lower())[:34].strip("-") or "study"
    taken = set(session.scalars(select(StudyRow.slug)))
    if stem not in taken:
        return stem
    stem = re.sub(r"-\d$", "", stem)
    return next(slug for number in count(2) if (slug := f"{stem}-{number}") not in taken)
