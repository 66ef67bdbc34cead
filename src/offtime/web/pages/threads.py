"""Unfinished business. A story's cast may hold a hidden truth, and is never shown whole."""

from typing import Any

from flask import Blueprint, abort, render_template

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.threads import by_urgency, can_pursue, open_threads
from offtime.rules.stories.lives import dues
from offtime.rules.stories.powers import POWER
from offtime.web.hooks import Nav, Panel, campaign, look, standing

CLOSED_SHOWN = 60
HISTORY_LINES = 80
PANEL_LINES = 5

blueprint = Blueprint("threads", __name__)
NAV = Nav("Threads", "threads.every", order=35)


@blueprint.get("/threads")
def every() -> str:
    table = look()
    threads = by_urgency(open_threads(table))
    closed = sorted((it for it in table.all(Thread) if it.status != "open"), key=lambda it: -it.closed)
    return render_template(
        "threads.html",
        groups={
            "Here": [it for it in threads if it.hex == table.now.hex],
            "On other worlds": [it for it in threads if it.hex not in ("", table.now.hex)],
            "Wherever the party goes": [it for it in threads if not it.hex],
        },
        dues=dues(table),
        closed=closed[:CLOSED_SHOWN],
        older=len(closed[CLOSED_SHOWN:]),
        world=lambda hex: table.get(World, hex),
    )


@blueprint.get("/thread/<id>")
def page(id: str) -> str:
    table = look()
    thread = table.find(Thread, id) or abort(404)
    return render_template(
        "thread.html",
        thread=thread,
        can_pursue=can_pursue(table, thread),
        world=table.find(World, thread.hex),
        person=table.find(Person, thread.person),
        traveller=table.find(Character, thread.character),
        history=campaign().journal.search(about=thread.key, last=HISTORY_LINES),
    )


def _here_and_soon(table: Table) -> dict[str, Any] | None:
    """Besides the story's own: what can be acted on now, then whatever else has a day coming up."""
    shown = {it.id for it in standing().threads}
    others = open_threads(table, where=lambda it: it.id not in shown and it.kind != POWER)
    now, threads = table.now, by_urgency(others)
    horizon = now.day + table.rules.story.threads.soon_days
    here = [
        it
        for it in threads
        if it.hex == now.hex or (not it.hex and (can_pursue(table, it) or it.due is None))
    ]
    soon: list[tuple[int, str, Thread | None]] = [(day, text, None) for day, text in dues(table)]
    soon += [(it.due, it.text, it) for it in threads if it.due is not None and it not in here]
    soon = sorted((it for it in soon if it[0] <= horizon), key=lambda it: it[0])
    if not here and not soon:
        return None
    more = len(here[PANEL_LINES:]) + len(soon[PANEL_LINES:])
    return {"here": here[:PANEL_LINES], "soon": soon[:PANEL_LINES], "more": more}


PANEL = Panel("Threads", "panels/threads.html", _here_and_soon, place="right", order=15)
