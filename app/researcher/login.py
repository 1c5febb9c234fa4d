"""Every page needs a login unless it is named here."""

import hashlib
from dataclasses import dataclass

from flask import Flask, request
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user
from flask_wtf import CSRFProtect

from app.researcher.password import adopt_configured_password, password_hash, secret_key
from app.storage.database import Database

PUBLIC_BLUEPRINTS = {"participant", "login"}
PUBLIC_ENDPOINTS = {"static", "health", None}  # None is an address that does not exist


@dataclass
class Researcher(UserMixin):  # type: ignore[misc]
    id: str  # derived from the password's hash, so that a new password ends every session


def researcher(database: Database) -> Researcher | None:
    with database.read() as session:
        stored = password_hash(session)
    return Researcher(hashlib.sha256(stored.encode()).hexdigest()) if stored else None


def require_login(app: Flask, database: Database) -> None:
    adopt_configured_password(database)
    app.secret_key = secret_key(database)
    app.config.update(
        SESSION_COOKIE_NAME="categorylab", SESSION_COOKIE_SAMESITE="Lax", WTF_CSRF_TIME_LIMIT=None
    )
    logins = LoginManager(app)
    logins.login_view = "login.login"
    logins.login_message = None

    @logins.user_loader  # type: ignore[untyped-decorator]
    def load(identity: str) -> Researcher | None:
        known = researcher(database)
        return known if known and known.id == identity else None

    @app.before_request
    def guard() -> ResponseReturnValue | None:
        public = request.blueprint in PUBLIC_BLUEPRINTS or request.endpoint in PUBLIC_ENDPOINTS
        return None if public or current_user.is_authenticated else logins.unauthorized()

    # Participants prove themselves with a header, which another site cannot send for them.
    CSRFProtect(app).exempt(app.blueprints["participant"])
