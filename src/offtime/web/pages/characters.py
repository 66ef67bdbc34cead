"""The travellers: each one's sheet, saving and loading them, and the career as it is played."""

import json
from dataclasses import replace
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, flash, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from offtime.campaign.campaign import Stale
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.life import Life
from offtime.model.person import Affairs
from offtime.rules.careers import sheet
from offtime.rules.careers.biography import biography
from offtime.rules.careers.character_json import LARGEST_FILE, saved_json
from offtime.rules.sheets.read import text_of
from offtime.rules.stories.conditions import quality
from offtime.rules.stories.growth import REPUTATION
from offtime.web.hooks import Nav, Panel, campaign, look
from offtime.web.pages.play import to_the_question

blueprint = Blueprint("characters", __name__)
NAV = Nav("Travellers", "characters.everyone", order=20)


def _running(table: Table) -> dict[str, Any] | None:
    life = table.find(Life)
    return {"life": life, "who": life.who, "sheet": sheet} if life else None


PANEL = Panel("Service record", "panels/career.html", _running, place="right", order=1)


@blueprint.get("/characters")
def everyone(refusal: Refused | None = None) -> str:
    table = look()
    travellers = sorted(table.all(Character), key=lambda who: who.id not in table.now.party)
    return render_template("characters.html", travellers=travellers, sheet=sheet, refusal=refusal)


@blueprint.get("/character/<id>")
def page(id: str) -> str:
    who = _character(id)
    left_behind = saved_json(look(), who).get("left_behind")
    return render_template(
        "character.html",
        who=who,
        sheet=sheet,
        biography=biography(look(), who),
        left_behind=left_behind,
        affairs=look().find(Affairs, who.id),
        reputation=quality(look(), REPUTATION),
    )


@blueprint.get("/character/<id>/download.<any(json, txt):form>")
def download(id: str, form: str) -> ResponseReturnValue:
    who = _character(id)
    if form == "json":
        text = json.dumps(saved_json(look(), who), ensure_ascii=False, indent=1)
    else:
        text = sheet.sheet_text(look(), who)
    name = f"{secure_filename(who.name) or 'traveller'}.{form}"
    return send_file(BytesIO(f"{text}\n".encode()), as_attachment=True, download_name=name)


@blueprint.post("/characters")
def upload() -> ResponseReturnValue:
    try:
        at_once = campaign().bring_in(request.form.get("turn", type=int), _given())
    except Refused as refused:
        # With the form, so that what was pasted is not lost.
        return everyone(refused), 409 if isinstance(refused, Stale) else 422
    if not at_once:
        flash("The character will come in once the open question is answered.")
    return to_the_question()


def _given() -> str:
    file, pasted = request.files.get("character"), request.form.get("text", "")
    if file and pasted.strip():
        raise Refused("Paste a character or choose a file, but not both.")
    if not file and not pasted.strip():
        raise Refused("Paste a character, or choose a file, first.")
    return text_of(file.read(LARGEST_FILE + 1) if file else pasted.encode(), "That")


def _character(id: str) -> Character:
    """With their purse as it stands. One who is still being generated has a sheet too."""
    table = look()
    life = table.find(Life)
    who = life.who if life and life.who.id == id else table.find(Character, id) or abort(404)
    return replace(who, cash=who.cash + table.ledger.balance(who))
