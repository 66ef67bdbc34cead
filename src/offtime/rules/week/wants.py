"""Whether a shop is worth a stop, and what a sensible traveller would do there."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.now import Week
from offtime.model.world import World
from offtime.rulebook.schemas.gear import Ware
from offtime.rules.core.kit import holding
from offtime.rules.core.purse import can_spare


def is_on_sale(world: World, ware: Ware) -> bool:
    return ware.tl <= world.tech and world.population > 0 and ware.is_legal(world.law)


def needs_a_buyer(item: Item) -> bool:
    """Curios and contraband have no list price."""
    return item.kind == "curio" or item.contraband


def to_buy(table: Table, who: Character) -> list[str]:
    """Ids in the price list, the most pressing first: breathing gear, a weapon, armour, tools."""
    wants, gear, world = table.rules.week.wants, table.rules.gear, table.world
    wares, air = gear.wares, world.atmosphere
    held = {
        item.what: wares[item.what] for item in who.kit if item.condition != "ruined" and item.what in wares
    }
    kinds = {ware.kind for ware in held.values()}
    needs = []
    if not any(air in ware.atmospheres for ware in held.values()):
        needs.append([id for id in gear.breathing_gear if air in wares[id].atmospheres])
    if "weapon" not in kinds:
        needs.append([id for id in wants.weapons if wares[id].skill in who.skills])
    if "armour" not in kinds:
        needs.append(wants.armour)
    needs += [[tool] for skill, tool in wants.tools.items() if tool not in held and who.level(skill)]
    needs += [
        [load] for gun, load in gear.loads.items() if gun in held and load not in held and holding(who, gun)
    ]

    def first_within_reach(ids: list[str]) -> list[str]:
        return [id for id in ids if is_on_sale(world, wares[id]) and can_spare(table, who, wares[id].cr)][:1]

    return list(dict.fromkeys(id for ids in needs for id in first_within_reach(ids)))


def unsold(curio: Item) -> str:
    """Among the week's `declined`: it found no buyer on this world, so it is no more a reason to stop."""
    return f"unsold:{curio.id}"


def to_sell(table: Table, who: Character) -> list[Item]:
    """Curios and junk; and in arrears anything of value, the dearest first."""
    if not table.world.population:
        return []
    in_arrears = table.ledger.balance(who) < 0
    surplus = [
        item
        for item in who.kit
        if (needs_a_buyer(item) and (in_arrears or unsold(item) not in table.get(Week).declined))
        or item.condition == "ruined"
        or (in_arrears and item.value and item.condition == "working")
    ]
    return sorted(surplus, key=lambda item: -item.value)
