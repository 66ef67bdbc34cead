"""A fight in progress, and what the party takes into one."""

from dataclasses import dataclass, field
from typing import Any, Literal

from offtime.model.character import Stat
from offtime.model.entity import Entity

Side = Literal["party", "foes"]
Outcome = Literal["won", "lost", "escaped"]


@dataclass(kw_only=True)
class Arm:
    """A weapon in someone's hands."""

    weapon: str
    """Its row in the weapon matrix."""
    name: str
    level: int | None = 0
    """None for the untrained."""
    parry: int = 0
    shots: int = 0
    spares: int = 0
    reloads: int = 0
    fittings: list[str] = field(default_factory=list)
    wounds: int = 0
    """An animal's fixed figure, in place of the weapon's dice."""


@dataclass(kw_only=True)
class Fighter:
    id: str
    """A traveller's is their character's."""
    name: str
    side: Side
    body: dict[Stat, int]
    """What is left. An animal has only End."""
    before: dict[Stat, int]
    strength: int = 0
    dexterity: int = 0
    """With `strength`, what gives DMs: it stays as it was when the fight began."""
    blows: int = 0
    tireless: bool = False
    arms: list[Arm]
    held: int = 0
    drawn: bool = True
    armour: list[str] = field(default_factory=list)
    """Columns of the matrix; the better counts."""
    armour_dm: int = 0
    out_at: int | None = None
    """For an animal, the End at which it drops."""
    speed: int = 1
    flies: bool = False
    at: int = 0
    """Steps along a line, the party to the left."""
    move: str = "stand"
    covered: bool = False
    reloading: int = 0
    gone: bool = False
    doses: dict[str, int] = field(default_factory=dict)
    """The round in which each drug takes hold."""
    felled: int = 0

    @property
    def animal(self) -> bool:
        return self.out_at is not None

    @property
    def down(self) -> bool:
        return min(self.body.values()) <= (self.out_at or 0)

    @property
    def dead(self) -> bool:
        return not any(self.body.values())

    @property
    def hurt(self) -> bool:
        return self.body != self.before

    @property
    def arm(self) -> Arm:
        return self.arms[self.held]


@dataclass(kw_only=True)
class Fight(Entity):
    KIND = "fight"
    foes: str
    """One of them, as it reads after "a"."""
    fighters: list[Fighter]
    lethal: bool = True
    terrain: str = "city"
    light: str = "good"
    leader: str = ""
    """The id of a person, which is also that of their fighter."""
    traits: list[str] = field(default_factory=list)
    """What gives the foes a DM to surprise or morale: `leader`, `military`, `vehicle`, `pouncer`."""
    flees_on: int | None = None
    """For animals, the throw on which they break off when wounded."""
    surprise: Side | None = None
    """The side that is attacking unanswered."""
    may_escape: bool = True
    round: int = 0
    leader_fell: int | None = None
    ending: str = ""
    """How it ended: a key under `fight.end`."""
    then: str = ""
    then_args: dict[str, Any] = field(default_factory=dict)

    def side(self, side: Side) -> list[Fighter]:
        return [it for it in self.fighters if it.side == side]

    def standing(self, side: Side) -> list[Fighter]:
        return [it for it in self.fighters if it.side == side and not it.gone and not it.down]

    def against(self, fighter: Fighter) -> list[Fighter]:
        """Nearest first."""
        others = self.standing("foes" if fighter.side == "party" else "party")
        return sorted(others, key=lambda other: abs(other.at - fighter.at))


@dataclass(kw_only=True)
class Habits(Entity):
    """What the player has said about the party as a whole."""

    KIND = "habits"
    id: str = "habits"
    carries_banned: bool | None = None
    """None until it has first mattered."""
    doses: dict[str, list[str]] = field(default_factory=dict)
    """The drugs at work in each character, outside a fight."""
