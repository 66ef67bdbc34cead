"""Event 62: a complication with cargo or, with none, with the party's baggage (rulings A34, A46 to A48)."""

from collections.abc import Callable
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.ship import Lot
from offtime.rulebook.schemas.ship import Trouble
from offtime.rules.core import kit
from offtime.rules.core.cast import remember, someone
from offtime.rules.core.circle import with_grudges
from offtime.rules.core.clock import pass_days
from offtime.rules.core.forms import play_scene
from offtime.rules.core.holding import hold_for
from offtime.rules.core.party import anyone, party
from offtime.rules.core.tasks import skill_throw
from offtime.rules.core.ways import Price, offer_ways, way
from offtime.rules.ship.depth import depth_of, drain
from offtime.rules.ship.hold import account, ashore, cargo, described, fee, find_lot
from offtime.rules.ship.prices import base_value


def check_lots(table: Table, lots: list[Lot]) -> None:
    """Every lot on offer has its throw, but only those loaded are ever revealed, so only theirs are made."""
    week, rules = table.get(Week), table.rules.ship.trade.complications
    if not week.cargo_trouble:
        return
    week.cargo_trouble, hit = False, False
    loaded: list[Lot | None] = [*lots] or [None]
    for lot in loaded:
        words = _words(table, lot)
        if lot:
            lot.suspect = False
        if not table.throw(table.name("cargo.throw", lot=words), rules.throw):
            continue
        hit = True
        if table.roll("Here or at the destination") <= rules.here:
            table.then(complication, lot_id=lot.id if lot else "")
            continue
        if lot:
            lot.trouble_ahead = True
        else:
            ashore(table).baggage_trouble = True
        table.log("cargo.ahead", kind="trade", lot=words)
    if not hit:
        table.log(f"cargo.all_well.{'cargo' if lots else 'baggage'}", kind="trade")


@step("cargo.complication", dice="ship")
def complication(table: Table, lot_id: str) -> None:
    """With no id, it falls on the baggage."""
    lot = find_lot(table, lot_id)
    if lot or not lot_id:
        _TROUBLES[table.look_up(table.rules.ship.trade.complications.what)](table, lot)


def _delay(table: Table, lot: Lot | None) -> None:
    days = table.roll("Days lost", table.rules.ship.trade.complications.delay)
    _tell(table, "delay", lot, days=days)
    pass_days(table, days)


def _cost(table: Table, lot: Lot | None) -> None:
    cost = share(
        _worth(table, lot), table.roll("Per cent", table.rules.ship.trade.complications.cost_percent)
    )
    _pay(table, lot, cost)
    _tell(table, "cost", lot, cost=cost)


def _damage(table: Table, lot: Lot | None) -> None:
    if lot:
        lost = min(100, table.roll("Per cent", table.rules.ship.trade.complications.damage_percent))
        lot.sound = share(lot.sound, 100 - lost)
        _tell(table, "damage", lot, percent=lost)
    elif owned := _belonging(table):
        who, item = owned
        broken = kit.take(table, who, item)
        broken.condition = "broken"
        kit.give(who, broken)
        _tell(table, "broken", lot, who=who, item=broken.name)
    else:
        _cost(table, lot)


def _contraband(table: Table, lot: Lot | None) -> None:
    rules = table.rules.ship.trade.complications
    if table.throw("Avoid customs", table.world.law):
        who, worth = anyone(table), table.roll("Worth", rules.package)
        item = kit.one_off(table, table.say("cargo.package"), "curio", worth, contraband=True)
        kit.give(who, item)
        _tell(table, "found", lot, who=who, item=item.name)
        return
    fine = table.roll("Fine", rules.fine)
    _pay(table, lot, fine)
    _tell(table, "seized" if lot else "fined", lot, fine=fine)
    if lot:
        cargo(table).remove(lot)


def _claimant(table: Table, lot: Lot | None) -> None:
    what = table.say("cargo.claim.appeared", lot=_words(table, lot))
    who = someone(table, table.say("cargo.claim.role"), what, greet=False)
    table.log("cargo.claim.made", kind="trade", who=who, lot=_words(table, lot))
    hold_for(table, claim, lot_id=lot.id if lot else "", person_id=who.id)


