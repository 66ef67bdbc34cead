"""The schema of animal encounters: `data/action/animals.toml` and `wildlife.toml`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import PositiveInt

from offtime.rulebook.packs import Fault
from offtime.rulebook.references import (
    FILLED,
    Check,
    Divisor,
    Known,
    WorldWord,
    at_least,
    having,
    one_of,
    slots,
    worded,
)
from offtime.rulebook.schema import NO_DMS, DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.action_combat import Column, RangeId
from offtime.rulebook.schemas.sparks import Spark

Again = Literal["again"]
Words = Annotated[list[str], FILLED]
AnimalType = Annotated[str, one_of("behaviour", lambda book: book.action.animals.behaviour)]
CategoryId = Annotated[
    str, one_of("category of animal", lambda book: book.action.animals.categories, "event")
]
TerrainId = Annotated[str, one_of("terrain", lambda book: book.action.animals.terrains)]
Attribute = Annotated[str, Check(lambda id, known: worded("animal.attribute.{}").causes(id or "none", known))]
NaturalWeapon = Annotated[
    str,
    one_of("row of the weapon matrix", lambda book: book.action.weapons.matrix),
    worded("animal.weapon.{}"),
]


class Terrain(Schema):
    type: int
    size: int
    column: Annotated[str, one_of("table of attributes", lambda book: book.action.animals.attributes)]


class Category(Schema):
    weapon: int
    armour: int
    flees_first: bool = False
    types: DiceTable[tuple[AnimalType, Notation]]


class Size(Schema):
    kg: Annotated[int, at_least(1)]
    hits: tuple[Notation, Notation]
    change: Notation = "0"
    times: int = 1


class Behaviour(Schema):
    attack: Notation = "0"
    attack_if: Literal["", "able", "surprise", "more"] = ""
    flee: Notation = "0"
    flee_if: Literal["", "surprised"] = ""
    speed: Notation
    least_speed: Annotated[int, at_least(0)]


class Snare(Schema):
    reach: list[RangeId]
    catches: int
    free: int
    helper: int
    kg_per_die: Annotated[int, at_least(0)] = 0
    lure: int = 0


class WorldDM(Schema):
    digit: Literal["size", "atmosphere"]
    within: tuple[int, int]
    dm: int


class Animals(Sourced):
    again: int
    world_dms: Annotated[dict[str, list[WorldDM]], having("attribute", "size")]
    terrains: dict[str, Terrain]
    category: Annotated[DiceTable[CategoryId], NO_DMS]
    categories: dict[str, Category]
    attributes: dict[str, DiceTable[tuple[Attribute, int]]]
    sizes: DiceTable[Size | Again]
    weapons: DiceTable[Annotated[dict[NaturalWeapon, int], FILLED]]
    armour: DiceTable[tuple[Column, int] | Again]
    behaviour: dict[str, Behaviour]
    snares: dict[AnimalType, Snare]


class Wild(Spark):
    needs: list[WorldWord] = []
    unless: list[WorldWord] = []


class Habitat(Wild):
    text: str
    names: Words


class Happening(Wild):
    text: Annotated[str, slots("{who.they} {where}")]
    hazard: Annotated[int, at_least(0)] = 0


class Vermin(Wild):
    text: Annotated[str, slots("{who.they}")]


class Wildlife(Sourced):
    habitats_per_world: PositiveInt
    most_engulfing_dice: Annotated[int, at_least(1)]
    kg_per_credit: Divisor
    most_credits: int
    habitats: dict[TerrainId, Habitat]
    nouns: dict[str, Words]
    looks: Annotated[dict[str, Words], having("coats", "features")]
    builds: Annotated[dict[int, str], FILLED]
    events: list[Happening]
    indoors: list[Vermin]

    def faults(self, known: Known) -> Iterator[Fault]:
        named = having("flyer", "swimmer", "rooted", *known.book.action.animals.categories)
        yield from (Fault("nouns", cause) for cause in named.causes(self.nouns, known))
        for key, sparks in (
            ("habitats", self.habitats.values()),
            ("events", self.events),
            ("indoors", self.indoors),
        ):
            if all(it.needs or it.unless for it in sparks):
                yield Fault(key, "one of these must fit any world, with no `needs` or `unless`")
