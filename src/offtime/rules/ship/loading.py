"""Taking on a load, which the player may change but can never make too big, and lifting."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.errors import quoted
from offtime.model.person import Person
from offtime.model.ship import Lot, Ship
from offtime.model.world import World
from offtime.rules.core.cast import appear
from offtime.rules.ship.buying import buy, most_to_buy, quantity_field
from offtime.rules.ship.charters import turn_down_charter
from offtime.rules.ship.complications import check_lots
from offtime.rules.ship.costs import cast_off, pay, trip_fuel
from offtime.rules.ship.crew import grounded, most_high_passengers, spare_staterooms
from offtime.rules.ship.demand import report_words
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.hold import amount, berthed_ship
from offtime.rules.ship.jump import jump
from offtime.rules.ship.loads import (
    Load,
    best_load,
    burns_unrefined,
    chartered,
    forecast,
    fuel_sources,
    gamble,
    safe_load,
    tons_taken,
)
from offtime.rules.ship.market import PASSAGES, destinations, market, parsecs_to
from offtime.rules.ship.passengers import likely_deaths
from offtime.rules.ship.prices import purchase_price, roughly
from offtime.rules.ship.routes import count_sailing


@step("ship.load", dice="ship")
def load_ship(table: Table, to: str, charter: bool) -> None:
    ship, world = berthed_ship(table), table.get(World, to)
    still_on_offer = market(table).charter_to == to if charter else to in market(table).traffic
    if ship is None or not still_on_offer or not can_lift_for(table, ship, world):
        table.then_named(*table.rules.week.back_to_port)
        return
    careful = chartered(table, ship, world) if charter else best_load(table, ship, world)
    bet, bargain = gamble(table, ship, careful) if is_lean(table) else {}, market(table).bargain
    load = safe_load(table, ship, world) if bet else careful
    net = roughly(forecast(table, ship, load).net)
    options = [
        table.option("ship.load.safe" if bet else "ship.load.lift", id="lift", to=world, net=net),
        table.option("ship.load.change", fields=_fields(table, ship, load)),
        table.option("ship.load.back"),
    ]
    awake = replace(load, passengers={**load.passengers, "low": 0})
    if sleepers := load.passengers.get("low", 0):
        less, deaths = roughly(forecast(table, ship, awake).net), likely_deaths(table, ship, sleepers)
        options.insert(1, table.option("ship.load.awake", net=less, deaths=deaths))
    if bet and bargain:
        report, tons = report_words(table, bargain.goods, world), sum(bet["load"].lots)
        options.insert(1, table.option("ship.load.gamble", report=report, tons=tons, **bet))
    answer = table.ask(
        "ship.load",
        options,
        # Low berths kill, which would spoil a light story.
        default="awake" if sleepers and table.settings.tone == "light" else "lift",
        auto="gamble" if bet and careful.buy else "lift",
        ship=ship,
        which=table.say("ship.load.safe_run" if bet else "ship.load.best"),
        to=world,
        manifest=_manifest(table, load),
        fuel=_fuel_words(table, ship, world)[load.fuel],
        taken=ship.free_tons if charter else tons_taken(table, load),
        room=ship.free_tons,
    )
    if answer.option == "back":
        table.then_named(*table.rules.week.back_to_port)
        return
    if answer.option == "change":
        _change(table, ship, load, answer)
    _lift(table, ship, {"gamble": bet.get("load", load), "awake": awake}.get(answer.option, load))


def can_lift_for(table: Table, ship: Ship, to: World) -> bool:
    """Asked again at loading, because an aside may have changed the ship or its crew."""
    return to in destinations(table, ship) and not grounded(table, ship)


def _fuel_words(table: Table, ship: Ship, to: World) -> dict[str, str]:
    tons, costs = ship.fuel_tons - ship.fuel, fuel_sources(table, ship, to)
    return {
        it: table.say(f"ship.fuel.{it}", tons=tons, cost=cost, aboard=ship.fuel) for it, cost in costs.items()
    }


def _manifest(table: Table, load: Load, *, with_goods: bool = True) -> list[str]:
    here, parts = market(table), []
    if load.charter:
        parts.append(table.say("ship.manifest.charter", who=table.get(Person, here.charterer)))
    if load.lots:
        parts.append(table.say("ship.manifest.freight", tons=sum(load.lots)))
    if load.buy and here.bargain and with_goods:
        goods = amount(table, table.rules.ship.goods_by_id[here.bargain.goods], load.buy)
        parts.append(
            table.say("ship.manifest.goods", goods=goods, cost=purchase_price(table, here.bargain, load.buy))
        )
    if load.mail:
        parts.append(table.say("ship.manifest.mail"))
    parts += [table.say(f"ship.manifest.{kind}", count=n) for kind, n in load.passengers.items() if n]
    return parts or [table.say("ship.manifest.nothing")]


def _fields(table: Table, ship: Ship, load: Load) -> list[Field]:
    here = market(table)
    fields = [table.field("ship.load.fuel", "select", load.fuel, choices=_fuel_words(table, ship, load.to))]
    if load.charter:
        return fields
    traffic, rooms = here.traffic[load.to.hex], spare_staterooms(table, ship)
    if traffic.lots:
        label, hint = (
            table.say("ship.load.lots"),
            table.say("ship.load.lots_hint", lots=traffic.lots, room=ship.free_tons),
        )
        fields.append(
            Field(id="lots", label=label, hint=hint, default=", ".join(map(str, load.lots)), required=False)
        )
    if here.bargain and most_to_buy(table, here.bargain):
        fields.append(quantity_field(table, here.bargain, load.buy))
    berths = {"high": most_high_passengers(table, ship), "middle": rooms, "low": ship.low_berths}
    for kind in PASSAGES:
        waiting = traffic.passengers.get(kind, 0)
        if most := min(waiting, berths[kind]):
            hint = table.say(
                "ship.load.waiting",
                count=waiting,
                berths=berths[kind],
                fare=table.rules.week.fares.berths[kind].cr,
            )
            if kind == "low":
                hint = table.say("ship.load.if_all", waiting=hint, deaths=likely_deaths(table, ship, most))
            label, default = table.say(f"ship.load.{kind}"), str(load.passengers[kind])
            fields.append(
                Field(id=kind, label=label, kind="number", default=default, hint=hint, least=0, most=most)
            )
    return fields


def _change(table: Table, ship: Ship, load: Load, answer: Answer) -> None:
    """Each field has its own limit. These are the limits that fields share."""
    typed = answer.values
    load.fuel, load.buy = answer.text("fuel"), int(typed.get("quantity", 0))
    load.passengers = {kind: int(typed.get(kind, 0)) for kind in PASSAGES}
    load.lots = _read_lots(table, str(typed.get("lots", "")), market(table).traffic[load.to.hex].lots)
    if (tons := tons_taken(table, load)) > ship.free_tons:
        table.refuse("ship.load.too_much", tons=tons, room=ship.free_tons)
    if (guests := load.passengers["high"] + load.passengers["middle"]) > spare_staterooms(table, ship):
        table.refuse("ship.load.too_many", guests=guests, rooms=spare_staterooms(table, ship))


def _read_lots(table: Table, typed: str, on_offer: list[int]) -> list[int]:
    words = re.sub(r"tons?|t\b|\band\b|[,;+]", " ", typed.lower()).split()
    if not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
        table.refuse("ship.load.unreadable", typed=quoted(typed))
    lots = [int(word) for word in words if int(word)]
    if extra := Counter(lots) - Counter(on_offer):
        table.refuse("ship.load.no_such_lot", tons=next(iter(extra)), lots=on_offer)
    return lots


def _lift(table: Table, ship: Ship, load: Load) -> None:
    here, money, to = market(table), forecast(table, ship, load), load.to
    manifest = _manifest(table, load, with_goods=False)
    if not load.charter:
        turn_down_charter(table, ship)
    if load.buy and here.bargain:
        buy(table, here.bargain, load.buy)
    ship.cargo += _consignments(table, ship, load)
    ship.passengers = {kind: count for kind, count in load.passengers.items() if count}
    ship.unrefined = burns_unrefined(ship, load.fuel)
    if load.fuel != "aboard":
        pay(table, money.fuel, "fuel", tons=ship.fuel_tons - ship.fuel, world=table.world)
        ship.fuel = ship.fuel_tons
    ship.fuel -= trip_fuel(table, ship, parsecs_to(table, to))
    pay(table, money.life_support, "life_support", to=to)
    cast_off(table, ship)
    count_sailing(ship, to)
    ship.bound_for = to.hex
    slots: dict[str, Any] = {"ship": ship, "to": to, "world": table.world, "manifest": manifest}
    if load.charter:
        who = table.get(Person, here.charterer)
        appear(table, who, table.say("trade.charter.appeared", **slots))
        table.log("trade.charter.taken", who=who, fee=load.charter, **slots)
    elif freight := [lot for lot in ship.cargo if lot.kind == "freight"]:
        table.log("ship.loaded_with_freight", chiefly=max(freight, key=lambda lot: lot.tons).name, **slots)
    else:
        table.log("ship.loaded" if load.mail or ship.passengers else "ship.loaded_nothing", **slots)
    if load.lots or load.mail or ship.passengers:
        table.mark("ship.aboard", **slots)
    check_lots(table, [lot for lot in ship.cargo if lot.suspect or lot.kind in ("freight", "mail")])
    table.then(jump, to=to.hex)


def _consignments(table: Table, ship: Ship, load: Load) -> list[Lot]:
    trade = table.rules.ship.trade
    names = table.shuffled("freight", trade.custom.freight)
    lots = [
        Lot(id="", name=names[n % len(names)], tons=tons, value=tons * trade.carriage.a_ton)
        for n, tons in enumerate(load.lots)
    ]
    if load.mail:
        name = table.say("ship.manifest.mail")
        lots.append(
            Lot(id="", name=name, kind="mail", tons=trade.carriage.mail_tons, value=trade.carriage.mail)
        )
    if load.charter:
        name = table.say("trade.charter.lot", who=table.get(Person, market(table).charterer))
        lots.append(Lot(id="", name=name, kind="charter", tons=ship.free_tons, value=load.charter))
    for lot in lots:
        lot.id, lot.origin, lot.day = table.new_id("l"), table.now.hex, table.now.day
    return lots
