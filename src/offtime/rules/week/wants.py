"""Whether a shop is worth a stop, and what a sensible traveller would do there."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.world import World
from offtime.rulebook.gear import Ware
from offtime.rules.kit import holding, ware_of
from offtime.rules.week.bills import can_spare


def is_on_sale(world: World, ware: Ware) -> bool:
    return ware.tl <= world.tech and world.population > 0 and ware.is_legal(world.law)


def needs_a_buyer(item: Item) -> bool:
    """Curios and contraband have no list price."""
    return item.kind == "curio" or item.contraband


def to_buy(table: Table, who: Character) -> list[str]:
    """Ids in the price list, the most pressing first: breathing gear, a weapon, armour, tools."""
    wants, wares = table.rules.week.wants, table.rules.gear.wares
    world = table.world
    air = world.atmosphere
    held = [ware for item in who.kit if item.condition != "ruined" and (ware := ware_of(table, item))]
    needs = []
    if not any(air in ware.atmospheres for ware in held):
        needs.append([id for id, ware in wares.items() if air in ware.atmospheres and ware.kind == "gear"])
    if not any(ware.kind == "weapon" for ware in held):
        needs.append([id for id in wants.weapons if wares[id].skill in who.skills])
    if not any(ware.kind == "armour" for ware in held):
        needs.append(wants.armour)
    needs += [[tool] for skill, tool in wants.tools.items() if who.level(skill) and wares[tool] not in held]
    needs += [
        [id] for id, ware in wares.items() if ware.fits and holding(who, ware.fits) and ware not in held
    ]

    def first_within_reach(ids: list[str]) -> list[str]:
        return [id for id in ids if is_on_sale(world, wares[id]) and can_spare(table, who, wares[id].cr)][:1]

    return list(dict.fromkeys(id for ids in needs for id in first_within_reach(ids)))


def to_sell(table: Table, who: Character) -> list[Item]:
    """Curios and junk; and in arrears anything of value, the dearest first."""
    if not table.world.population:
        return []
    in_arrears = table.ledger.balance(who) < 0
    surplus = [
        item
        for item in who.kit
        if needs_a_buyer(item)
        or item.condition == "ruined"
        or (in_arrears and item.value and item.condition == "working")
    ]
    return sorted(surplus, key=lambda item: -item.value)
