"""Events 34 and 56: a weapon ruined for good, and equipment that can be mended (ruling A42)."""

from collections.abc import Callable

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Condition, Item
from offtime.model.money import share
from offtime.model.thread import Repair
from offtime.rules.core.forms import play_scene
from offtime.rules.core.kit import give, take, ware_of
from offtime.rules.core.party import befalls, party, present
from offtime.rules.core.purse import can_spare
from offtime.rules.core.tasks import best_task
from offtime.rules.core.threads import close_thread, open_thread, open_threads, pursuit
from offtime.rules.core.ways import Price, offer_ways, way
from offtime.rules.ship.port import ship_can_break
from offtime.rules.ship.repairs import breakdown as ship_breaks_down

MENDING_SKILLS = ("Mechanics", "Electronics", "Armory")


@step("event.ruined_weapon")
def ruined_weapon(table: Table) -> None:
    """With no weapon to hand, the player may let it fall on other kit; it is never rerolled (ruling A34)."""
    struck = _strike(table, lambda item: item.kind == "weapon")
    if not struck:
        struck = _strike(table, _can_break)
        if not struck or not table.confirm(
            "event.ruined.instead", default=False, who=struck[0], item=struck[1]
        ):
            table.log("event.ruined.near_miss")
            return
    who, item = struck
    ware = ware_of(table, item)
    gun = item.what in table.rules.gear.loads
    sort = "laser" if "laser" in item.what else "gun" if gun else "blade" if ware and ware.skill else "other"
    _set_condition(table, who, item, "ruined")
    table.log(f"event.ruined.{sort}", who=who, item=item)
    table.then(play_scene, prompt=table.say("event.ruined.scene", item=item))


@step("event.breakdown")
def breakdown(table: Table) -> None:
    struck = _strike(table, _can_break)
    if ship_can_break(table) and table.confirm("event.breakdown.ship", default=not struck):
        table.then(ship_breaks_down)
    elif struck:
        who, item = struck
        _set_condition(table, who, item, "broken")
        text = table.say("event.breakdown.thread", who=who, item=item)
        thread = open_thread(table, Repair(text=text, character=who.id, item=item.name))
        table.log("event.breakdown.broke", who=who, item=item, thread=thread)
        table.then(mend, thread_id=thread.id)
    else:
        table.log("event.breakdown.near_miss")


@pursuit
@step("repair.mend", about=Repair)
def mend(table: Table, thread_id: str) -> None:
    thread = table.get(Repair, thread_id)
    if not (broken := _broken_item(table, thread)):
        close_thread(table, thread, "dropped")
        return
    who, item = broken
    ware = ware_of(table, item)
    cost = max(1, share(item.value, table.rules.events.prices.repair_percent))
    ways = [way(table, "event.mend.try", best_task(table, MENDING_SKILLS, "difficult"))]
    if table.world.population and table.world.tech >= (ware.tl if ware else 0):
        price = Price(cost, who, "repair", table.say("event.mend.memo", item=item))
        ways.insert(0, way(table, "event.mend.pay", None, price, appeal=can_spare(table, who, cost)))
    ways += [way(table, f"event.mend.{it}", appeal=0) for it in ("later", "scrap")]
    taken = offer_ways(table, "event.mend", ways, who=who, item=item)
    choice = taken.id
    if choice == "pay":
        table.log("event.mend.paid", who=who, item=item, cost=cost, thread=thread)
    elif choice == "try":
        table.log(
            f"event.mend.{'mended' if taken.won else 'failed'}", who=taken.who, item=item, thread=thread
        )
        if not taken.won:
            return
    elif choice == "scrap":
        take(table, who, item)
        table.log("shop.discarded", who=who, item=item, thread=thread)
        close_thread(table, thread, "dropped")
        return
    else:
        return
    _set_condition(table, who, item, "working")
    close_thread(table, thread, "done")


@step("repair.tidy")
def forget_what_is_gone(table: Table) -> None:
    """A broken thing may since have been sold, stolen or edited."""
    for thread in open_threads(table, Repair):
        if not _broken_item(table, thread):
            close_thread(table, thread, "dropped")


def _can_break(item: Item) -> bool:
    return (
        item.kind in ("weapon", "armour", "gear", "vehicle")
        # A keepsake has no works.
        and (item.kind != "gear" or bool(item.what))
        and not item.contraband
        and "rations" not in item.what
    )


def _strike(table: Table, eligible: Callable[[Item], bool]) -> tuple[Character, Item] | None:
    def exposed(who: Character) -> list[Item]:
        return [item for item in who.kit if item.condition == "working" and eligible(item)]

    if not (owners := [who for who in present(table) if exposed(who)]):
        return None
    who = befalls(table, owners)
    return who, table.pick("which item", exposed(who))


def _set_condition(table: Table, who: Character, item: Item, condition: Condition) -> None:
    one = take(table, who, item)
    one.condition = condition
    give(who, one)


def _broken_item(table: Table, thread: Repair) -> tuple[Character, Item] | None:
    broken = ((who, item) for who in party(table) for item in who.kit if item.condition == "broken")
    return next(((who, item) for who, item in broken if item.name == thread.item), None)
