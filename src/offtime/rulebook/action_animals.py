"""The schema of animal encounters: `data/action/animals.toml` and `wildlife.toml`."""

from typing import Literal

from pydantic import PositiveInt

from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced
from offtime.rulebook.sparks import TextSpark

Again = Literal["again"]


class Terrain(Schema):
    type: int
    size: int
    column: str


class Category(Schema):
    weapon: int
    armour: int
    flees_first: bool = False
    types: DiceTable[tuple[str, Notation]]


class Size(Schema):
    kg: int
    hits: tuple[Notation, Notation]
    change: Notation = "0"
    times: int = 1


class Behaviour(Schema):
    attack: Notation = "0"
    attack_if: Literal["", "able", "surprise", "more"] = ""
    flee: Notation = "0"
    flee_if: Literal["", "surprised"] = ""
    speed: Notation
    least_speed: int


class Snare(Schema):
    reach: list[str]
    catches: int
    free: int
    helper: int
    kg_per_die: int = 0
    lure: int = 0


class WorldDM(Schema):
    digit: Literal["size", "atmosphere"]
    within: tuple[int, int]
    dm: int


class Animals(Sourced):
    again: int
    world_dms: dict[str, list[WorldDM]]
    terrains: dict[str, Terrain]
    category: DiceTable[str]
    categories: dict[str, Category]
    attributes: dict[str, DiceTable[tuple[str, int]]]
    sizes: DiceTable[Size | Again]
    weapons: DiceTable[dict[str, int]]
    armour: DiceTable[tuple[str, int] | Again]
    behaviour: dict[str, Behaviour]
    snares: dict[str, Snare]


class Habitat(TextSpark):
    names: list[str]


class Happening(TextSpark):
    hazard: int = 0


class Wildlife(Sourced):
    habitats_per_world: PositiveInt
    most_engulfing_dice: int
    kg_per_credit: int
    most_credits: int
    habitats: dict[str, Habitat]
    nouns: dict[str, list[str]]
    looks: dict[str, list[str]]
    builds: dict[int, str]
    events: list[Happening]
    indoors: list[TextSpark]
