"""Starting a campaign."""

import re
import secrets

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from offtime.campaign.create import create
from offtime.campaign.hints import with_hints
from offtime.campaign.telling import for_a_new_campaign, telling_of, told
from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line
from offtime.sectors.file import MOST_BYTES
from offtime.sectors.load import find_world
from offtime.web.hooks import library
from offtime.web.sector_preview import Brought

blueprint = Blueprint("starting", __name__)
FIRST_SHIP = "free-trader"


@blueprint.get("/new")
def form() -> str:
    return _form(Brought())


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    """A sector of the player's own is shown first. It is taken once they begin from that same reading."""
    # Room for both files to be too large, so that the message can name the one at fault.
    request.max_content_length = request.max_form_memory_size = 6 * MOST_BYTES
    typed, brought = request.form, Brought()
    try:
        brought.take_from_form()
        seed = _seed(typed.get("seed", "").strip())
        loaded = brought.load(seed)
        first = typed.get("start", "").strip()
        hex = find_world(first, loaded.sector, loaded.worlds).hex if first else loaded.start
        if "look" in typed and not brought.file:
            raise Refused("Choose a file, or paste some worlds, to see how they are read.")
        if brought.file and not ("begin" in typed and typed.get("seen") == brought.reading):
            return _form(brought)
        name = one_line(typed.get("name", "")) or loaded.name
        path = library().free_path(name)
        ship = FIRST_SHIP if typed.get("ship") else ""
        settings = told(for_a_new_campaign(), typed)
        create(path, name=name, seed=seed, entities=loaded.entities, start=hex, ship=ship, settings=settings)
    except Refused as refused:
        return _form(brought, refused), 422
    return redirect(url_for("play.screen", campaign=path.stem), 303)


@blueprint.post("/play-now")
def play_now() -> ResponseReturnValue:
    """Nothing to fill in: a rolled traveller with a goal, in the scene of its first lead."""
    seed = _seed(request.form.get("seed", ""))
    loaded = Brought().load(seed)
    path = library().free_path(loaded.name)
    create(
        path,
        name=loaded.name,
        seed=seed,
        entities=loaded.entities,
        start=loaded.start,
        settings=with_hints(for_a_new_campaign()),
        party=1,
        at_a_lead=True,
    )
    return redirect(url_for("play.screen", campaign=path.stem), 303)


def _form(brought: Brought, refusal: Refused | None = None) -> str:
    return render_template(
        "new.html", brought=brought, refusal=refusal, telling=telling_of(for_a_new_campaign())
    )


def _seed(typed: str) -> int:
    if typed and not re.fullmatch("-?[0-9]{1,18}", typed):
        raise Refused(f"{quoted(typed)} is not a seed. Type a whole number, or leave it empty.")
    return int(typed) if typed else secrets.randbelow(10**9)
