"""Box 16 with a ship: stay, or compare the worlds in range and go."""

from collections import Counter
from dataclasses import replace

from offtime.engine.questions import Option, Pace
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.money import cr
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rulebook.prose import capital
from offtime.rules.core.heading import Bearing, heading
from offtime.rules.core.leads import lead_here, lead_words
from offtime.rules.core.tasks import percent
from offtime.rules.core.threads import held_up, open_threads, pursue
from offtime.rules.core.worlds import trade_codes
from offtime.rules.ship.adrift import carrier_option, hire_carrier, should_be_carried
from offtime.rules.ship.buying import ask_around, offer_words
from offtime.rules.ship.captain import choose_load, likely_sales, misjump_chance, would_stay
from offtime.rules.ship.charters import turn_down_charter
from offtime.rules.ship.costs import fuel_at, monthly, overhaul, weeks_of_money
from offtime.rules.ship.crew import can_sign_on, fill_posts, grounded, hands, starting_level, vacancies
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.hiring import see_applicants
from offtime.rules.ship.hold import funds, goods_in
from offtime.rules.ship.loading import load_ship
from offtime.rules.ship.loads import Load, best_load, burns_unrefined, chartered, forecast, gamble, safe_load
from offtime.rules.ship.market import (
    backwater,
    destinations,
    first_time,
    is_cut_off,
    market,
    parsecs_to,
    roll_bargain,
    roll_charter,
    roll_traffic,
)
from offtime.rules.ship.meetings import pirate_chance
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.passengers import likely_deaths
from offtime.rules.ship.prices import base_value, roughly
from offtime.rules.ship.repairs import can_overhaul, failure_chance, overhaul_ship
from offtime.rules.ship.routes import route_of

CREW_SOUGHT = "crew sought"


@step("ship.port", dice="ship")
def port(table: Table) -> None:
    """One set of throws a week, with no rerolls (ruling A29)."""
    ship = table.find(Ship)
    if ship is None:
        table.then_named(*table.rules.week.with_no_ship)
        return
    table.then(roll_bargain)
    table.then(ask_around)
    for world in destinations(table, ship):
        roll_traffic(table, world)
    if first_time(table, "charter offered"):
        roll_charter(table, ship, table.rules.ship.trade.custom.charter_offered)
    # Nine throws for each world in range would bury the journal, and the comparison shows their results.
    table.leave_dice_out()
    table.then(stay_or_go)


def ship_can_break(table: Table) -> bool:
    """Whether event 56 could fall on the party's ship, by the step `ship.breakdown`."""
    return table.find(Ship) is not None


@step("ship.choose", dice="ship")
def stay_or_go(table: Table) -> None:
    ship, here = table.find(Ship), market(table)
    # An aside may have sold the ship or changed its range.
    if ship is None or any(world.hex not in here.traffic for world in destinations(table, ship)):
        table.then(port)
        return
    hold, why_not = held_up(table), grounded(table, ship)
    loads = {} if hold or why_not else _loads(table, ship)
    bound = heading(table)
    beyond = bound if bound and loads and is_cut_off(table, ship, bound) else None
    bearing = Bearing(table, bound, ship.jump) if bound and not (beyond or table.unseen) else None
    shared = _on_every_run(table, ship, loads)
    options = [_compared(table, ship, id, load, bearing, shared) for id, load in loads.items()]
    options += _other_ways(table, ship)
    if not (hold or why_not) and (beyond or backwater(table, ship, table.now.hex)):
        options += carrier_option(table, ship, beyond)
    if beyond:
        why_not = table.say("ship.choose.cut_off", to=beyond)
    default = _advice(table, ship, loads, [option.id for option in options])
    pace: Pace = "routine" if default == "stay" and not lead_here(table) else "notable"
    answer = table.ask(
        "ship.choose",
        options,
        default=default,
        pace=pace,
        ship=ship,
        world=table.world,
        why_not=hold.text if hold else why_not or lead_words(table),
        offer=offer_words(table),
        shared=table.say("ship.choose.shared", notes="; ".join(shared)) if shared else "",
        funds=funds(table),
        bills=table.say(
            "ship.choose.overdue" if ship.bills_due <= table.now.day else "ship.choose.due",
            monthly=monthly(table, ship),
            day=ship.bills_due,
        ),
    )
    if answer.option in ("stay", "overhaul", "carrier"):
        turn_down_charter(table, ship)
    if answer.option in loads:
        table.then(load_ship, to=loads[answer.option].to.hex, charter=answer.option == "charter")
    elif answer.option == "crew":
        first_time(table, CREW_SOUGHT)
        fill_posts(table, ship, hiring=False)
        for post in vacancies(table, ship):
            table.then(see_applicants, post=post, best=starting_level(table, post))
        table.then(stay_or_go)
    elif answer.option == "overhaul":
        overhaul_ship(table, ship)
    elif answer.option == "carrier":
        hire_carrier(table, ship, answer.text("world"))
    elif answer.option == "clear" and hold:
        pursue(table, hold)
        table.then(back_aboard)


