"""The screens outside any campaign: the list, the glossary and the dice tray."""

from datetime import datetime
from pathlib import Path
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from offtime.campaign.campaign import Campaign
from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.model.now import Week
from offtime.rulebook.prose import name_of
from offtime.rules.core.party import party
from offtime.web.addressing import UNREADABLE
from offtime.web.glossary import terms
from offtime.web.hooks import library
from offtime.web.library import Library
from offtime.web.rows import thrown

blueprint = Blueprint("front", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    if (slug := library().opened_slug) in library().paths():
        return redirect(url_for("play.screen", campaign=slug))
    return campaigns()


@blueprint.get("/campaigns")
def campaigns() -> str:
    kept = library()
    return render_template(
        "campaigns.html",
        spines=_spines(kept),
        deleted=_spines(kept.deleted),
        folder=kept.folder,
        is_outside=kept.is_outside,
    )


@blueprint.get("/glossary")
def glossary() -> str:
    return render_template("glossary.html", terms=terms())


@blueprint.get("/roll")
def tray() -> str:
    """Loose dice, which are no part of any campaign."""
    try:
        dice = read_dice(request.args.get("dice", "2D"))
    except Refused as refused:
        return render_template("tray.html", refusal=refused)
    faces, total = thrown(dice)
    return render_template("tray.html", notation=dice.notation, faces=faces, total=total)


def _spines(kept: Library) -> list[dict[str, Any]]:
    """What the list says of each campaign, the last played first."""
    spines = [{"slug": slug, **_spine(path)} for slug, path in kept.paths().items()]
    return sorted(spines, key=lambda spine: spine["played"], reverse=True)


def _spine(path: Path) -> dict[str, Any]:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with Campaign.open(path) as campaign:
            table = campaign.look()
            return {
                "id": campaign.id,
                "played": played,
                "name": campaign.name,
                "party": name_of(party(table)),
                "world": table.world.name,
                "day": table.now.day,
                "week": table.get(Week).number,
            }
    except Refused as refused:
        return {"id": UNREADABLE, "played": played, "name": path.name, "trouble": str(refused)}
