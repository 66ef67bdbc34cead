"""Where the party's goods are kept and whose money trades them, with a ship or without."""

from offtime.engine.ledger import Account
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.market import Ashore
from offtime.model.money import share
from offtime.model.ship import LAID_UP, SHIP_ACCOUNT, Lot, Ship
from offtime.rulebook.prose import singular
from offtime.rulebook.schemas.ship import Goods
from offtime.rules.core.party import best_at, richest


def ashore(table: Table) -> Ashore:
    return table.find(Ashore) or table.add(Ashore())


def cargo(table: Table) -> list[Lot]:
    """The list itself, to be changed in place."""
    return (table.find(Ship) or ashore(table)).cargo


def find_lot(table: Table, id: str) -> Lot | None:
    return next((lot for lot in cargo(table) if lot.id == id), None)


def account(table: Table) -> Account:
    return SHIP_ACCOUNT if table.find(Ship) else richest(table)


def funds(table: Table) -> int:
    return table.ledger.balance(account(table))


def trader(table: Table) -> Character:
    """Who does the deal: the ship's best clerk or, ashore, whoever is paying."""
    return best_at(table, "Administration") if table.find(Ship) else richest(table)


def in_port(table: Table) -> bool:
    ship = table.find(Ship)
    return ship is None or ship.berthed is not None


def owned_ship(table: Table) -> Ship | None:
    """With the party, or laid up."""
    return table.find(Ship) or table.find(Ship, LAID_UP)


def berthed_ship(table: Table) -> Ship | None:
    return table.find(Ship) if in_port(table) else None


def tons_of(goods: Goods, quantity: int) -> int:
    return quantity * (goods.item_tons or 1)


def amount(table: Table, goods: Goods, quantity: int) -> str:
    """`15 tons of liquor` or, for goods sold by the item, `3 computers` or `3 pieces of farm machinery`."""
    if not goods.item_tons:
        return table.say("trade.tons", count=quantity, goods=goods)
    one = singular(goods.name)
    if one == goods.name and not one.endswith("craft"):
        return table.say("trade.items", count=quantity, goods=goods)
    return table.say("trade.counted", count=quantity, goods=one if quantity == 1 else goods)


def goods_in(table: Table, lot: Lot) -> Goods:
    """The rulebook's row or, if that has gone, the lot's own copy."""
    return table.rules.ship.goods_by_id.get(lot.goods) or Goods(
        id=lot.goods,
        name=lot.name,
        cr=max(1, lot.cr),
        buy={},
        sell=lot.sell,
        quantity="1",
        item_tons=lot.tons // lot.quantity if lot.by_item else None,
    )


def described(table: Table, lot: Lot) -> str:
    if lot.kind == "goods":
        return amount(table, goods_in(table, lot), lot.quantity)
    return table.say("trade.tons", count=lot.tons, goods=lot) if lot.kind == "freight" else lot.name


def fee(lot: Lot) -> int:
    return share(lot.value, lot.sound)
