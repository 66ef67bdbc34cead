"""The schema of personal combat: `data/action/combat.toml` and `weapons.toml`."""

from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced


class Weapon(Schema):
    armour: list[int]
    ranges: list[int]
    dice: int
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

    def score_dm(self, score: int) -> int:
        return self.needs[1] if score < self.needs[0] else self.bonus[1] if score >= self.bonus[0] else 0


class Weapons(Sourced):
    columns: list[str]
    matrix: dict[str, Weapon]


class Range(Schema):
    id: str
    to: int
    escape: int
    evading: int


class Armour(Schema):
    column: str
    needs: str = ""
    suit: bool = False
    """Worn only where the air demands it."""
    under: bool = False
    powered: bool = False


class Fitting(Schema):
    fits: list[str]
    ranges: list[int] = [0] * 5
    instead_of: str = ""
    sees_in_dark: bool = False
    silent: bool = False


class Outfits(Sourced):
    blades: list[str]
    guns: list[str]
    armour: list[str]
    leader_weapons: list[str]
    leader_guns: list[str]
    leader_armour: list[str]
    troop_leader_armour: list[str]


class Limits(Sourced):
    most_foes: int
    most_rounds: int
    on_one_target: int
    odds: dict[str, float]


class Brawls(Sourced):
    roles: list[str]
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
    soldiers: list[str]
    military: list[str]
    ranges: list[Range]
    dms: dict[str, int]
    terrains: dict[str, int]
    starting_range: DiceTable[str]
    armour: dict[str, Armour]
    fittings: dict[str, Fitting]
    outfits: Outfits
    limits: Limits
    brawls: Brawls

    def range_at(self, distance: int) -> int:
        """An index into `ranges`; one past the end when out of sight."""
        for index, it in enumerate(self.ranges):
            if distance <= it.to:
                return index
        return len(self.ranges)
