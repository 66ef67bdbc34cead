"""Event 45: one traveller's portable goods go into two piles, and one pile is lost (ruling A44)."""

from dataclasses import replace

from offtime.engine.questions import Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.thread import Theft
from offtime.rulebook.prose import capital
from offtime.rules.core.forms import play_scene
from offtime.rules.core.holding import hold_for
from offtime.rules.core.kit import counted, give, item_of, label, take
from offtime.rules.core.party import befalls, present, still_with_us
from offtime.rules.core.tasks import skill_throw
from offtime.rules.core.threads import close_thread, open_thread, pursuit
from offtime.rules.core.tips import forewarned

PILES = ("first", "second")


@step("event.robbery")
def robbery(table: Table) -> None:
    if forewarned(table, "robbery"):
        return
    if victims := [who for who in present(table) if _portable(table, who)]:
        hold_for(table, two_piles, who_id=befalls(table, victims).id)
    else:
        table.log("event.robbery.near_miss")


@step("event.two_piles")
def two_piles(table: Table, who_id: str) -> None:
    if not (who := still_with_us(table, who_id)):
        return
    lots = _lots(_portable(table, who))
    piles = _even_piles(lots)
    choices = {pile: table.say(f"event.robbery.{pile}") for pile in PILES}
    fields = [
        Field(
            id=f"lot{n}", label=capital(label(table, lot)), kind="select", choices=choices, default=piles[n]
        )
        for n, lot in enumerate(lots)
    ]
    options = [table.option("event.robbery.toss"), table.option("event.robbery.rearrange", fields=fields)]
    nothing = [table.say("event.robbery.nothing")]
    first, second = ([counted(lot) for lot in _pile(lots, piles, pile)] or nothing for pile in PILES)
    answer = table.ask("event.robbery", options, who=who, first=first, second=second)
    if answer.option == "rearrange":
        piles = [answer.text(field.id) for field in fields]
    lost = _pile(lots, piles, table.look_up(table.rules.events.sums.lost_pile))
    if not lost:
        table.log("event.robbery.foiled", who=who)
        return
    stolen = [take(table, who, item_of(who, lot.id), lot.quantity) for lot in lost]
    goods = [counted(item) for item in stolen]
    text = table.say("event.robbery.thread", who=who, goods=goods, world=table.world)
    due = table.now.day + table.rules.events.prices.trail_lasts_days
    thread = open_thread(table, Theft(text=text, hex=table.now.hex, character=who.id, due=due, items=stolen))
    table.log("event.robbery.robbed", who=who, goods=goods, thread=thread)
    table.then(play_scene, prompt=table.say("event.robbery.scene"))


@pursuit
@step("task.trace_stolen", about=Theft)
def trace(table: Table, thread_id: str) -> None:
    thread = table.get(Theft, thread_id)
    search = skill_throw(table, "streetwise", target=table.rules.events.prices.trace_stolen)
    seeker = search.who
    if not search.succeeds(table):
        table.log("event.robbery.cold", who=seeker, thread=thread)
        return
    owner = table.get(Character, thread.character) if thread.character in table.now.party else seeker
    stolen = thread.items
    table.log("event.robbery.found", who=seeker, goods=[counted(item) for item in stolen], thread=thread)
    for item in stolen:
        give(owner, replace(item, id=table.new_id("i")))
    close_thread(table, thread, "done")


def _portable(table: Table, who: Character) -> list[Item]:
    """Tickets are made out to their holder, so they are as safe as money."""
    heaviest = table.rules.events.prices.portable_kg
    return [item for item in who.kit if item.kind != "ticket" and item.kg <= heaviest]


def _lots(items: list[Item]) -> list[Item]:
    """Several of a thing are halved, so that they can go in both piles. The dearest lot is first."""
    halves = (
        replace(it, quantity=n) for it in items for n in (it.quantity // 2, (it.quantity + 1) // 2) if n
    )
    return sorted(halves, key=lambda lot: -lot.value * lot.quantity)


def _even_piles(lots: list[Item]) -> list[str]:
    worth = dict.fromkeys(PILES, 0)
    piles = []
    for lot in lots:
        piles.append(min(PILES, key=worth.__getitem__))
        worth[piles[-1]] += max(1, lot.value) * lot.quantity
    return piles


def _pile(lots: list[Item], piles: list[str], which: str) -> list[Item]:
    return [lot for lot, pile in zip(lots, piles, strict=True) if pile == which]