@step("cargo.claim", dice="ship")
def claim(table: Table, lot_id: str, person_id: str) -> None:
    lot, who = find_lot(table, lot_id), table.get(Person, person_id)
    if lot_id and not lot:
        return
    rate, plea = table.rules.ship.trade.complications.claim_percent, skill_throw(table, "admin")
    cost = share(_worth(table, lot), rate)
    slots: dict[str, Any] = {"who": who, "lot": _words(table, lot), "cost": cost, "pleader": plea.who}
    price = Price(cost, account(table), "complication", table.say("cargo.memo", **slots), is_a_bill=True)
    ways = [
        way(table, "cargo.claim.settle", None, price, appeal=1 - rate / 100, **slots),
        way(table, "cargo.claim.contest", plea, **slots),
    ]
    taken = offer_ways(table, "cargo.claim", ways, **slots)
    if taken.id == "settle":
        table.log("cargo.claim.settled", kind="trade", **slots)
    elif taken.won:
        remember(table, who, -1, table.say("cargo.claim.grudge"))
        table.log("cargo.claim.won", kind="trade", **slots)
    elif lot:
        cargo(table).remove(lot)
        table.log("cargo.claim.lost", kind="trade", **slots)
    else:
        _pay(table, lot, _worth(table, lot))
        table.log("cargo.claim.damages", kind="trade", damages=_worth(table, lot), **slots)


def _buyer(table: Table, lot: Lot | None) -> None:
    what = table.say("cargo.buyer.appeared", lot=_words(table, lot))
    who = someone(table, table.say("cargo.buyer.role"), what, but=with_grudges(table), greet=False)
    table.log("cargo.buyer.came", kind="trade", who=who, lot=_words(table, lot))
    hold_for(table, buyer, lot_id=lot.id if lot else "", person_id=who.id)


@step("cargo.buyer", dice="ship")
def buyer(table: Table, lot_id: str, person_id: str) -> None:
    """The party's own goods are theirs to sell. Selling a shipper's makes an enemy."""
    lot, who = find_lot(table, lot_id), table.get(Person, person_id)
    if lot_id and not lot:
        return
    price = share(_worth(table, lot), table.rules.ship.trade.complications.buyer_percent)
    whose = "baggage" if not lot else "goods" if lot.kind == "goods" else "freight"
    if whose == "goods":
        price = depth_of(table, table.world).pays(price)
    fair = not lot or (whose == "goods" and price >= min(lot.value, _worth(table, lot)))
    slots: dict[str, Any] = {"who": who, "lot": _words(table, lot), "price": price}
    terms = table.say(f"cargo.buyer.terms.{whose}", worth=_worth(table, lot), **slots)
    if not table.confirm("cargo.buyer", default=fair, scene=True, terms=terms, **slots):
        table.log("cargo.buyer.refused", kind="trade", **slots)
        return
    _pay(table, lot, -price)
    if whose == "goods":
        drain(table, price)
    table.log(f"cargo.buyer.sold.{whose}", kind="trade", **slots)
    if lot:
        cargo(table).remove(lot)
    if whose == "freight":
        why = table.say("cargo.buyer.grudge")
        remember(table, someone(table, table.say("cargo.buyer.shipper"), why), -2, why)


_TROUBLES: dict[Trouble, Callable[[Table, Lot | None], None]] = {
    "delay": _delay,
    "cost": _cost,
    "damage": _damage,
    "contraband": _contraband,
    "claimant": _claimant,
    "buyer": _buyer,
}


def _words(table: Table, lot: Lot | None) -> str:
    if lot is None:
        return table.say("cargo.baggage")
    return table.say("cargo.the", lot=described(table, lot)) if lot.kind in ("goods", "freight") else lot.name


def _worth(table: Table, lot: Lot | None) -> int:
    if lot is None:
        return table.rules.ship.trade.complications.least_value
    return base_value(table, lot) if lot.kind == "goods" else fee(lot)


def _belonging(table: Table) -> tuple[Character, Item] | None:
    owned = [
        (who, it)
        for who in party(table)
        for it in who.kit
        if it.condition == "working" and it.kind != "ticket"
    ]
    return table.pick("which item", owned) if owned else None


def _pay(table: Table, lot: Lot | None, cost: int) -> None:
    table.ledger.debit(
        account(table), cost, kind="complication", memo=table.say("cargo.memo", lot=_words(table, lot))
    )


def _tell(table: Table, trouble: str, lot: Lot | None, **slots: Any) -> None:
    table.log(f"cargo.{trouble}", kind="trade", lot=_words(table, lot), **slots)
    table.then(play_scene, prompt=table.say("cargo.scene", lot=_words(table, lot)))
