"""Coming to own a property, whether it is bought or won."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.thread import Deed
from offtime.model.world import World
from offtime.rules.core.threads import open_thread


def take_deed(table: Table, who: Character, place: str, price: int, rent: int, world: World) -> Deed:
    days = table.rules.events.prices.rent_days
    text = table.say("event.property.thread", who=who, place=place, world=world, rent=rent, days=days)
    deed = open_thread(
        table, Deed(text=text, hex=world.hex, character=who.id, place=place, price=price, rent=rent)
    )
    deed.due = table.now.day + days
    table.log("event.property.bought", who=who, place=place, thread=deed)
    return deed
