"""Events 34 and 56: a weapon ruined for good, and equipment that can be mended (ruling A42)."""

from collections.abc import Callable

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Condition, Item
from offtime.model.money import share
from offtime.model.thread import Thread
from offtime.rules.core.attempts import best_attempt
from offtime.rules.core.forms import play_scene
from offtime.rules.core.kit import give, take, ware_of
from offtime.rules.core.party import befalls, party, present
from offtime.rules.core.purse import can_pay, can_spare, spend
from offtime.rules.core.tasks import percent
from offtime.rules.core.threads import close_thread, open_thread, open_threads
from offtime.rules.ship.port import ship_can_break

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
        table.then_named("ship.breakdown")
    elif struck:
        who, item = struck
        _set_condition(table, who, item, "broken")
        text = table.say("event.breakdown.thread", who=who, item=item)
        thread = open_thread(
            table, "repair", text, character=who.id, pursue=mend.name, facts={"item": item.name}
        )
        table.log("event.breakdown.broke", who=who, item=item, thread=thread)
        table.then(mend, thread_id=thread.id)
    else:
        table.log("event.breakdown.near_miss")


@step("repair.mend")
def mend(table: Table, thread_id: str) -> None:
    thread = table.get(Thread, thread_id)
    if not (broken := _broken_item(table, thread)):
        close_thread(table, thread, "dropped")
        return
    who, item = broken
    ware = ware_of(table, item)
    cost = max(1, share(item.value, table.rules.events.prices.repair_percent))
    attempt = best_attempt(table, MENDING_SKILLS, "difficult")
    mender, skill, odds = attempt.who, attempt.skill, percent(attempt.chance(table))
    options = [table.option("event.mend.later"), table.option("event.mend.scrap")]
    options.insert(0, table.option("event.mend.try", who=mender, skill=skill, odds=odds))
    in_reach = table.world.population and table.world.tech >= (ware.tl if ware else 0)
    if in_reach and can_pay(table, who, cost):
        options.insert(0, table.option("event.mend.pay", cost=cost))
    default = "pay" if in_reach and can_spare(table, who, cost) else "try"
    choice = table.ask("event.mend", options, default=default, scene=True, who=who, item=item).option
    if choice == "pay":
        spend(table, who, cost, kind="repair", memo=table.say("event.mend.memo", item=item))
        table.log("event.mend.paid", who=who, item=item, cost=cost, thread=thread)
    elif choice == "try":
        mended = attempt.throw(table)
        table.log(
            "event.mend.mended" if mended else "event.mend.failed", who=mender, item=item, thread=thread
        )
        if not mended:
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
    for thread in open_threads(table, "repair"):
        if thread.pursue == mend.name and not _broken_item(table, thread):
            close_thread(table, thread, "dropped")


def _can_break(item: Item) -> bool:
    return (
        item.kind in ("weapon", "armour", "gear", "vehicle")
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


def _broken_item(table: Table, thread: Thread) -> tuple[Character, Item] | None:
    broken = ((who, item) for who in party(table) for item in who.kit if item.condition == "broken")
    return next(((who, item) for who, item in broken if item.name == thread.facts["item"]), None)
