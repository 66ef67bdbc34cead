"""Building an animal for a world and terrain, by The Traveller Book's tables."""

from collections.abc import Collection
from typing import TypeVar

from offtime.engine.table import Table
from offtime.model.animal import Species
from offtime.model.fight import Arm, Fighter
from offtime.model.records import DM
from offtime.rulebook.schema import DiceTable
from offtime.rulebook.schemas.action_animals import Again
from offtime.rulebook.schemas.sparks import TextSpark
from offtime.rules.combat.fighters import foe_names
from offtime.rules.core.sparks import pick_spark

T = TypeVar("T")


def build_species(table: Table, terrain_id: str, category_id: str, taken: Collection[str] = ()) -> Species:
    """Its dice are not shown: there are a dozen, and they are the referee's."""
    rules = table.rules.action.animals
    terrain, category = rules.terrains[terrain_id], rules.categories[category_id]
    type, number = _look_up(table, category.types, terrain.type)
    attribute, size_dm = _look_up(table, rules.attributes[terrain.column], _world_dm(table, "attribute"))
    size_dm += _world_dm(table, "size") + (0 if attribute == "flyer" else terrain.size)
    size = _with_again(table, rules.sizes, size_dm)
    weapons = _look_up(table, rules.weapons, category.weapon)
    behaviour = rules.behaviour[type]

    def roll(dice: str) -> int:
        return table.roll("species", dice, secret=True)

    dice = table.rules.action.weapons.matrix[next(iter(weapons))].dice
    species = Species(
        name="",
        category=category_id,
        type=type,
        attribute=attribute,
        number=number,
        kg=size.kg,
        hits=(max(1, roll(size.hits[0])), max(0, roll(size.hits[1]))),
        weapons=weapons,
        wounds=max(1, (roll(f"{dice}D") + roll(size.change)) * size.times),
        attack=roll(behaviour.attack),
        flee=roll(behaviour.flee),
        speed=max(behaviour.least_speed, roll(behaviour.speed)),
    )
    if not species.flies:
        species.armour, species.armour_dm = _with_again(table, rules.armour, category.armour)
    _christen(table, species, terrain_id, taken)
    return species


def stat_line(table: Table, species: Species) -> str:
    """As the book prints it: `200 kg, 18/11, jack, 11 teeth, A5 F7 S2`."""

    def with_dm(name: str, dm: int) -> str:
        return name.replace("_", " ") + (f"{dm:+}" if dm else "")

    order = [f"A{species.attack}", f"F{species.flee}"]
    if table.rules.action.animals.categories[species.category].flees_first:
        order.reverse()
    return table.say(
        "animal.stats",
        type=table.say(f"animal.attribute.{species.attribute or 'none'}", type=species.type),
        kg=species.kg,
        hits="/".join(map(str, species.hits)),
        armour=with_dm(species.armour, species.armour_dm),
        wounds=species.wounds,
        weapons=[with_dm(weapon, dm) for weapon, dm in species.weapons.items()],
        behaviour=" ".join([*order, f"S{species.speed}"]),
    )


def animal_fighters(table: Table, species: Species, number: int) -> list[Fighter]:
    return [
        Fighter(
            id=f"foe{index + 1}",
            name=name,
            side="foes",
            body={"End": sum(species.hits)},
            before={"End": sum(species.hits)},
            out_at=species.hits[1],
            arms=[
                Arm(weapon=it, name=table.say(f"animal.weapon.{it}"), level=dm, wounds=species.wounds)
                for it, dm in species.weapons.items()
            ],
            armour=[species.armour],
            armour_dm=species.armour_dm,
            speed=species.speed,
            flies=species.flies,
        )
        for index, name in enumerate(foe_names(table, species.name, number))
    ]


def _look_up(table: Table, rows: DiceTable[T], dm: int) -> T:
    return table.look_up(rows, [DM(rows.title, dm)], secret=True)


def _with_again(table: Table, rows: DiceTable[T | Again], dm: int) -> T:
    """The extra DM is added once, however often "again" comes up."""
    row = _look_up(table, rows, dm)
    while isinstance(row, str):
        row = _look_up(table, rows, dm + table.rules.action.animals.again)
    return row


def _world_dm(table: Table, throw: str) -> int:
    dms = table.rules.action.animals.world_dms[throw]
    return sum(it.dm for it in dms if it.within[0] <= getattr(table.world, it.digit) <= it.within[1])


def _christen(table: Table, species: Species, terrain: str, taken: Collection[str]) -> None:
    words = table.rules.action.wildlife
    kind = "flyer" if species.flies else "swimmer" if species.attribute == "swimmer" else species.category
    nouns = words.nouns[kind if species.speed else "rooted"]
    names = [f"{first} {noun}" for first in words.habitats[terrain].names for noun in nouns]
    species.name = table.pick("animal name", [name for name in names if name not in taken] or names)
    species.looks = table.phrase(
        "animal.looks",
        coat=table.pick("coat", words.looks["coats"]),
        build=words.builds[min((kg for kg in words.builds if kg >= species.kg), default=max(words.builds))],
        feature=pick_spark(
            table, "animal feature", [TextSpark(text=it) for it in words.looks["features"]]
        ).text,
    )
