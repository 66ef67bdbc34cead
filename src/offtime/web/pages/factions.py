"""The powers of the sector, and one faction's doings."""

from flask import Blueprint, abort, render_template

from offtime.campaign.powers import power, powers
from offtime.model.faction import Faction
from offtime.model.thread import Trouble
from offtime.rules.core.threads import open_threads
from offtime.web.hooks import Nav, campaign, look

HISTORY_LINES = 60

blueprint = Blueprint("factions", __name__)
NAV = Nav("Factions", "factions.every", order=70)


@blueprint.get("/factions")
def every() -> str:
    found = powers(look())
    groups = {
        "": [it for it in found if it.faction.near],
        "Left behind": [it for it in found if not it.faction.near],
    }
    return render_template("factions.html", groups=groups)


@blueprint.get("/faction/<id>")
def page(id: str) -> str:
    table = look()
    faction = table.find(Faction, id) or abort(404)
    return render_template(
        "faction.html",
        power=power(table, faction),
        troubles=open_threads(table, Trouble, lambda it: it.parent and it.parent == faction.aim),
        history=campaign().journal.search(about=faction.key, last=HISTORY_LINES),
    )
