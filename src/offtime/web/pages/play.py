"""The play screen: the journal, with the current question at its foot."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from offtime.web.hooks import Nav, campaign

blueprint = Blueprint("play", __name__)
NAV = Nav("Play", "play.screen", order=0)


@blueprint.get("/")
def screen() -> str:
    return render_template("play.html", lines=campaign().journal.lines(last=60), question=campaign().question)


@blueprint.post("/answer")
def answer() -> ResponseReturnValue:
    campaign().answer(request.form.get("turn", 0, int), request.form["option"])
    return redirect(url_for("play.screen"), 303)


@blueprint.post("/aside")
def aside() -> ResponseReturnValue:
    args = {name.removeprefix("arg."): it for name, it in request.form.items() if name.startswith("arg.")}
    campaign().aside(request.form.get("turn", 0, int), request.form["step"], args)
    return redirect(url_for("play.screen"), 303)
