"""The studies that are there on first start."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.design.presets import preset
from app.storage.tables import SettingRow, StudyRow
from app.studies.changes import create_study

STARTERS = ("semicircles", "semicircles-short", "color-naming", "color-learning")


def add_starter_studies(session: Session) -> None:
    """Each is offered once, so one that was deleted stays deleted."""
    offered = set(session.scalars(select(SettingRow.name)))
    taken = set(session.scalars(select(StudyRow.slug)))
    for name in STARTERS:
        if f"starter {name}" not in offered:
            session.add(SettingRow(name=f"starter {name}", value="offered"))
            if name not in taken:
                create_study(session, name, preset(name), "open")
