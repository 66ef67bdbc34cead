"""The schema of personal combat: `data/action/combat.toml` and `weapons.toml`."""

from collections.abc import Iterator
from typing import Annotated

from offtime.rulebook.packs import Fault
from offtime.rulebook.references import (
    FILLED,
    ArmourId,
    CareerId,
    Known,
    LooseWareId,
    Skill,
    WareId,
    WeaponId,
    at_least,
    having,
    one_of,
    shared_ids,
    worded,
)
from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced

_DMS = (
    *("untrained", "untrained_defender", "drawing", "cover", "dark", "dim", "leader", "tactics", "military"),
    *("battle_dress", "pouncer", "vehicle", "numbers", "leader_down", "losses"),
)
RangeId = Annotated[str, one_of("range", lambda book: [it.id for it in book.action.combat.ranges])]
Column = Annotated[str, one_of("column of the weapon matrix", lambda book: book.action.weapons.columns)]


class Weapon(Schema):
    armour: list[int]
    ranges: Annotated[list[int], FILLED]
    dice: Annotated[int, at_least(1)]
    needs: tuple[int, int] = (0, 0)
    bonus: tuple[int, int] = (0, 0)
    weakened: int = 0
    shots: int = 0
    burst: int = 1
    attacks: int = 1
    spray: int = 0
    """How many of the target's neighbours are also attacked."""
    spray_dm: int = 0
    against_flyers: int = 0
    reload: int = 1
    long: bool = False
    """A long gun parries as a cudgel."""
    silent: bool = False

    def faults(self, known: Known) -> Iterator[Fault]:
        action = known.book.action
        if len(self.armour) != len(action.weapons.columns):
            yield Fault("armour", f"this needs a DM for each of the {len(action.weapons.columns)} columns")
        if len(self.ranges) > len(action.combat.ranges):
            yield Fault("ranges", f"there are only {len(action.combat.ranges)} ranges")

    def score_dm(self, score: int) -> int:
        return self.needs[1] if score < self.needs[0] else self.bonus[1] if score >= self.bonus[0] else 0


class Weapons(Sourced):
    columns: Annotated[list[str], having("none")]
    matrix: Annotated[dict[str, Weapon], having("hands", "club")]

    def faults(self, known: Known) -> Iterator[Fault]:
        named = worded("fight.armour.{}")
        unnamed = (it for id in self.columns if id != "none" for it in named.causes(id, known))
        return (Fault("columns", cause) for cause in (*shared_ids("columns", self.columns), *unnamed))


class Range(Schema):
    id: Annotated[str, worded("fight.range.{}")]
    to: int
    escape: int
    evading: int


class Armour(Schema):
    column: Column
    needs: Skill = ""
    suit: bool = False
    """Worn only where the air demands it."""
    under: bool = False
    powered: bool = False


class Fitting(Schema):
    fits: list[LooseWareId]
    ranges: list[int] = [0] * 5
    instead_of: LooseWareId = ""
    sees_in_dark: bool = False
    silent: bool = False

    def faults(self, known: Known) -> Iterator[Fault]:
        if len(self.ranges) < (ranges := len(known.book.action.combat.ranges)):
            yield Fault("ranges", f"this needs a DM for each of the {ranges} ranges")


class Outfits(Sourced):
    blades: list[WeaponId]
    guns: list[WeaponId]
    armour: list[ArmourId]
    leader_weapons: list[WeaponId]
    leader_guns: list[WeaponId]
    leader_armour: list[ArmourId]
    troop_leader_armour: list[ArmourId]


class Limits(Sourced):
    most_foes: Annotated[int, at_least(1)]
    most_rounds: int
    on_one_target: Annotated[int, at_least(1)]
    odds: dict[Annotated[str, worded("fight.odds.{}")], float]


class Brawls(Sourced):
    roles: Annotated[list[str], FILLED]
    extra: Notation
    damages: Notation
    friends_percent: int


class Combat(Sourced):
    to_hit: int
    escape: int
    morale: int
    alarm: int
    slip_away: int
    surprise_lead: int
    crowd: int
    herd: int
    soldiers: list[CareerId]
    military: list[str]
    ranges: list[Range]
    dms: Annotated[dict[str, int], having(*_DMS)]
    terrains: Annotated[dict[str, int], FILLED]
    starting_range: DiceTable[RangeId]
    armour: dict[WareId, Armour]
    fittings: dict[LooseWareId, Fitting]
    outfits: Outfits
    limits: Limits
    brawls: Brawls

    def faults(self, known: Known) -> Iterator[Fault]:
        return (Fault("ranges", cause) for cause in shared_ids("ranges", [it.id for it in self.ranges]))

    def range_at(self, distance: int) -> int:
        """An index into `ranges`; one past the end when out of sight."""
        for index, it in enumerate(self.ranges):
            if distance <= it.to:
                return index
        return len(self.ranges)
