"""Where the campaign stands."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from offtime.model.entity import Entity

Away = Literal["", "jump", "hospital", "jail"]


@dataclass(kw_only=True)
class Now(Entity):
    KIND = "now"
    id: str = "now"
    day: int = 0
    hex: str = ""
    bound_for: str = ""
    """The hex of the standing destination."""
    away: Away = ""
    """Where the party is, if nobody can reach it."""
    busy: bool = False
    """The latest days were lost in a scene, which nothing but a deadline may interrupt."""
    party: list[str] = field(default_factory=list)
    """The ids of the living player characters."""
    balances: dict[str, int] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    """The last id given out, by prefix."""


class Visit(NamedTuple):
    box: int
    die: int | None = None
    """The die thrown to leave the box, where it has one."""


@dataclass(kw_only=True)
class Week(Entity):
    """The pass of the flowchart that is being played."""

    KIND = "week"
    id: str = "week"
    number: int = 0
    began: int = 0
    hex: str = ""
    trail: list[Visit] = field(default_factory=list)
    events: list[int] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    """What has used up its once-a-week allowance, such as `work:c1`."""
    books: int = 0
    """Wages less upkeep and small expenses, since the journal last summed them up."""
    weeks_here: int = 0
    """Passes finished on this world since the party came."""
    declined: list[str] = field(default_factory=list)
    """Reasons to stop at a shop that the player has passed up on this world."""
    cargo_trouble: bool = False
    """Event 62, held until cargo or baggage is next loaded here (ruling A47)."""
    moving_to: str = ""
    """Where the player has decreed that the next week starts."""
    upkeep_due: int = 0
    """The next day on which upkeep is owed, when it is paid by the month."""
