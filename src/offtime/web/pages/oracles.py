"""The oracle tables: rolling on them, reading them, and pasting in the player's own."""

import secrets
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from offtime.campaign import own_tables
from offtime.engine.bulk import BulkTable
from offtime.model.errors import Refused
from offtime.rulebook.schemas.tables import DiceOracle
from offtime.rules.core.oracles import Reading, by_group
from offtime.rules.core.worlds import conditions
from offtime.rules.overrides.oracle_results import WAYS
from offtime.web.hooks import Nav, campaign, look

blueprint = Blueprint("oracles", __name__)
NAV = Nav("Oracles", "oracles.index", order=75)


@blueprint.get("/oracles")
def index() -> str:
    id = request.args.get("roll", "")
    tables = look().rules.tables
    return render_template(
        "oracles.html",
        groups=by_group(look()),
        tables=tables,
        rolled=_rolled(id) if id in tables.by_id else None,
    )


@blueprint.get("/oracles/table/<id>")
def one(id: str) -> str:
    table = look()
    oracle = table.rules.tables.by_id.get(id) or abort(404)
    return render_template(
        "oracle.html",
        id=id,
        tables=table.rules.tables,
        oracle=oracle,
        dice=oracle.dice if isinstance(oracle, DiceOracle) else "",
        holds=conditions(table, table.world).__contains__,
        is_own=id in own_tables.own_ids(table.settings),
        rolled=_rolled(id) if "roll" in request.args else None,
    )


@blueprint.get("/oracles/paste")
def paste() -> str:
    id = _own_id(request.args.get("id", ""))
    title = look().rules.tables.title(id) if id else ""
    return _form(id, title, own_tables.for_editing(look().settings, id) if id else "")


@blueprint.post("/oracles/paste")
def save() -> ResponseReturnValue:
    id, title, text = (request.form.get(name, "") for name in ("id", "title", "rows"))
    # One that was removed in another tab is added again.
    id = id if id in own_tables.own_ids(look().settings) else ""
    saved = id or own_tables.new_id(look().settings, title)
    try:
        campaign().change_packs(lambda settings: own_tables.with_table(settings, saved, title, text))
    except Refused as refused:
        return _form(request.form.get("id", ""), title, text, refused), 422
    flash("The table is saved in this campaign. This is how it was read.")
    return redirect(url_for("oracles.one", id=saved), 303)


@blueprint.post("/oracles/remove")
def remove() -> ResponseReturnValue:
    campaign().change_packs(lambda settings: own_tables.without_table(settings, request.form["id"]))
    flash("The table was removed. Until you change another, “Put back” in Settings restores it.")
    return redirect(url_for("oracles.index"), 303)


def _own_id(id: str) -> str:
    return id if not id or id in own_tables.own_ids(look().settings) else abort(404)


def _form(id: str, title: str, text: str, refused: Refused | None = None) -> str:
    return render_template("oracle_paste.html", id=id, title=title, text=text, refusal=refused)


def _rolled(id: str) -> dict[str, Any]:
    """No part of the campaign until it is kept, so it costs no turn."""
    reading = Reading(BulkTable(secrets.randbits(64), look().settings), look().world)
    return {"id": id, "text": reading.of(id), "rolls": reading.rolls, "ways": WAYS}
