"""The travellers: each one's sheet, saving and loading them, and the career as it is played."""

import json
from dataclasses import replace
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.life import Life
from offtime.rules.careers import sheet
from offtime.rules.careers.biography import biography
from offtime.rules.careers.character_json import LARGEST_FILE, character_json, read_character
from offtime.web.hooks import Nav, Panel, campaign, look

blueprint = Blueprint("characters", __name__)
NAV = Nav("Travellers", "characters.everyone", order=20)


def _running(table: Table) -> dict[str, Any] | None:
    life = table.find(Life)
    return {"life": life, "who": life.who, "sheet": sheet} if life else None


PANEL = Panel("Service record", "panels/career.html", _running, place="right", order=1)


@blueprint.get("/characters")
def everyone() -> str:
    table = look()
    travellers = sorted(table.all(Character), key=lambda who: who.id not in table.now.party)
    return render_template("characters.html", travellers=travellers, sheet=sheet)


@blueprint.get("/character/<id>")
def page(id: str) -> str:
    who = _character(id)
    return render_template("character.html", who=who, sheet=sheet, biography=biography(look(), who))


@blueprint.get("/character/<id>/download.<any(json, txt):form>")
def download(id: str, form: str) -> ResponseReturnValue:
    who = _character(id)
    if form == "json":
        text = json.dumps(character_json(replace(who, cash=max(0, who.cash))), ensure_ascii=False, indent=1)
    else:
        text = sheet.sheet_text(look(), who)
    name = f"{secure_filename(who.name) or 'traveller'}.{form}"
    return send_file(BytesIO(f"{text}\n".encode()), as_attachment=True, download_name=name)


@blueprint.post("/characters")
def upload() -> ResponseReturnValue:
    file = request.files.get("character")
    if not file:
        raise Refused("Choose a character’s JSON file first.")
    who = read_character(file.read(LARGEST_FILE + 1))
    if not campaign().bring_in(request.form.get("turn", type=int), who):
        flash(f"{who.name} will join once the open question is answered.")
    return redirect(url_for("play.screen"), 303)


def _character(id: str) -> Character:
    """With their purse as it stands. One who is still being generated has a sheet too."""
    table = look()
    life = table.find(Life)
    who = life.who if life and life.who.id == id else table.find(Character, id) or abort(404)
    return replace(who, cash=who.cash + table.ledger.balance(who))
