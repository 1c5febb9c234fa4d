"""Choosing the first password, logging in and logging out."""

import hmac
import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import login_user, logout_user

from app.errors import Refusal, Unauthorized
from app.researcher.login import researcher
from app.researcher.password import is_password, set_password, setup_token
from app.web.context import database

blueprint = Blueprint("login", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return render_template("home.html")


@blueprint.route("/admin/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("admin/login.html", ready=researcher(database()) is not None)
    with database().read() as session:
        if not is_password(session, request.form.get("password", "")):
            error = "That is not the password."
            return render_template("admin/login.html", ready=True, error=error), 401
    return _enter()


@blueprint.route("/admin/setup/<token>", methods=["GET", "POST"])
def setup(token: str) -> ResponseReturnValue:
    if researcher(database()):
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
    logout_user()
    return redirect(url_for(".login"))


def _enter() -> ResponseReturnValue:
    login_user(researcher(database()))
    wanted = request.args.get("next", "")
    is_ours = re.fullmatch(rf"{re.escape(request.script_root)}/(admin|s)/[!-~]*", wanted)
    return redirect(wanted if is_ours else url_for("studies.index"))
