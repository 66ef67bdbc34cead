"""What the party is trying to do, what threatens it, and what could be done next, from open threads alone."""

from dataclasses import dataclass
from typing import NamedTuple

from offtime.campaign.storylines import Pips, tracks_of
from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.model.story import GOAL, Story
from offtime.model.thread import Thread, Trouble
from offtime.model.world import World
from offtime.rules.core.heading import heading
from offtime.rules.core.threads import open_threads
from offtime.rules.core.troubles import lost_bookings
from offtime.rules.ship.costs import monthly, mortgage
from offtime.rules.ship.hold import funds
from offtime.rules.week.options import calls

MOST_CALLS = 3


class Matter(NamedTuple):
    """An open thread, and how it stands."""

    thread: Thread
    tracks: list[Pips]
    lead: str
    """What comes next in it, and where."""
    deadline: str
    is_urgent: bool


class Call(NamedTuple):
    thread_id: str
    label: str


class Payment(NamedTuple):
    """The ship's next mortgage and wages."""

    text: str
    is_short: bool


@dataclass(frozen=True)
class Outlook:
    aims: list[Matter]
    """Goals first."""
    threats: list[Matter]
    payment: Payment | None
    may_call: bool
    calls: list[Call]
    """The best uses for the week's personal call."""
    call_note: str
    heading: World | None
    heading_note: str

    @property
    def goal(self) -> Matter | None:
        return next((it for it in self.aims if it.thread.kind == GOAL), None)

    @property
    def threads(self) -> list[Thread]:
        return [it.thread for it in (*self.aims, *self.threats)]


def outlook(table: Table) -> Outlook:
    threads = [it for it in open_threads(table) if it.kind == GOAL or not getattr(it, "muted", False)]
    threads.sort(key=lambda it: (it.kind != GOAL, not it.holds_departure, it.due is None, it.due))
    threats = [it for it in threads if _threatens(table, it)]
    pressing = (it for it in threads if it.kind in table.rules.jobs.work.pressing)
    aims = [it for it in pressing if not _threatens(table, it)]
    may_call, bound_for = calls.may_call(table), heading(table)
    at_hand = {it.id for it in calls.threads_here(table)} if may_call else set()
    best = [it for it in (*aims, *threats) if it.id in at_hand and not isinstance(it, Trouble)][:MOST_CALLS]
    return Outlook(
        aims=[matter(table, it) for it in aims],
        threats=[matter(table, it) for it in sorted(threats, key=lambda it: isinstance(it, Trouble))],
        payment=_payment(table),
        may_call=may_call,
        calls=[Call(it.id, calls.label(table, it).rstrip(".")) for it in best],
        call_note=_call_note(table),
        heading=bound_for,
        heading_note=_heading_note(table, bound_for) if bound_for else "",
    )


def matter(table: Table, thread: Thread) -> Matter:
    tracks = tracks_of(table, thread)
    if thread.status != "open":
        return Matter(thread, tracks, "", "", is_urgent=False)
    deadline = table.say("outlook.holds") if thread.holds_departure else ""
    if getattr(thread, "muted", False):
        return Matter(thread, tracks, table.say("outlook.muted"), "", is_urgent=False)
    if thread.due is not None:
        key = "outlook.lasts" if isinstance(thread, Trouble) else "outlook.left"
        deadline = deadline or table.say(key, days=max(0, thread.due - table.now.day))
    urgent = thread.holds_departure or (_is_nearly_due(table, thread) and not isinstance(thread, Trouble))
    return Matter(thread, tracks, _lead(table, thread), deadline, urgent)


def _payment(table: Table) -> Payment | None:
    """With no mortgage, wages are a threat only when they cannot be met."""
    if not (ship := table.find(Ship)):
        return None
    due = monthly(table, ship)
    short = due - funds(table)
    if short <= 0 and not mortgage(table, ship):
        return None
    # To the thousand above, so that a berthing fee is not news.
    slots = {"due": due, "day": ship.bills_due, "ship": ship, "short": -(-short // 1000) * 1000}
    key = ("short" if short > 0 else "covered") + "_late" * (ship.bills_due < table.now.day)
    return Payment(table.say(f"outlook.{key}", **slots), short > 0)


def _threatens(table: Table, thread: Thread) -> bool:
    rules = table.rules.story.threads
    if isinstance(thread, Trouble):
        # Cargo prices cut both ways. A party with its own ship needs no berth or wage, but bookings.
        trade = lost_bookings(table, thread) if table.find(Ship) else (-thread.wages, -thread.ships)
        harms = (-thread.reaction, thread.living, thread.law, *trade)
        return thread.hex == table.now.hex and max(harms) > 0
    if thread.kind in rules.threats or thread.holds_departure:
        return True
    harmless = (*table.rules.jobs.work.pressing, *rules.lapse_quietly, *rules.in_the_background)
    is_ours = isinstance(thread, Story) or type(thread) is Thread
    return is_ours and thread.kind not in harmless and _is_nearly_due(table, thread)


def _is_nearly_due(table: Table, thread: Thread) -> bool:
    return thread.due is not None and thread.due - table.now.day <= table.rules.story.threads.urgent_days


def _lead(table: Table, thread: Thread) -> str:
    """A scene that comes by itself is not announced, since its day was rolled in secret."""
    if not (isinstance(thread, Story) and thread.waiting):
        return ""
    if not (thread.call or thread.hex):
        return table.say("outlook.word") if thread.kind == GOAL else ""
    world = table.find(World, thread.hex) or table.world
    parsecs = distance(table.now.hex, world.hex)
    where = table.say("outlook.there" if parsecs else "outlook.here", world=world, parsecs=parsecs)
    days = (thread.wakes or 0) - table.now.day
    key = (
        "outlook.place"
        if thread.call in ("", thread.text)
        else "outlook.later"
        if days > 0
        else "outlook.lead"
    )
    return table.say(key, call=thread.call.rstrip("."), where=where, days=days)


def _call_note(table: Table) -> str:
    week = table.get(Week)
    if not week.number:
        return table.say("outlook.not_begun")
    if calls.CALLED in week.done:
        return table.say("outlook.called")
    return table.say("outlook.in_a_scene") if calls.in_a_scene(table) else ""


def _heading_note(table: Table, world: World) -> str:
    key = "outlook.bound" if table.now.bound_for == world.hex else "outlook.drawn"
    return table.say(key, world=world, parsecs=distance(table.now.hex, world.hex))
