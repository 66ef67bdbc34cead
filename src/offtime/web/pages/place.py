"""One named place, and what happened there."""

from flask import Blueprint, abort, render_template

from offtime.model.place import Place
from offtime.model.world import World
from offtime.web.hooks import campaign, look

HISTORY_LINES = 60

blueprint = Blueprint("place", __name__)


@blueprint.get("/place/<id>")
def page(id: str) -> str:
    place = look().find(Place, id) or abort(404)
    return render_template(
        "place.html",
        place=place,
        world=look().get(World, place.hex),
        history=campaign().journal.search(about=place.key, last=HISTORY_LINES),
    )
