"""The party's ship, what it carries and who works it, and the other ships that it has met."""

from dataclasses import dataclass, field
from typing import Literal

from offtime.model.entity import Entity
from offtime.model.hexes import subsector

SHIP_ACCOUNT = "ship"
LAID_UP = "laid_up"
"""The id of a ship that the party has left behind, so that no rule finds her with them."""
LotKind = Literal["freight", "goods", "mail", "charter"]
Title = Literal["owned", "subsidy", "loan"]


@dataclass(kw_only=True)
class Lot:
    """Speculative `goods` are the party's own. Anything else is carried for a fee."""

    id: str
    name: str
    tons: int
    kind: LotKind = "freight"
    value: int = 0
    """What goods cost, or the fee due on delivery."""
    goods: str = ""
    """Its id in the table of trade goods."""
    cr: int = 0
    sell: dict[str, int] = field(default_factory=dict)
    by_item: bool = False
    """With `cr` and `sell`, that row as it was on the day, in case a change of house rules takes it away."""
    quantity: int = 0
    """Tons, or items for goods that are sold by the item."""
    origin: str = ""
    day: int = 0
    sound: int = 100
    """The percentage of its worth that damage has left."""
    suspect: bool = False
    """Bought while event 62 was waiting. Cargo that was already aboard is exempt (ruling A47)."""
    trouble_ahead: bool = False
    """Event 62 has a problem waiting at the destination, which is not rolled until then."""


@dataclass(kw_only=True)
class Hand:
    """One post, held by a traveller or by a hired member of the cast."""

    post: str
    who: str
    hired: bool = True
    level: int = 1
    """A hired hand's skill. A traveller's is on their own sheet."""
    since: int = 0
    """The day from which they are owed wages."""
    tied_to: str = ""
    tie: str = ""
    """A shipmate, and what lies between them, as it reads after "they"."""
    secret: str = ""
    """Hidden. Empty until it has been rolled."""
    hope: str = ""
    """The story of what they want, once they have told it."""


@dataclass(kw_only=True)
class Route:
    """The worlds that a subsidized ship must serve."""

    worlds: list[str]
    review: int
    sailings: int = 0
    served: int = 0
    """Of her sailings since the last review, those to a world of the route."""


@dataclass(kw_only=True)
class Ship(Entity):
    KIND = "ship"
    id: str = "ship"
    name: str
    type: str = "starship"
    """As it reads after "a": `free trader`."""
    tons: int
    jump: int
    thrust: int = 1
    power: int = 1
    fuel_tons: int
    hold_tons: int
    staterooms: int = 0
    low_berths: int = 0
    hardpoints: int = 0
    turrets: int = 0
    streamlined: bool = True
    rugged: bool = False
    """Built to burn unrefined fuel, as scout and military ships are."""
    posts: list[str] = field(default_factory=list)
    """Those that a full crew fills."""

    price: int = 0
    title: Title = "owned"
    payments_left: int = 0
    paid_down: int = 0
    """The part of her price that payments ahead of time have taken off the mortgage."""
    route: Route | None = None
    refits: list[str] = field(default_factory=list)
    launched: int = 0
    """The day from which its age is counted."""
    home: str = ""
    """Where its bank is."""
    banker: str = ""
    withheld: int = 0
    """What the bank is owed by a party that has stopped paying, and run."""
    posted_overdue: bool = False
    """She has misjumped since her bills were last looked at."""
    bills_due: int = 0
    """The next day for the mortgage and wages."""
    overhaul_due: int = 0
    berthed: int | None = None
    """The day on which it made port. None while it is under way."""
    berthing_paid: int = 0

    fuel: int = 0
    unrefined: bool = False
    faults: list[str] = field(default_factory=list)
    """Systems that are patched up and waiting for a yard."""
    crew: list[Hand] = field(default_factory=list)
    cargo: list[Lot] = field(default_factory=list)
    passengers: dict[str, int] = field(default_factory=dict)
    """By class of passage."""
    jumps: int = 0
    searched_until: int = 0
    """Once a stowaway has been found, the hold is searched before each trip."""
    shunned_until: int = 0
    """Passengers have heard of the deaths in her low berths."""
    bound_for: str = ""
    """Where the passengers and freight were booked to, or where she is laid up."""
    calls: list[tuple[str, int]] = field(default_factory=list)
    """The last few ports, each with the day of leaving it."""

    @property
    def is_laid_up(self) -> bool:
        return self.id == LAID_UP

    @property
    def free_tons(self) -> int:
        return self.hold_tons - sum(lot.tons for lot in self.cargo)


@dataclass(kw_only=True)
class MetShip(Entity):
    KIND = "met_ship"
    name: str
    type: str
    captain: str
    pirate: bool = False
    hex: str
    day: int
    """Where and when it was last seen."""
    meetings: int = 0
    bluffed: bool = False
    """No pirate listens to a second story."""

    @property
    def shelf(self) -> str:
        return subsector(self.hex)
