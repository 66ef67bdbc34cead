"""One world: what it is like, who and what is there, and what happened there."""

from flask import Blueprint, abort, render_template, request

from offtime.campaign.known_cast import kept_secret
from offtime.campaign.powers import powers
from offtime.model.hexes import distance, subsector
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import Sector, World
from offtime.rules.core.places import places_on
from offtime.rules.core.travel import nearest_worlds
from offtime.rules.core.troubles import troubles_here
from offtime.rules.core.worlds import describe, trade_codes
from offtime.rules.ship.courses import jump_range
from offtime.web.hooks import campaign, look
from offtime.web.pages.map import LOCAL_PARSECS, local_chart

HISTORY_LINES = 60
PEOPLE_SHOWN = 20

blueprint = Blueprint("world", __name__)


@blueprint.get("/world/<id>")
def page(id: str) -> str:
    table = look()
    world, sector = table.find(World, id) or abort(404), table.get(Sector)
    near = nearest_worlds(table, max(LOCAL_PARSECS, jump_range(table)), id)
    history = campaign().journal.search(about=world.key, last=HISTORY_LINES)
    secret = set[str]().union(*kept_secret(table, campaign().journal))
    people = [it for it in campaign().listings.living_on(id) if it not in secret]
    shown = people if "everyone" in request.args else people[:PEOPLE_SHOWN]
    troubles = troubles_here(table, id)
    return render_template(
        "world.html",
        world=world,
        sector=sector,
        subsector=sector.subsectors.get(subsector(id), subsector(id)),
        parsecs=distance(table.now.hex, id),
        facts=describe(table, world),
        chart=local_chart(table, world),
        neighbours=[(it, distance(id, it.hex), trade_codes(table, it)) for it in near],
        # Where someone has moved to is not known until the party meets them again.
        people=[table.get(Person, it) for it in shown],
        more_people=len(people) - len(shown),
        places=places_on(table, id),
        threads=[
            thread for thread in table.all(Thread, "open") if thread.hex == id and thread not in troubles
        ],
        troubles=troubles,
        powers=powers(table, id),
        history=[line for line in history if line.entry.kind not in ("week", "quiet")],
    )
