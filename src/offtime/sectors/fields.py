"""What a column of a sector file can hold, and the headings that say so."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from offtime.model.errors import Refused, quoted
from offtime.sectors.codes import MEANINGS, WORDS

FIELDS = {
    "hex": ("Hex", "hex hexnumber hexno hexnbr hexid hexcode hexlocation location loc coords coordinates"
            " coord coordinate position pos grid xxyy parsec"),
    "name": ("Name", "name worldname world planetname planet mainworld mainworldname systemname system"),
    "uwp": ("UWP", "uwp upp uwpcode uppcode uwpstring profile worldprofile universalworldprofile"
            " universalplanetaryprofile statistics stats"),
    "bases": ("Bases", "bases base b basecode basecodes facilities installations"),
    "remarks": ("Remarks", "remarks tradecodes tradecode trade tradeclassifications tradeclassification"
                " tradeclass tradeclasses classifications tc tcs codes codescomments comments notes note"),
    "zone": ("Travel zone", "zone z travelzone travelcode tz zonecode traveladvisory advisory alert taszone"),
    "giants": ("Gas giants", "gasgiants gasgiant gg ggs giants giant gas g"),
    "pbg": ("PBG", "pbg"),
    "allegiance": ("Allegiance", "allegiance a al alg alleg allegiancecode polity"),
    "stars": ("Stars", "stars stellar stellardata star primary startype spectraltype"),
    "naval": ("Naval base, yes or no", "navalbase naval navy navybase"),
    "scout": ("Scout base, yes or no", "scoutbase scout scouts"),
    "military": ("Military base, yes or no", "militarybase military"),
    "pirate": ("Pirate base, yes or no", "piratebase pirate pirates"),
    "amber": ("Amber zone, yes or no", "amberzone amber"),
    "red": ("Red zone, yes or no", "redzone red"),
    "column": ("Column of the hex", "column col x hexx"),
    "row": ("Row of the hex", "row y hexy"),
    "starport": ("Starport", "starport port starportclass sp"),
    "size": ("Size", "size siz sz worldsize"),
    "atmosphere": ("Atmosphere", "atmosphere atmos atmo atm"),
    "hydrographics": ("Hydrographics", "hydrographics hydrographic hydrography hydrosphere hydro hyd water"),
    "population": ("Population digit", "population pop"),
    "government": ("Government", "government govt gov"),
    "law": ("Law level", "lawlevel law ll"),
    "tech": ("Tech level", "techlevel tech tl technology technologylevel"),
    "multiplier": ("Population multiplier", "populationmultiplier popmultiplier popmult multiplier"),
    "belts": ("Planetoid belts", "belts planetoidbelts asteroidbelts planetoids"),
    "sector": ("Sector", "sector"),
    # Traveller Map's other columns, which no rule needs.
    "unused": ("Not used", "ss subsector subsectorname quadrant ix importance calculatedimportance ex cx"
               " nobility noble nobles w worlds ru resourceunits worldx worldy sectorx sectory legacybasecode"
               " sectorabbreviation allegiancename anomaly"),
}  # fmt: skip
"""Each has its label, and its headings with the most usual first."""
_HEADINGS = {
    heading: (name, rank)
    for name, (_, headings) in FIELDS.items()
    for rank, heading in enumerate(headings.split())
}
Cells = dict["Column", str]


@dataclass(eq=False)
class Column:
    heading: str = ""
    field: str = ""
    """One of `FIELDS`, or empty while it is not understood."""
    guessed: bool = False
    """Whether the player must be told what it was taken for."""
    number: int = 0
    samples: tuple[str, ...] = ()


class Line(NamedTuple):
    place: str
    """As a player would find it, such as `line 4`."""
    text: str


class Row(NamedTuple):
    line: Line
    cells: Cells
    fault: str = ""


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What the player has said about their file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Fields, by a column's number or heading."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """What a doubtful mark means, as some of `MEANINGS` joined by `+`."""
    shift: bool | None = None
    """Whether the grid counts from 0."""

    def __post_init__(self) -> None:
        for word in (word for meaning in self.marks.values() for word in meaning.split("+")):
            if word not in WORDS:
                raise Refused(f"A mark cannot mean {quoted(word)}. The choices are {', '.join(MEANINGS)}.")


def spelling(heading: str) -> str:
    """Its letters alone, without a note in brackets or the words round a yes-or-no heading."""
    letters = re.sub(r"(?<=\w) ?\([^()]*\)|[^a-z]", "", heading.lower())
    return re.sub("^(?:has|is|numberof|num)(?=.{3})|(?:present|presence|count)$", "", letters)


@lru_cache(maxsize=1024)
def headed(heading: str) -> tuple[str, int]:
    """The field that a heading names, and how far down that field's usual headings it is."""
    return _HEADINGS.get(spelling(heading), ("", 0))
