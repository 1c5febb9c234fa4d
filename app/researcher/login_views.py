"""Choosing the first password, logging in and logging out."""

import hmac
import re
import threading

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.errors import Refusal, Unauthorized
from app.researcher.login import log_in, log_out
from app.researcher.password import has_password, is_password, set_password, setup_token
from app.web.context import database
from app.web.rates import ALL_LOGINS, LOGINS, forgive, spend

blueprint = Blueprint("login", __name__)

# A check is slow on purpose. One at a time leaves the other cores to participants.
_checking = threading.Lock()


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return render_template("home.html")


@blueprint.route("/admin/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("admin/login.html", ready=has_password(database()))
    password = request.form.get("password", "")
    spend(LOGINS)
    spend(ALL_LOGINS)
    with _checking:
        accepted = is_password(database(), password)
    if not accepted:
        error = "That is not the password."
        return render_template("admin/login.html", ready=True, error=error), 401
    forgive(LOGINS)
    return _enter()


@blueprint.route("/admin/setup/<token>", methods=["GET", "POST"])
def setup(token: str) -> ResponseReturnValue:
    if has_password(database()):
        return redirect(url_for("studies.index"))
    if not hmac.compare_digest(token.encode(), setup_token(database()).encode()):
        raise Unauthorized("Use the researcher link that the server printed when it started.")
    if request.method == "GET":
        return render_template("admin/setup.html")
    try:
        set_password(database(), request.form.get("password", ""))
    except Refusal as refusal:
        return render_template("admin/setup.html", error=str(refusal)), refusal.status
    return _enter()


@blueprint.post("/admin/logout")
def logout() -> ResponseReturnValue:
    log_out(database())
    return redirect(url_for(".login"))


def _enter() -> ResponseReturnValue:
    log_in(database())
    wanted = request.args.get("next", "")
    is_ours = re.fullmatch(rf"{re.escape(request.script_root)}/(admin|s)/[!-~]*", wanted)
    return redirect(wanted if is_ours else url_for("studies.index"))
