"""Unfinished business: a job, a rumour, a debt, a repair. Each form has the facts that its rules need."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from offtime.model.entity import Entity
from offtime.model.item import Item
from offtime.model.now import Away

Status = Literal["open", "done", "failed", "dropped"]
DUE = "due"


@dataclass(kw_only=True)
class Thread(Entity):
    """As it stands, one that the player keeps for themselves."""

    KIND = "thread"
    FORMS: ClassVar[dict[str, type[Entity]]] = {}
    FORM: ClassVar[str] = ""
    IN_PERSON: ClassVar[bool] = False
    """It cannot come due while the party is out of reach."""
    ENDS_WITH_PERSON: ClassVar[bool] = False

    id: str = ""
    form: str = ""
    """Which class it is saved as."""
    kind: str = "own"
    """What the player is told that it is."""
    text: str = ""
    status: Status = "open"
    ending: str = ""
    """How it ended, where the status alone would mislead."""
    opened: int = 0
    closed: int = 0
    parent: str = ""
    """The thread that it grew from."""
    hex: str = ""
    """Where it can be acted on; empty for anywhere."""
    due: int | None = None
    reminded: int | None = None
    """The due day that has already come up."""
    missed: Away = ""
    """Where the party was when it last fell due in vain."""
    fee: int = 0
    person: str = ""
    character: str = ""
    pursuer: str = ""
    """The traveller who last took it up."""

    def __init_subclass__(cls, *, form: str) -> None:
        Thread.FORMS[form], cls.FORM = cls, form

    def __post_init__(self) -> None:
        self.form = self.FORM

    @property
    def shelf(self) -> str:
        return self.status

    @property
    def holds_departure(self) -> bool:
        return False

    def can_be_taken_up(self, day: int) -> bool:
        """If a rule pursues threads of its form."""
        return True

    def alarms(self) -> dict[str, int]:
        """The days on which it needs attention, by cause."""
        return {} if self.due in (None, self.reminded) or self.due is None else {DUE: self.due}

    def silence(self, alarm: str) -> None:
        self.reminded = self.due


Thread.FORMS[""] = Thread


@dataclass(kw_only=True)
class Arrears(Thread, form="arrears"):
    """A traveller's purse is below zero."""

    kind: str = "debt"


@dataclass(kw_only=True)
class Overdraft(Thread, form="overdraft"):
    """The ship's account is below zero."""

    kind: str = "debt"
    until: int = 0
    """The day on which the bank's patience ends."""
    pleaded: bool = False


@dataclass(kw_only=True)
class Skipped(Thread, form="skipped"):
    """The party has run from the bank."""

    kind: str = "debt"


@dataclass(kw_only=True)
class Favour(Thread, form="favour"):
    ENDS_WITH_PERSON = True
    kind: str = "favour"


@dataclass(kw_only=True)
class Record(Thread, form="record"):
    """With the police."""

    kind: str = "record"
    offences: int = 0


@dataclass(kw_only=True)
class Warrant(Thread, form="warrant"):
    IN_PERSON = True
    kind: str = "warrant"


@dataclass(kw_only=True)
class Papers(Thread, form="papers"):
    kind: str = "papers"

    @property
    def holds_departure(self) -> bool:
        return True


@dataclass(kw_only=True)
class Stay(Thread, form="stay"):
    """In hospital or, with no hex, in the ship's sick bay."""

    kind: str = "hospital"

    @property
    def holds_departure(self) -> bool:
        return bool(self.hex)

    def can_be_taken_up(self, day: int) -> bool:
        return bool(self.hex)


@dataclass(kw_only=True)
class Lift(Thread, form="lift"):
    """A call for a ship."""

    kind: str = "lift"
    lands: int = 0
    towards: str = ""
    """The hex that it was asked to head for."""


@dataclass(kw_only=True)
class Deed(Thread, form="deed"):
    kind: str = "property"
    place: str
    price: int
    rent: int
    deepens: int = 0
    """A percentage added to its world's market."""
    at_full_price: bool = False
    """It was no bargain, so no offer for it is more than it cost."""


@dataclass(kw_only=True)
class Venture(Thread, form="venture"):
    """A friend's, with the party's money in it."""

    ENDS_WITH_PERSON = True
    kind: str = "venture"
    what: str
    stake: int


@dataclass(kw_only=True)
class Repair(Thread, form="repair"):
    kind: str = "repair"
    item: str
    """Its name."""


@dataclass(kw_only=True)
class Theft(Thread, form="theft"):
    kind: str = "stolen goods"
    items: list[Item] = field(default_factory=list)


@dataclass(kw_only=True)
class Application(Thread, form="application"):
    """To the Travellers' Aid Society."""

    kind: str = "application"


@dataclass(kw_only=True)
class Training(Thread, form="training"):
    kind: str = "training"
    skill: str
    left: int
    """Weeks of study."""


@dataclass(kw_only=True)
class Trouble(Thread, form="trouble"):
    """A dated condition of a world. Its figures are those of the `trouble` effect that began it."""

    kind: str = "trouble"
    name: str
    word: str = ""
    reaction: int = 0
    living: int = 0
    prices: int = 0
    law: int = 0
    wages: int = 0
    ships: int = 0
    freight: int = 0
    needs_hands: bool = False

    def can_be_taken_up(self, day: int) -> bool:
        return self.needs_hands
