"""The application factory."""

import importlib
from typing import Any

from flask import Flask, request
from sqlalchemy import select

from app.jobs.pool import Jobs
from app.recruit.links import SHORT_LENGTH
from app.recruit.views import short_link
from app.researcher.login import require_login
from app.settings import ROOT
from app.storage.database import Database
from app.web.context import selection
from app.web.errors import handle_errors
from app.web.headers import add_security_headers
from app.web.sizes import limit_sizes


def create_app(database: Database) -> Flask:
    app = Flask(__name__, root_path=str(ROOT))
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["selection"] = selection
    app.extensions["database"] = database
    app.extensions["jobs"] = Jobs(database)
    for file in sorted((ROOT / "app").glob("*/*views.py")):
        module = importlib.import_module(f"app.{file.parent.name}.{file.stem}")
        app.register_blueprint(module.blueprint)
    limit_sizes(app)
    add_security_headers(app)
    require_login(app, database)
    handle_errors(app)
    app.add_url_rule(f"/<string(length={SHORT_LENGTH}):code>", view_func=short_link)

    @app.url_defaults
    def keep_selection(endpoint: str, values: dict[str, Any]) -> None:
        """Links between a study's pages stay with the same participants."""
        if request and "slug" in values and not endpoint.startswith("participant."):
            for name in ("kind", "unfinished", "learners"):
                values.setdefault(name, request.args.get(name))

    @app.get("/health")
    def health() -> dict[str, str]:
        with database.read() as session:
            session.execute(select(1))
        return {"status": "ok"}

    return app
