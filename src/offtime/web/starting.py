"""Starting a campaign."""

import re
import secrets

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from offtime.campaign.create import create
from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line
from offtime.sectors.load import load_sector
from offtime.sectors.sources import MOST_BYTES
from offtime.web.hooks import library

blueprint = Blueprint("starting", __name__)
FIRST_SHIP = "free-trader"


@blueprint.get("/new")
def form() -> str:
    return render_template("new.html")


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    # Room for both files to be too large, so that the message can name the one at fault.
    request.max_content_length = 4 * MOST_BYTES
    typed = request.form
    (data, file_name), (metadata, _) = _upload("sector"), _upload("metadata")
    try:
        seed = _seed(typed.get("seed", "").strip())
        loaded = load_sector(data, file_name, metadata, seed, typed.get("start", ""))
        name = one_line(typed.get("name", "")) or loaded.name
        path = library().free_path(name)
        ship = FIRST_SHIP if typed.get("ship") else ""
        create(path, name=name, seed=seed, entities=loaded.entities, start=loaded.start, ship=ship)
    except Refused as refused:
        return render_template("new.html", refusal=refused), 422
    url = url_for("play.screen", campaign=path.stem)
    if loaded.problems:
        return render_template("started.html", loaded=loaded, name=name, url=url)
    return redirect(url, 303)


def _upload(field: str) -> tuple[bytes | None, str]:
    file = request.files.get(field)
    return (file.read(MOST_BYTES + 1), file.filename) if file and file.filename else (None, "")


def _seed(typed: str) -> int:
    if typed and not re.fullmatch("-?[0-9]{1,18}", typed):
        raise Refused(f"{quoted(typed)} is not a seed. Type a whole number, or leave it empty.")
    return int(typed) if typed else secrets.randbelow(10**9)
