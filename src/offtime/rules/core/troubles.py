"""Unrest, disaster and the moves of powers: dated conditions of a world (ruling A45)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.model.thread import Trouble
from offtime.model.world import World
from offtime.rulebook.schemas.plots import Trouble as Terms
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.party import present
from offtime.rules.core.threads import close_thread, open_thread, open_threads, when_due

FIGURES = ("reaction", "living", "prices", "law", "wages", "ships")
RELIEF = "trouble.relief"
"""Its cues are the words of those troubles in which people need help."""


def troubles_here(table: Table, hex: str = "") -> list[Trouble]:
    return open_threads(table, Trouble, lambda it: it.hex == (hex or table.now.hex))


def lost_bookings(table: Table, trouble: Trouble | Terms) -> tuple[int, int]:
    """Per cent of the freight, and of the passengers, that a ship would have taken from that world."""
    rules = table.rules.ship.trade.bookings
    both = min(100, max(0, -trouble.ships * rules.percent_a_ship, rules.by_trouble.get(trouble.word, 0)))
    return max(both, -trouble.freight), both


def begin_trouble(table: Table, terms: Terms, name: str, world: World, parent: str = "") -> Trouble:
    """On an empty world nobody is left to sour or to overcharge, but supplies still run down."""
    figures = {key: getattr(terms, key) for key in FIGURES}
    worded = {"cheaper" if key == "living" and n < 0 else key: n for key, n in figures.items() if n}
    effects = [table.say(f"happening.trouble.{key}", n=n, less=-n) for key, n in worded.items()]
    if table.find(Ship) and (lost := lost_bookings(table, terms)[0]):
        effects.append(table.say("happening.trouble.freight", n=lost))
    ends = table.now.day + WEEK * max(1, table.roll("Weeks that it lasts", terms.weeks))
    text = table.say(
        f"happening.trouble.{'thread' if effects else 'bare'}", name=name, world=world, effects=effects
    )
    trouble = Trouble(
        text=text, hex=world.hex, due=ends, parent=parent, name=name, word=terms.word, **figures
    )
    trouble.freight = terms.freight
    trouble.needs_hands = bool(world.population) and terms.word in table.rules.story.occasions[RELIEF].cues
    # Its figures matter only to those who are there, and its page has them.
    if world.hex != table.now.hex:
        text = table.say("happening.trouble.bare", name=name, world=world)
    table.mark("happening.trouble.begins", text=text, ends=ends, thread=open_thread(table, trouble))
    return trouble


@step("happening.trouble_costs")
def pay_for_troubles(table: Table) -> None:
    """With the week's upkeep."""
    here = present(table)
    for trouble in (it for it in troubles_here(table) if it.living):
        for who in here:
            memo = table.say("happening.trouble.memo", name=trouble.name)
            table.ledger.debit(who, trouble.living, kind="upkeep", memo=memo)
        cost = trouble.living * len(here)
        table.get(Week).books -= cost
        if asked_to_stop(table):
            table.log("happening.trouble.paid", kind="money", name=trouble.name, cost=cost, thread=trouble)


@when_due
@step("happening.trouble_ends", about=Trouble)
def trouble_ends(table: Table, thread_id: str) -> None:
    trouble = table.get(Trouble, thread_id)
    close_thread(table, trouble, "done")
    if trouble.needs_hands and trouble.hex == table.now.hex and not table.now.away:
        table.log("happening.trouble.ends", kind="news", name=trouble.name, thread=trouble)
