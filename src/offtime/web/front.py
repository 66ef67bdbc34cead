"""The screens outside any campaign: the list, the glossary and the dice tray."""

from datetime import datetime
from math import ceil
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
PAGE = 15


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
        shelf=_shelf(kept, request.args.get("page", 1, int)),
        deleted=_shelf(kept.deleted, request.args.get("deleted", 1, int)),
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


def _shelf(kept: Library, page: int) -> dict[str, Any]:
    """A page of the list, the last played first. Only its own campaigns are opened."""
    paths = kept.paths()
    played = {slug: path.stat().st_mtime for slug, path in paths.items()}
    slugs, pages = sorted(paths, key=lambda it: (-played[it], it)), max(1, ceil(len(paths) / PAGE))
    page = min(max(page, 1), pages)
    spines = [
        {"slug": slug, "played": datetime.fromtimestamp(played[slug]), **_spine(paths[slug])}
        for slug in slugs[(page - 1) * PAGE : page * PAGE]
    ]
    return {"spines": spines, "page": page, "pages": pages}


def _spine(path: Path) -> dict[str, Any]:
    try:
        with Campaign.open(path) as campaign:
            table = campaign.look()
            return {
                "id": campaign.id,
                "name": campaign.name,
                "party": name_of(party(table)),
                "world": table.world.name,
                "day": table.now.day,
                "week": table.get(Week).number,
            }
    except Refused as refused:
        return {"id": UNREADABLE, "name": path.name, "trouble": str(refused)}
