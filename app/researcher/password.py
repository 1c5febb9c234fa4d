"""The researcher's password and the secret key. Neither has a default."""

import hmac
import secrets

from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from app.errors import Refusal
from app.storage.database import Database, insert_new
from app.storage.tables import SettingRow

MIN_LENGTH = 8


def secret_key(database: Database) -> str:
    with database.write() as session:
        insert_new(session, SettingRow, [{"name": "secret key", "value": secrets.token_hex(32)}])
        return session.get_one(SettingRow, "secret key").value


def setup_token(database: Database) -> str:
    """Proves that whoever chooses the first password can read the server's terminal."""
    return hmac.new(secret_key(database).encode(), b"setup", "sha256").hexdigest()[:32]


def password_hash(session: Session) -> str | None:
    row = session.get(SettingRow, "password")
    return row.value if row else None


def is_password(session: Session, password: str) -> bool:
    stored = password_hash(session)
    return stored is not None and check_password_hash(stored, password)


def set_password(database: Database, password: str) -> None:
    if len(password) < MIN_LENGTH:
        raise Refusal(f"The password needs at least {MIN_LENGTH} characters.")
    _store(database, password)


def adopt_configured_password(database: Database) -> None:
    """Left alone if it is the stored one already, so that a restart logs nobody out."""
    password = database.settings.admin_password
    with database.read() as session:
        if password is None or is_password(session, password):
            return
    _store(database, password)


def _store(database: Database, password: str) -> None:
    row = SettingRow(name="password", value=generate_password_hash(password))
    with database.write() as session:
        session.merge(row)