@step("ship.back", dice="ship")
def back_aboard(table: Table) -> None:
    """Papers that are still not in order keep the ship another week."""
    if not held_up(table):
        table.then(port)
    elif ship := table.find(Ship):
        turn_down_charter(table, ship)


def _loads(table: Table, ship: Ship) -> dict[str, Load]:
    worlds = {world.hex: world for world in destinations(table, ship)}
    loads = {hex: best_load(table, ship, world) for hex, world in worlds.items()}
    if to := worlds.get(market(table).charter_to):
        loads["charter"] = chartered(table, ship, to)
    return loads


def _other_ways(table: Table, ship: Ship) -> list[Option]:
    options = [table.option("ship.choose.stay", world=table.world, weeks=weeks_of_money(table, ship))]
    if hold := held_up(table):
        options.append(table.option("ship.choose.clear", hold=hold.text))
    if posts := vacancies(table, ship):
        options.append(table.option("ship.choose.crew", posts=posts))
    if can_overhaul(table, ship):
        options.append(
            table.option("ship.choose.overhaul", cost=overhaul(table, ship), day=ship.overhaul_due)
        )
    return options


def _advice(table: Table, ship: Ship, loads: dict[str, Load], offered: list[str]) -> str:
    if can_sign_on(table, ship) and CREW_SOUGHT not in market(table).done:
        return "crew"
    if "overhaul" in offered and ship.overhaul_due <= table.now.day + 2 * WEEK:
        return "overhaul"
    if "carrier" in offered and backwater(table, ship, table.now.hex) and should_be_carried(table, ship):
        return "carrier"
    if loads:
        return "stay" if would_stay(table, ship) else choose_load(table, ship, loads)
    return next(way for way in ("clear", "crew", "carrier", "stay") if way in offered)


def _on_every_run(table: Table, ship: Ship, loads: dict[str, Load]) -> list[str]:
    """The cuts and risks that are said once, and left out of each row."""
    if table.unseen or len(loads) < 2:
        return []
    first, *others = ([*_cuts(table, it), *_risks(table, ship, it)] for it in loads.values())
    return [it for it in first if all(it in other for other in others)]


def _cuts(table: Table, load: Load) -> list[str]:
    return [] if load.charter else market(table).traffic[load.to.hex].cuts


