"""What a campaign only ever adds to: journal entries with their dice, ledger lines, weeks, appearances."""

from dataclasses import dataclass
from typing import NamedTuple

from offtime.model.now import Visit

MOST_LINKS = 100
"""In one journal line. Each name is looked for all through the text."""


class DM(NamedTuple):
    """A dice modifier and the reason for it."""

    reason: str
    value: int


@dataclass(slots=True)
class Roll:
    """Dice that were thrown. With a target, it is true when the throw was made."""

    name: str
    dice: str
    faces: list[int]
    natural: int
    total: int
    dms: tuple[DM, ...] = ()
    target: int | None = None
    under: bool = False
    """The total must not pass the target, as in a T4 task."""
    id: str = ""
    table: str = ""
    """The id of the table that was read with it."""
    mark: str = ""
    """How the player overruled it, if they did."""

    def __bool__(self) -> bool:
        target = self.target
        return target is None or (self.total <= target if self.under else self.total >= target)

    @property
    def margin(self) -> int:
        """By how much the throw was made; negative when it was missed."""
        over = self.total - (self.target or 0)
        return -over if self.under else over


class Mention(NamedTuple):
    key: str
    name: str


class Mark(NamedTuple):
    """One of an entry's `changes`, before it has an entry."""

    words: str
    mentions: tuple[Mention, ...] = ()
    replacing: str = ""
    """It takes the place of any earlier one on its line that begins so."""


@dataclass(slots=True)
class Entry:
    day: int
    hex: str
    kind: str
    text: str
    rolls: tuple[Roll, ...] = ()
    mentions: tuple[Mention, ...] = ()
    changes: tuple[str, ...] = ()
    """What it changed, or what it follows from, each in a few words."""
    asked: str = ""
    """The question that the player was then given to write about."""


@dataclass(slots=True)
class Movement:
    day: int
    account: str
    amount: int
    kind: str
    memo: str


@dataclass(slots=True)
class FinishedWeek:
    day: int
    hex: str
    trail: list[Visit]
    events: list[int]


@dataclass(slots=True)
class Appearance:
    day: int
    hex: str
    person: str
    what: str


Record = Entry | Movement | FinishedWeek | Appearance
