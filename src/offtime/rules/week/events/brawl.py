"""Event 24: a brawl."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.cast import remember, someone
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.party import anyone, present, still_with_us
from offtime.rules.core.tips import forewarned
from offtime.rules.law.stops import check


@step("fight.brawl", dice="fights")
def brawl(table: Table) -> None:
    """A fight that nobody dies of (ruling A39)."""
    rules, who = table.rules.action.combat.brawls, anyone(table)
    if not table.world.population:
        table.log("fight.brawl.nobody", kind="quiet", who=who, world=table.world)
        return
    if forewarned(table, "brawl"):
        return
    person = someone(table, table.pick("brawler", rules.roles), table.say("fight.brawl.what"), greet=False)
    extra = table.roll(table.name("fight.brawl.extra"), rules.extra, secret=True)
    number = len(present(table)) + max(0, extra)
    place, cause = table.say("fight.brawl.place"), table.say("fight.brawl.cause")
    table.log("fight.brawl.began", who=who, person=person, role=person.role, place=place, cause=cause)
    args = {"who_id": who.id, "person_id": person.id}
    foes = table.say("fight.brawl.friend")
    start_fight(
        table, foes, number, leader=person, lethal=False, level=0, then=after_brawl.name, then_args=args
    )


@step("fight.after_brawl", dice="fights")
def after_brawl(table: Table, who_id: str, person_id: str, outcome: str) -> None:
    """The loser pays for the furniture, and the winner is still there when the police come."""
    if not (who := still_with_us(table, who_id)):
        return
    person = table.get(Person, person_id)
    rules = table.rules.action.combat.brawls
    if outcome == "lost":
        cost = table.roll(table.name("fight.brawl.damages_memo"), rules.damages)
        table.ledger.debit(who, cost, kind="expense", memo=table.say("fight.brawl.damages_memo"))
        table.log("fight.brawl.damages", kind="money", who=who, cost=cost)
    elif outcome == "won" and table.chance("no hard feelings", rules.friends_percent):
        remember(table, person, 3, table.say("fight.brawl.drink_memory", who=who, person=person))
        table.log("fight.brawl.drink", who=who, person=person)
    elif outcome == "won":
        table.then(check, offence="brawling", who_id=who.id)
    invite_telling(table, "fight.brawl.ask", who=who, person=person)
