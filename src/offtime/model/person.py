"""The cast: everyone the party has met, and what they remember."""

from dataclasses import dataclass, field
from typing import NamedTuple

from offtime.model.character import Character, Pronoun
from offtime.model.entity import Entity

STRONGEST_FEELING = 3


class Memory(NamedTuple):
    """A favour (above 0) or a grudge (below)."""

    day: int
    hex: str
    change: int
    why: str
    thread: str = ""
    """The thread in which it came about."""
    by: str = ""
    """The traveller who earned it, if one did more than the rest."""


class Milestone(NamedTuple):
    """Something that happened to a person while the party was elsewhere."""

    day: int
    text: str


@dataclass(kw_only=True)
class Person(Entity):
    KIND = "person"
    name: str
    pronoun: Pronoun
    role: str
    """As it reads after "a": `police officer`."""
    fell_from: str = ""
    """Their role before they were ruined or jailed."""
    home: str
    at: str = ""
    """Where they are now; at first, their home."""
    alive: bool = True
    age: int = 35
    tags: list[str] = field(default_factory=list)
    """Each reads after "was": `soft-spoken`."""
    want: str = ""
    """As it reads after "wanted": `to clear a family debt`."""
    attitudes: dict[str, int] = field(default_factory=dict)
    """By character id, from -3 to 3."""
    memories: list[Memory] = field(default_factory=list)
    milestones: list[Milestone] = field(default_factory=list)
    news: str = ""
    """The latest milestone, until the party hears of it."""
    tie: str = ""
    """What they are to one traveller, as it reads after "Judson's": `sister`, `old comrade`."""
    tied_to: str = ""
    relative: bool = False
    died: int = 0
    meetings: int = 0
    seen: int = 0
    """The day of their latest appearance, in person or not."""
    met: int = 0
    met_for: str = ""
    seen_at: str = ""
    """With `met` and `met_for`: where, when and why they last appeared in person."""
    seen_as: str = ""
    """Their role when last seen."""
    seen_for: str = ""
    recalled: int = 0
    """The day on which the journal last told of their favour or grudge."""
    announced: int = 0
    """The day on which an arrival last told of their being here."""
    sheet: Character | None = None
    """Their full characteristics and skills, once those have been needed."""
    joined: str = ""
    """The id of the traveller that they became."""
    aboard: bool = False
    """One of the party's crew, who cannot turn up as a stranger ashore or lead a life elsewhere."""
    invented: bool = False
    """The player made them, so their past, their looks and what befalls them are the player's to say."""
    opposed: bool = False
    """They have stood in a goal's way, so they turn up only as an enemy."""
    vanished: bool = False
    """A story has put them beyond reach."""
    notes: str = ""

    def __post_init__(self) -> None:
        self.at = self.at or self.home

    @property
    def shelf(self) -> str:
        return self.at if self.alive else "dead"


class Face(NamedTuple):
    """Enough of a person to tell, without loading them, whether they could turn up."""

    role: str
    at: str
    seen: int
    weight: int
    """How much history they share with the party."""
    birthday: int
    sore: bool = False
    """They bear someone a grudge."""
    relative: bool = False
    invented: bool = False


@dataclass(kw_only=True)
class Circle(Entity):
    """The people who may still come back, by id. It has a limit, so a scene's cost has one too."""

    KIND = "circle"
    id: str = "circle"
    faces: dict[str, Face] = field(default_factory=dict)
    first_names: list[str] = field(default_factory=list)
    """Of those met lately, oldest first."""
    close_names: list[str] = field(default_factory=list)
    """Likewise, of those with a tie or a strong feeling."""


@dataclass(kw_only=True)
class Affairs(Entity):
    """A traveller's family, and what falls due to them. Its id is theirs."""

    KIND = "affairs"
    relatives: list[str] = field(default_factory=list)
    """The living, and the dead whose wills have not been read."""
    kin: list[str] = field(default_factory=list)
    """The close relatives that they have had, so that nobody has two mothers."""
    pension_due: int = 0
    passage_due: int = 0
    """From the Travellers' Aid Society; 0 until they are a member."""
    tied_to: str = ""
    tie: str = ""
    """Another traveller, and what lies between them, as it reads after "they"."""
    ship_name: str = ""
    """Of a ship that they have won and not yet claimed."""
    experience: int = 0
    practised: dict[str, int] = field(default_factory=dict)
    """How much each skill has been used since it last grew."""


@dataclass(kw_only=True)
class TakenName(Entity):
    """Its id is a name that someone in the cast already has."""

    KIND = "taken_name"
