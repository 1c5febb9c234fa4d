"""When the researcher last deleted a study's runs, which tells a deleted run from a lost one.

The times are settings, because those outlast both their study and a restore.
"""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy.orm import Session

from app.storage.tables import Kind, SettingRow, now


def note_erasure(session: Session, slug: str, kinds: Iterable[Kind]) -> None:
    for kind in kinds:
        session.merge(SettingRow(name=_name(slug, kind), value=now().isoformat()))


def erased_since(session: Session, slug: str, kind: Kind, moment: datetime) -> bool:
    noted = session.get(SettingRow, _name(slug, kind))
    return noted is not None and datetime.fromisoformat(noted.value) >= moment


def _name(slug: str, kind: Kind) -> str:
    return f"erased {kind} {slug!r}"
