"""Every page needs a login unless it is named here."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from flask_wtf import CSRFProtect
from sqlalchemy import delete

from app.researcher.password import adopt_configured_password, secret_key
from app.storage.database import Database
from app.storage.tables import LoginRow, now
from app.web.rates import count_rates

PUBLIC_BLUEPRINTS = {"participant", "login"}
PUBLIC_ENDPOINTS = {
    "static",
    "health",
    "short_link",
    None,
}  # None is an address that does not exist
LOGIN_LASTS = timedelta(days=14)


@dataclass
class Researcher(UserMixin):  # type: ignore[misc]
    id: str  # random, and good while its row is there, so a copied cookie ends at logout too

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.id.encode()).hexdigest()


class Cookies(SecureCookieSessionInterface):
    """As strict as the address allows: a classroom's network has no HTTPS."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def log_in(database: Database) -> None:
    researcher = Researcher(secrets.token_hex(32))
    with database.write() as session:
        session.execute(delete(LoginRow).where(LoginRow.created_at < now() - LOGIN_LASTS))
        session.add(LoginRow(digest=researcher.digest))
    login_user(researcher)


def log_out(database: Database) -> None:
    if current_user.is_authenticated:
        with database.write() as session:
            session.execute(delete(LoginRow).where(LoginRow.digest == current_user.digest))
    logout_user()


def require_login(app: Flask, database: Database) -> None:
    adopt_configured_password(database)
    count_rates(app)
    app.secret_key = secret_key(database)
    app.session_interface = Cookies()
    app.config.update(
        SESSION_COOKIE_NAME="categorylab", SESSION_COOKIE_SAMESITE="Lax", WTF_CSRF_TIME_LIMIT=None
    )
    logins = LoginManager(app)
    logins.login_view = "login.login"
    logins.login_message = None

    @logins.user_loader  # type: ignore[untyped-decorator]
    def load(identity: str) -> Researcher | None:
        researcher = Researcher(identity)
        with database.read() as session:
            row = session.get(LoginRow, researcher.digest)
        return researcher if row and now() - row.created_at < LOGIN_LASTS else None

    @app.before_request
    def guard() -> ResponseReturnValue | None:
        public = request.blueprint in PUBLIC_BLUEPRINTS or request.endpoint in PUBLIC_ENDPOINTS
        return None if public or current_user.is_authenticated else logins.unauthorized()

    # Participants prove themselves with a header, which another site cannot send for them.
    CSRFProtect(app).exempt(app.blueprints["participant"])
