"""The researcher's password and the secret key. Neither has a default."""

import hmac
import secrets

from sqlalchemy import delete, select
from werkzeug.security import check_password_hash, generate_password_hash

from app.errors import Refusal
from app.storage.database import Database, insert_new, lock_lab
from app.storage.tables import LoginRow, SettingRow

MIN_LENGTH = 8


def secret_key(database: Database) -> str:
    with database.write() as session:
        fresh = {"name": "secret key", "value": secrets.token_hex(32)}
        insert_new(session.connection(), SettingRow, [fresh])
        return session.get_one(SettingRow, "secret key").value


def setup_token(database: Database) -> str:
    """Proves that whoever chooses the first password can read the server's terminal."""
    return hmac.new(secret_key(database).encode(), b"setup", "sha256").hexdigest()[:32]


def has_password(database: Database) -> bool:
    return _stored_hash(database) is not None


def is_password(database: Database, password: str) -> bool:
    stored = _stored_hash(database)
    return stored is not None and check_password_hash(stored, password)


def set_password(database: Database, password: str) -> None:
    """Logs every browser out."""
    if len(password) < MIN_LENGTH:
        raise Refusal(f"The password needs at least {MIN_LENGTH} characters.")
    _store(database, password)


def adopt_configured_password(database: Database) -> None:
    """Left alone if it is the stored one already, so that a restart logs nobody out."""
    password = database.settings.admin_password
    if password is not None and not is_password(database, password):
        _store(database, password)


def _stored_hash(database: Database) -> str | None:
    with database.read() as session:
        return session.scalar(select(SettingRow.value).where(SettingRow.name == "password"))


def _store(database: Database, password: str) -> None:
    row = SettingRow(name="password", value=generate_password_hash(password))
    with database.write() as session:
        lock_lab(session.connection())
        session.merge(row)
        session.execute(delete(LoginRow))
