"""Reading the whole journal, and searching it."""

from typing import Any

from flask import Blueprint, render_template, request

from offtime.model.calendar import read_date
from offtime.model.character import Character
from offtime.model.entity import Entity
from offtime.model.errors import Refused
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.web.hooks import Nav, campaign, look, row_id

NOT_LISTED = {"label", "born", "interview"}
"""Kinds of line that only say how an export should set them."""

blueprint = Blueprint("journal", __name__)
NAV = Nav("Journal", "journal.read", order=10)
PAGE = 80
LEAD_IN = 4
MOST_LISTED = 100
_SUBJECTS: dict[str, type[Entity]] = {
    "Travellers": Character,
    "People": Person,
    "Worlds": World,
    "Places": Place,
    "Threads": Thread,
}


@blueprint.get("/journal")
def read() -> str:
    journal = campaign().journal
    words, about, kind = (request.args.get(name, "").strip() for name in ("q", "about", "kind"))
    before = request.args.get("before", type=row_id)
    if words or about or kind:
        lines = journal.search(words, about=about, kind=kind, last=PAGE, before=before)
        page: dict[str, Any] = {"found": True, "lines": lines[::-1], "earlier": len(lines) >= PAGE}
    else:
        page = _leaves(before)
    kinds = sorted((journal.recent_kinds() - NOT_LISTED) | {kind} - {""})
    return render_template("journal.html", subjects=_subjects(about), kinds=kinds, **page)


def _leaves(before: int | None) -> dict[str, Any]:
    """A page that ends `before` a place, or else begins just short of the place or date asked for."""
    journal, at, refusal = campaign().journal, request.args.get("at", type=row_id), None
    try:
        if day := request.args.get("date"):
            at = journal.place_on(read_date(day))
    except Refused as refused:
        refusal = refused
    if at is not None:
        before = journal.place_after(at, PAGE - LEAD_IN)
    lines = journal.lines(last=PAGE, before=before)
    return {
        "lines": lines,
        "at": at,
        "earlier": bool(lines and journal.lines(last=1, before=lines[0].place)),
        "later": before and journal.place_after(before, 0),
        "refusal": refusal,
    }


def _subjects(chosen: str) -> dict[str, dict[str, str]]:
    """Names by key, under headings. Anyone from longer ago is found by searching for their name."""
    journal = campaign().journal
    keys = [
        key.partition(":") for key in dict.fromkeys((chosen, *journal.noted_keys(), *journal.recent_keys()))
    ]
    subjects = {}
    for heading, kind in _SUBJECTS.items():
        ids = [id for its_kind, _, id in keys if its_kind == kind.KIND][:MOST_LISTED]
        found = filter(None, (look().find(kind, id) for id in ids))
        if names := {it.key: getattr(it, "name", "") or getattr(it, "text", "") for it in found}:
            subjects[heading] = names
    return subjects
