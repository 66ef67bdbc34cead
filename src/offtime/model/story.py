"""A story in play, and what stories remember of each other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from offtime.model.entity import Entity
from offtime.model.now import Now
from offtime.model.thread import DUE, Thread

HERE, TRAVELLING = "", "travelling"
"""Where a note can put someone, besides a hex: with the party today, or from now on."""
PASSING = "passing"
"""The shelf of stories that are not threads."""
WAKES = "wakes"
GOAL = "goal"
"""A kind of thread."""


class Tip(NamedTuple):
    """What a true rumour is worth to the other rules, for as long as it lasts."""

    payoff: str
    hex: str
    goods: str = ""


@dataclass(kw_only=True)
class Cast:
    """Who and what a story is about, by role. It may hold a hidden truth, so it is never shown whole."""

    keys: dict[str, str] = field(default_factory=dict)
    """The key of a person, traveller, world, place or faction."""
    words: dict[str, str] = field(default_factory=dict)
    sums: dict[str, int] = field(default_factory=dict)
    picks: dict[str, str] = field(default_factory=dict)
    """Which of a role's alternatives it is, for conditions to read."""

    def __contains__(self, role: str) -> bool:
        return role in self.keys or role in self.words or role in self.sums or role in self.picks

    def borrow(self, role: str, other: "Cast", its_role: str = "") -> None:
        its_role = its_role or role
        for part, filled in vars(other).items():
            if its_role in filled:
                getattr(self, part)[role] = filled[its_role]

    def only(self, roles: list[str]) -> "Cast":
        some = Cast()
        for role in roles:
            some.borrow(role, self)
        return some

    @property
    def roles(self) -> list[str]:
        return list(dict.fromkeys(role for filled in vars(self).values() for role in filled))

    def id_of(self, role: str, kind: type[Entity]) -> str:
        """Empty unless the role is filled by one of this kind."""
        its_kind, _, id = self.keys.get(role, "").partition(":")
        return id if its_kind == kind.KIND else ""


@dataclass(kw_only=True)
class Story(Thread, form="story"):
    """A plot from the rulebook, cast and under way. It is a thread once it has an aim."""

    ENDS_WITH_PERSON = True
    kind: str = "story"
    listed: bool = True
    plot: str = ""
    """Empty while it sleeps: a plot for its `occasion` is drawn when it wakes."""
    occasion: str = ""
    cues: list[str] = field(default_factory=list)
    """Words that the occasion adds, for conditions to read."""
    posted: int | None = None
    """It is news that set out on this day."""
    given: list[str] = field(default_factory=list)
    """The roles that came with the occasion. Rolling again keeps these."""
    cast: Cast = field(default_factory=Cast)
    named: list[str] = field(default_factory=list)
    """The keys of those whom the journal has named in it."""
    dead: list[str] = field(default_factory=list)
    """The keys of those whom it knows to be dead."""

    scene: str = ""
    """Being played or, while it is `waiting`, to come."""
    beat: int = 0
    """Counts its moves, so that a step queued before one can tell that it is stale."""
    situation: str = ""
    """The scene's opening, once told."""
    tried: list[str] = field(default_factory=list)
    """The ways of this scene that cannot be taken again."""
    waiting: bool = False
    wakes: int | None = None
    call: str = ""
    """The label under which the player can take the scene up. With none, it comes by itself."""
    meanwhile: str = ""
    """The label of something else that the player can do while it waits."""
    muted: bool = False
    """Nothing comes of it by itself."""
    dormant: bool = False
    """Left too far behind to matter, and so not among the open threads."""
    muted_on: int | None = None

    counts: dict[str, int] = field(default_factory=dict)
    filled: list[str] = field(default_factory=list)
    """Tracks whose being full has been acted on."""
    learnt: list[str] = field(default_factory=list)
    """What its pips have brought out, in order and in the journal's words."""
    clues_asked: dict[str, int] = field(default_factory=dict)
    """The questions that the player's notes answer instead, each with its place among those."""
    kept: dict[str, str] = field(default_factory=dict)
    """By heading: the answers that it remembers."""
    last_words: str = ""
    """How a goal ended, in the journal's words."""
    ticks: dict[str, int] = field(default_factory=dict)
    """The day on which each clock next moves."""
    tip: Tip | None = None
    costs: dict[str, int] = field(default_factory=dict)
    losses: dict[str, list[str]] = field(default_factory=dict)
    """With `costs`: what a goal has taken from the party, in figures and by name."""
    foe_was: str = ""
    """A goal's foe's role at the start, before any fall."""
    reckoned: bool = False
    """They have been told, so its aftermath adds nothing to them."""

    @property
    def shelf(self) -> str:
        if self.dormant and self.status == "open":
            return "dormant"
        return self.status if self.listed else PASSING

    def is_ready(self, day: int) -> bool:
        """Its next scene waits only for the party."""
        return self.waiting and (self.wakes is None or self.wakes <= day) and bool(self.call or self.hex)

    def is_ready_here(self, now: Now) -> bool:
        return self.is_ready(now.day) and self.hex in ("", now.hex)

    def can_be_taken_up(self, day: int) -> bool:
        return self.is_ready(day) or (self.waiting and bool(self.meanwhile))

    def alarms(self) -> dict[str, int]:
        if self.muted:
            return {}
        alarms = Thread.alarms(self)
        if self.waiting and self.wakes is not None:
            alarms[WAKES] = self.wakes
        return alarms | self.ticks if self.ticks else alarms

    def mute(self, day: int) -> None:
        if not self.muted:
            self.muted, self.muted_on = True, day

    def unmute(self, day: int) -> None:
        """Its time has stood still."""
        days = day - (self.muted_on or day)
        self.due, self.reminded, self.wakes = (
            it and it + days for it in (self.due, self.reminded, self.wakes)
        )
        self.ticks = {clock: tick + days for clock, tick in self.ticks.items()}
        self.muted, self.muted_on = False, None

    def silence(self, alarm: str) -> None:
        if alarm == DUE:
            super().silence(alarm)
        elif alarm == WAKES:
            self.wakes = None
        else:
            del self.ticks[alarm]


@dataclass(kw_only=True)
class Quality(Entity):
    """A number that any story can read and change. Its id is its condition: `fact.outlaw`, `won.ledger`."""

    KIND = "quality"
    value: int = 0


@dataclass(kw_only=True)
class Lately(Entity):
    """What is still fresh enough for a rumour or a message to be about. Each list is oldest first."""

    KIND = "lately"
    id: str = "lately"
    ended: list[str] = field(default_factory=list)
    unsequelled: list[str] = field(default_factory=list)
    """Ended jobs that have not had their chance of a sequel."""
    written: list[str] = field(default_factory=list)
    """People whom the player has written of."""
    along: list[str] = field(default_factory=list)
    """Those of the player's own making who are aboard for this jump, and so will land too."""
    travelling: list[str] = field(default_factory=list)
    """Those of them who go wherever the party goes, until the player puts them somewhere."""
    leant_on: list[str] = field(default_factory=list)
    """Who led in the latest tasks, and with what: `c1:Pilot`."""
