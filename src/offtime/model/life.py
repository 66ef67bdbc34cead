"""A character who is still being generated, with all that the career rules must remember."""

from dataclasses import dataclass, field

from offtime.model.career import Service, Year
from offtime.model.character import Character
from offtime.model.entity import Entity


@dataclass(slots=True)
class Term:
    """What lapses when a term ends."""

    years_left: int = 0
    promoted: bool = False
    """An officer has had this term's grade."""
    nco_promoted: bool = False
    senior: bool = False
    """An enlisted merchant has yet to use the seniority that a new term brings."""
    medal_dm: int = 0
    thrifty: bool = False
    """Brownie points are offered only for a throw that could end the career."""
    hands_off: bool = False
    """Skills are placed without asking."""
    leanings: dict[str, int] = field(default_factory=dict)
    """The optional DM that the player takes this term, by the title of the throw."""


@dataclass(slots=True)
class Posting:
    """What lapses when a career ends."""

    qualified: list[str] = field(default_factory=list)
    """Branches open through cross-training or a school."""
    attended: list[str] = field(default_factory=list)
    retained: str = ""
    """The assignment that next year repeats."""
    aide: bool = False
    """The player picks next year's assignment."""
    reprimand: int = 0
    grade_since: int = 0
    """The age at which the present grade was reached."""


@dataclass(kw_only=True)
class Life(Entity):
    """A campaign has one at most, and only while a career is running."""

    KIND = "life"
    id: str = "life"
    who: Character
    tech: int = 0
    starport: str = "X"
    """The homeworld's, as is `tech`."""
    brownie_points: int = 0
    half_points: list[str] = field(default_factory=list)
    """Characteristics that hold half a point, as `+1 Str` (ruling B18)."""
    tried: list[str] = field(default_factory=list)
    """Schools and forces that have been applied to."""
    credentials: list[str] = field(default_factory=list)
    """Such as `graduate`, `honours`, `NOTC` and `Naval Academy`. The rulebook's conditions name them."""
    commission: int = 0
    """The grade that schooling has earned."""
    bound_for: list[str] = field(default_factory=list)
    """The careers that will honour it."""
    years_lost: int = 0
    """Taken from the first term by a one-year stay at a school."""
    aged_to: int = 0
    """The latest age at which ageing was checked."""
    term: Term = field(default_factory=Term)
    posting: Posting = field(default_factory=Posting)
    wanted: list[str] = field(default_factory=list)
    """The careers that were asked for, in order. Empty leaves it open."""
    wanted_terms: int = 0
    insists: bool = False
    """Nobody is playing: stop after each career that was asked for, or once it is out of reach."""
    aim: str = ""
    """The career that autoplay leans towards."""
    joins: bool = True
    """The finished character joins the party."""

    def __post_init__(self) -> None:
        # Every rule asks for the present career and year, so the two are kept at hand.
        if self.who.careers:
            self.service = self.who.careers[-1]
            if self.service.years:
                self.year = self.service.years[-1]

    def begin_service(self, service: Service) -> None:
        self.who.careers.append(service)
        self.service = service

    def begin_year(self, year: Year) -> None:
        self.service.years.append(year)
        self.year = year

    @property
    def next_wanted(self) -> list[str]:
        """The career asked for after those begun, if there is one."""
        return self.wanted[len(self.who.careers) :][:1]
