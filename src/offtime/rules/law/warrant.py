"""A price on a traveller's head: bounty hunters keep turning up until it is bought off."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.character import Character
from offtime.model.thread import Warrant
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.party import present
from offtime.rules.core.threads import close_thread, open_thread, when_due


@step("law.warrant", dice="tasks")
def warrant(table: Table, character: str) -> None:
    who = table.get(Character, character)
    if bounty := _bounty(who):
        text = table.say("career.warrant.thread", who=who, bounty=bounty)
        thread = open_thread(table, Warrant(text=text, character=who.id))
        _lie_low(table, thread)
        table.log("career.warrant.opened", kind="thread", who=who, bounty=bounty, thread=thread)


@when_due
@step("law.hunters", dice="tasks", about=Warrant)
def hunters(table: Table, thread_id: str) -> None:
    thread, rules = table.get(Warrant, thread_id), table.rules.careers.life.warrant
    who = table.get(Character, thread.character)
    if who.id not in table.now.party:
        close_thread(table, thread, "dropped")
        return
    _lie_low(table, thread)
    if not table.world.population or who not in present(table):
        return
    bounty, number = _bounty(who), max(1, table.roll("Bounty hunters", rules.hunters))
    table.log("career.warrant.found", kind="law", who=who, number=number, world=table.world, thread=thread)
    among = ("pay", "fight") if table.ledger.balance(who) >= bounty else ("fight", "owe")

    def option(it: str) -> Option:
        return table.option(f"career.warrant.{it}", bounty=bounty)

    if table.choose("career.warrant", among, option, default=among[0], who=who) == "fight":
        foes, args = table.say("career.warrant.foe"), {"thread_id": thread.id}
        start_fight(
            table,
            foes,
            number,
            weapon=rules.weapon,
            armour=rules.armour,
            then=after_fight.name,
            then_args=args,
        )
    else:
        _buy_off(table, thread, who, "paid")


@step("law.after_hunters", dice="tasks", about=Warrant)
def after_fight(table: Table, thread_id: str, outcome: str) -> None:
    """Hunters who win are paid all the same, and a prisoner is a trouble to ship."""
    thread = table.get(Warrant, thread_id)
    who = table.get(Character, thread.character)
    if not who.alive:
        close_thread(table, thread, "failed")
    elif outcome == "lost":
        _buy_off(table, thread, who, "taken")


def _bounty(who: Character) -> int:
    return sum(service.bounty for service in who.careers)


def _lie_low(table: Table, thread: Warrant) -> None:
    weeks = table.roll("Weeks of peace", table.rules.careers.life.warrant.weeks, secret=True)
    thread.due = table.now.day + WEEK * weeks


def _buy_off(table: Table, thread: Warrant, who: Character, how: str) -> None:
    bounty = _bounty(who)
    table.ledger.debit(who, bounty, kind="expense", memo=table.say("career.warrant.memo"))
    for service in who.careers:
        service.bounty = 0
    close_thread(table, thread, "done")
    table.log(f"career.warrant.{how}", kind="law", who=who, bounty=bounty, thread=thread)
