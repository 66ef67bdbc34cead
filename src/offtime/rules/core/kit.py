"""What travellers carry: making, giving and taking items, and what the law thinks of them."""

from dataclasses import replace

from offtime.engine.questions import Field
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item, ItemKind
from offtime.model.world import World
from offtime.rulebook.prose import plural, with_article, without_article
from offtime.rulebook.schemas.gear import Ware
from offtime.rules.core.party import party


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


def named_item(table: Table, typed: str, quantity: int = 1) -> Item:
    """From the price list if it is there, by name or id, singular or plural; otherwise as typed."""
    name = without_article(typed)
    for id, ware in table.rules.gear.wares.items():
        if name.lower() in (id.replace("_", " "), ware.name.lower(), plural(ware.name).lower()):
            return from_price_list(table, id, quantity)
    return Item(id=table.new_id("i"), name=name, quantity=quantity)


def give(who: Character, item: Item) -> None:
    """Identical items share one line. So do one-offs that differ only in worth, at their average."""
    for held in who.kit:
        if held.what == item.what and (
            replace(held, id=item.id, quantity=item.quantity, value=held.value if held.what else item.value)
            == item
        ):
            total = held.value * held.quantity + item.value * item.quantity
            held.quantity += item.quantity
            held.value = total // held.quantity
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


def counted(item: Item) -> str:
    """For a sentence: `a rifle`, or `2 rifles`."""
    return with_article(item.name) if item.quantity == 1 else f"{item.quantity} {plural(item.name)}"


def item_of(who: Character, id: str) -> Item:
    return next(item for item in who.kit if item.id == id)


def has_kit(table: Table) -> bool:
    return any(who.kit for who in party(table))


def item_field(table: Table, default: str = "") -> Field:
    """A select named `item`, of everything that the party holds. Read it with `item_from`."""
    everyone = party(table)
    owner = "party.item_of" if len(everyone) > 1 else "party.item_alone"
    choices = {it.id: table.say(owner, who=who, item=label(table, it)) for who in everyone for it in who.kit}
    return table.field("party.item", "select", default if default in choices else "", choices=choices)


def item_from(table: Table, id: str) -> tuple[Character, Item]:
    return next((who, item) for who in party(table) for item in who.kit if item.id == id)
