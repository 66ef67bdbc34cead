"""Unfinished business, by storyline. A story's cast may hold a hidden truth, and is never shown whole."""

from functools import partial
from itertools import islice
from typing import Any

from flask import Blueprint, abort, render_template, request

from offtime.campaign.outlook import matter
from offtime.campaign.storylines import (
    IN_THE_WAY,
    Storyline,
    ended_storylines,
    gist_of,
    is_a_goal,
    is_a_story,
    is_aside,
    known_in,
    open_storylines,
    storyline_of,
)
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.story import PASSING, Story
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.cast import attitude
from offtime.rules.core.threads import by_urgency, can_pursue, is_at_hand, open_threads
from offtime.rules.stories.lives import dues
from offtime.rules.week.options.calls import may_call
from offtime.web.hooks import Nav, Panel, campaign, look, row_id, standing

CLOSED_SHOWN = 60
HISTORY_LINES = 150
PANEL_LINES = 5

blueprint = Blueprint("threads", __name__)
NAV = Nav("Threads", "threads.every", order=35)


@blueprint.get("/threads")
def every() -> str:
    table, listings = look(), campaign().listings
    urgency = [*dict.fromkeys(it.id for it in (*standing().threads, *by_urgency(open_threads(table))))]
    groups: dict[str, list[Storyline]] = {"stories": [], "others": [], "aside": []}
    for line in sorted(open_storylines(table, listings), key=lambda it: _rank(it, urgency)):
        if all(is_aside(table, it) for it in line.open):
            groups["aside"].append(line)
        else:
            groups["stories" if is_a_story(table, line) else "others"].append(line)
    own = (
        it
        for it in ended_storylines(table, listings)
        if not all(is_aside(table, each) for each in it.threads)
    )
    ended = [*islice(own, CLOSED_SHOWN + 1)]
    return render_template(
        "threads.html",
        **groups,
        hearsay=table.all(Story, PASSING, _is_hearsay),
        dues=dues(table),
        closed=ended[:CLOSED_SHOWN],
        older=len(ended) > CLOSED_SHOWN,
        matter=partial(matter, table),
        world=lambda hex: table.get(World, hex),
    )


def _rank(line: Storyline, urgency: list[str]) -> int:
    """A dormant story is open, but has no place among the urgent."""
    return min((urgency.index(it.id) for it in line.open if it.id in urgency), default=len(urgency))


def _is_hearsay(story: Story) -> bool:
    return story.kind == "rumour" and story.status == "open" and bool(story.text)


@blueprint.get("/thread/<id>")
def page(id: str) -> str:
    """With the storyline that it is in. The people and the lines are those of it and of what it led to."""
    table = look()
    thread = table.find(Thread, id)
    # A sequel that has yet to come has no words, and is not the player's to know of.
    if not thread or (thread.shelf == PASSING and not thread.text):
        abort(404)
    storyline, journal = storyline_of(table, campaign().listings, thread), campaign().journal
    grown = storyline.grown_from(thread)
    known, keys = known_in(table, grown), [it.key for it in grown]
    history = journal.concerning(keys, last=HISTORY_LINES, before=request.args.get("before", type=row_id))
    cause = table.find(Thread, thread.parent) if thread is storyline.root and thread.parent else None
    return render_template(
        "thread.html",
        thread=thread,
        matter=matter(table, thread),
        storyline=storyline,
        cause=cause if cause and cause.text else None,
        gist=gist_of(table, thread, journal) if is_a_goal(thread) else None,
        in_the_way=IN_THE_WAY,
        can_pursue=can_pursue(table, thread),
        call=may_call(table) and is_at_hand(table, thread),
        world=table.find(World, thread.hex),
        people=[(it, attitude(table, it)) for it in known if isinstance(it, Person)],
        others=[it for it in known if not isinstance(it, Person)],
        traveller=table.find(Character, thread.character),
        history=history,
        earlier=history and journal.concerning(keys, last=1, before=history[0].place),
    )


def _here_and_soon(table: Table) -> dict[str, Any] | None:
    """Besides the story's own: what can be acted on now, then whatever else has a day coming up."""
    shown = {it.id for it in standing().threads}
    background = table.rules.story.threads.in_the_background
    others = open_threads(table, where=lambda it: it.kind not in background or it.hex == table.now.hex)
    others = [it for it in others if it.id not in shown]
    now, threads = table.now, by_urgency(others)
    horizon = now.day + table.rules.story.threads.soon_days
    here = [
        it
        for it in threads
        if it.hex == now.hex or (not it.hex and (can_pursue(table, it) or it.due is None))
    ]
    soon: list[tuple[int, str, Thread | None]] = [(day, text, None) for day, text in dues(table)]
    at_hand = {it.id for it in here}
    soon += [(it.due, it.text, it) for it in threads if it.due is not None and it.id not in at_hand]
    soon = sorted((it for it in soon if it[0] <= horizon), key=lambda it: it[0])
    if not here and not soon:
        return None
    more = len(here[PANEL_LINES:]) + len(soon[PANEL_LINES:])
    return {"here": here[:PANEL_LINES], "soon": soon[:PANEL_LINES], "more": more}


PANEL = Panel("Threads", "panels/threads.html", _here_and_soon, place="right", order=15)
