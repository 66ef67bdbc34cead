"""What travellers carry: making, giving and taking items, and what the law thinks of them."""

from dataclasses import replace

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item, ItemKind
from offtime.model.world import World
from offtime.rulebook.gear import Ware


def from_price_list(table: Table, what: str, quantity: int = 1) -> Item:
    ware = table.rules.gear.wares[what]
    return Item(
        id=table.new_id("i"),
        name=ware.name,
        kind=ware.kind,
        what=what,
        value=ware.cr,
        kg=ware.kg,
        quantity=quantity,
    )


def one_off(table: Table, name: str, kind: ItemKind, value: int, *, contraband: bool = False) -> Item:
    return Item(id=table.new_id("i"), name=name, kind=kind, value=value, contraband=contraband)


def give(who: Character, item: Item) -> None:
    """Identical items share one line."""
    for held in who.kit:
        if replace(held, id=item.id, quantity=item.quantity) == item:
            held.quantity += item.quantity
            return
    who.kit.append(item)


def take(table: Table, who: Character, item: Item, quantity: int = 1) -> Item:
    """Remove some of an item, and return those."""
    if quantity >= item.quantity:
        who.kit.remove(item)
        return item
    item.quantity -= quantity
    return replace(item, id=table.new_id("i"), quantity=quantity)


def holding(who: Character, what: str) -> Item | None:
    """A working item, by its id in the price list."""
    return next((item for item in who.kit if item.what == what and item.condition == "working"), None)


def ware_of(table: Table, item: Item) -> Ware | None:
    return table.rules.gear.wares.get(item.what)


def is_banned(table: Table, item: Item, world: World) -> bool:
    """Contraband anywhere, or a weapon that this world's law level forbids."""
    ware = ware_of(table, item)
    return item.contraband or bool(ware and item.condition != "ruined" and not ware.is_legal(world.law))


def label(table: Table, item: Item) -> str:
    """For a list: `2 × rifle (broken)`."""
    notes = [table.say(f"shop.condition.{item.condition}")] if item.condition != "working" else []
    notes += [table.say("shop.condition.contraband")] if item.contraband else []
    count = f"{item.quantity} × " if item.quantity > 1 else ""
    return count + item.name + (f" ({', '.join(notes)})" if notes else "")
