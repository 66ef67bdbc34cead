"""Uses for money ashore: property, a friend's venture, a faction's cause. With a ship, her account pays."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.faction import HIGHEST_STANDING, Faction
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.thread import Deed, Venture
from offtime.model.world import World
from offtime.rulebook.prose import capital
from offtime.rulebook.schemas.story import Estate
from offtime.rules.core.cast import attitude, remember
from offtime.rules.core.circle import on_world
from offtime.rules.core.deeds import take_deed
from offtime.rules.core.factions import change_standing, factions_near
from offtime.rules.core.favours import owe_favour
from offtime.rules.core.threads import close_thread, open_thread, open_threads, when_due
from offtime.rules.ship.hold import account, funds, trader


def _invest(table: Table, cost: int, kind: str, memo: str) -> None:
    if cost > funds(table):
        table.refuse("invest.estate.too_dear", cost=cost, funds=funds(table))
    table.ledger.debit(account(table), cost, kind=kind, memo=memo)


def _estates(table: Table) -> dict[str, Estate]:
    owned = [it.place for it in open_threads(table, Deed, lambda it: it.hex == table.now.hex)]
    return {
        id: it
        for id, it in table.rules.story.means.estates.items()
        if not table.now.away
        and it.population <= table.world.population
        and it.name not in owned
        and it.cr <= funds(table)
    }


@step("invest.estate", aside="party", when=_estates)
def buy_property(table: Table) -> None:
    estates = _estates(table)
    options = [
        table.option(
            "invest.estate.buy",
            id=id,
            place=it.name,
            price=it.cr,
            rent=it.rent,
            deepens=table.say("invest.estate.deepens", percent=it.deepens) if it.deepens else "",
        )
        for id, it in estates.items()
    ]
    answer = table.ask(
        "invest.estate",
        [*options, table.option("ship.leave_it")],
        default="leave_it",
        world=table.world,
        funds=funds(table),
        days=table.rules.events.prices.rent_days,
    )
    if estate := estates.get(answer.option):
        _invest(table, estate.cr, "property", capital(estate.name))
        deed = take_deed(table, trader(table), estate.name, estate.cr, estate.rent, table.world)
        deed.deepens, deed.at_full_price = estate.deepens, True


def _friends(table: Table) -> list[Person]:
    """Those on this world who like the party, and have none of its money already."""
    if table.now.away or funds(table) < table.rules.story.means.backing.least:
        return []
    backed = [it.person for it in open_threads(table, Venture)]
    here = (id for id in on_world(table, table.now.hex) if id not in backed)
    return [it for it in (table.get(Person, id) for id in here) if attitude(table, it) > 0]


@step("invest.friend", aside="party", when=_friends)
def back_a_friend(table: Table) -> None:
    rules, friends = table.rules.story.means.backing, {it.id: it for it in _friends(table)}
    stake_field = table.field(
        "invest.friend.stake", "credits", rules.least, least=rules.least, most=rules.most
    )
    options = [
        table.option("invest.friend.back", id=id, fields=[stake_field], person=it, role=it.role)
        for id, it in friends.items()
    ]
    answer = table.ask(
        "invest.friend",
        [*options, table.option("ship.leave_it")],
        default="leave_it",
        funds=funds(table),
        days=rules.days,
    )
    if not (person := friends.get(answer.option)):
        return
    stake, what = answer.number("stake"), table.one_of("ventures", rules.ventures)
    _invest(table, stake, "venture", table.say("invest.friend.memo", person=person))
    text = table.say("invest.friend.thread", person=person, stake=stake, what=what)
    venture = Venture(text=text, person=person.id, due=table.now.day + rules.days, stake=stake, what=what)
    open_thread(table, venture)
    table.log(
        "invest.friend.backed",
        kind="money",
        who=trader(table),
        person=person,
        stake=stake,
        what=what,
        thread=venture,
    )
    remember(table, person, 1, table.say("invest.friend.why", what=what), thread=venture.id)


@when_due
@step("invest.wind_up", about=Venture)
def wind_up(table: Table, thread_id: str) -> None:
    venture = table.get(Venture, thread_id)
    person, stake = table.get(Person, venture.person), venture.stake
    back = share(stake, table.look_up(table.rules.story.means.backing.returns))
    table.ledger.credit(
        account(table), back, kind="venture", memo=table.say("invest.friend.memo", person=person)
    )
    how = "gain" if back >= stake else "loss" if back else "ruin"
    table.log(
        f"invest.friend.{how}",
        kind="money",
        person=person,
        what=venture.what,
        sum=back,
        stake=stake,
        thread=venture,
    )
    close_thread(table, venture, "done" if back >= stake else "failed")
    if back < stake:
        owe_favour(table, person, trader(table), venture.id)


def _price_of_standing(table: Table, faction: Faction) -> int:
    return table.rules.story.means.backing.a_standing * max(1, faction.standing + 1)


def _causes(table: Table) -> list[Faction]:
    """Each takes one gift a week."""
    done = table.get(Week).done
    near = [] if table.now.away else [it for it in factions_near(table) if f"backed:{it.id}" not in done]
    return [
        it for it in near if it.standing < HIGHEST_STANDING and _price_of_standing(table, it) <= funds(table)
    ]


@step("invest.faction", aside="party", when=_causes)
def back_a_faction(table: Table) -> None:
    causes = {it.id: it for it in _causes(table)}
    options = [
        table.option(
            "invest.faction.back",
            id=id,
            faction=it,
            cost=_price_of_standing(table, it),
            world=table.get(World, it.hex),
            was=it.standing,
            standing=it.standing + 1,
        )
        for id, it in causes.items()
    ]
    answer = table.ask(
        "invest.faction", [*options, table.option("ship.leave_it")], default="leave_it", funds=funds(table)
    )
    if not (faction := causes.get(answer.option)):
        return
    cost = _price_of_standing(table, faction)
    _invest(table, cost, "backing", table.say("invest.faction.memo", faction=faction))
    table.get(Week).done.append(f"backed:{faction.id}")
    change_standing(faction, 1)
    table.log("invest.faction.backed", kind="money", who=trader(table), faction=faction, cost=cost)
    if faction.rival:
        change_standing(rival := table.get(Faction, faction.rival), -1)
        table.log("invest.faction.noticed", kind="money", rival=rival)