def _compared(
    table: Table, ship: Ship, id: str, load: Load, bearing: Bearing | None, shared: list[str]
) -> Option:
    if table.unseen:
        return Option(id=id, label="")
    bet = gamble(table, ship, load) if is_lean(table) else {}
    load = safe_load(table, ship, load.to) if bet else load
    to, money, aboard = load.to, forecast(table, ship, load), Counter(load.passengers)
    none = table.say("ship.fact.none")
    berths = [table.say(f"ship.fact.{kind}", count=count) for kind, count in aboard.items() if count]
    carried = (
        table.say("ship.fact.whole") if load.charter else table.say("ship.fact.tons", tons=sum(load.lots))
    )
    facts = {
        "freight": f"{cr(money.freight)} ({carried})" if money.freight else none,
        "fares": f"{cr(money.fares)} ({', '.join(berths)})" if berths else none,
        "costs": cr(money.fuel + money.life_support),
    }
    if is_lean(table):
        facts |= {"safe": cr(money.net), "gamble": table.say("ship.fact.gamble", **bet) if bet else none}
    else:
        facts["speculation"] = _about(table, money.speculation) if load.buy else none
        facts["net"] = _about(table, money.net) if load.buy else cr(money.net)
    risks = _risks(table, ship, load)
    own = "; ".join(it for it in risks if it not in shared)
    facts["risks"] = own or table.say("ship.risk.no_others" if risks else "ship.risk.none")
    if any(lot.kind == "goods" for lot in ship.cargo):
        facts["sales"] = _sales(table, ship, to)
    kinds = dict.fromkeys(it.kind for it in open_threads(table, where=lambda it: it.hex == to.hex))
    business = [it for it in kinds if it not in table.rules.story.threads.in_the_background]
    option = table.option(
        "ship.choose.charter" if load.charter else "ship.choose.go",
        id=id,
        to=to,
        profile=" ".join([to.hex, to.uwp, *trade_codes(table, to)]),
        parsecs=parsecs_to(table, to),
        who=table.get(Person, market(table).charterer) if load.charter else "",
        business=table.say("ship.choose.business", kinds=business) if business else "",
    )
    headed = {table.say(f"ship.heading.{heading}"): fact for heading, fact in facts.items()}
    hints = [bearing.words(table, to.hex) if bearing else "", option.hint.strip()]
    hints += [capital(it) for it in _cuts(table, load) if it not in shared]
    if route := route_of(ship):
        hints.append(table.say("ship.route.on" if to.hex in route.worlds else "ship.route.off"))
    return replace(option, hint=" · ".join(filter(None, hints)), facts=headed)


def _about(table: Table, sum: int) -> str:
    return table.say("ship.fact.about", sum=roughly(sum))


def _sales(table: Table, ship: Ship, to: World) -> str:
    """Of the goods that are already aboard."""
    if not (likely := likely_sales(table, ship, to)):
        return table.say("ship.fact.none")
    if not is_lean(table):
        return _about(table, likely)
    lots = [lot for lot in ship.cargo if lot.kind == "goods" and lot.origin != to.hex]
    ends = [Outlook(table, goods_in(table, lot), to).between(base_value(table, lot)) for lot in lots]
    bad, good = (roughly(sum(end)) for end in zip(*ends, strict=True))
    return table.say("ship.fact.between", bad=bad, good=good)


def _risks(table: Table, ship: Ship, load: Load) -> list[str]:
    to, unrefined = load.to, burns_unrefined(ship, load.fuel)
    odds = {
        "misjump": misjump_chance(table, ship, unrefined),
        "failure": failure_chance(table, ship, unrefined),
        "pirates": pirate_chance(table, to),
    }
    sources = fuel_at(table, ship, to)
    warnings = {
        "no_medic": ship.low_berths and not (load.charter or hands(table, ship, "medic")),
        "amber": to.amber,
        "red": to.red,
        "unknown": not to.surveyed,
        "empty": to.digit("population") == 0,
        "no_fuel": to.surveyed and not sources,
        "raw_fuel": sources and not ship.rugged and all(burns_unrefined(ship, it) for it in sources),
    }
    risks = [table.say(f"ship.risk.{risk}", odds=percent(chance)) for risk, chance in odds.items() if chance]
    if sleepers := load.passengers.get("low", 0):
        risks.append(likely_deaths(table, ship, sleepers))
    return risks + [table.say(f"ship.risk.{risk}") for risk, holds in warnings.items() if holds]
