"""Base letters. A world holds T5's, one for each base, and P for pirates.

Older files give one letter for a combination, and G and P mean different things in different editions.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from offtime.model.world import World
from offtime.sectors.codes import WORD, Sense, word_in, words_in

T5 = "CDEIKMNORSTVW"
"""Those that Traveller Map takes, in the order that it wants."""
LETTERS = f"{T5}AGHPX"
"""Those that a file may run together."""
_COMBINED = {
    "A": "NS",
    "2": "NS",
    "B": "NW",
    "F": "KM",
    "H": "CK",
    "J": "K",
    "L": "K",
    "Q": "M",
    "U": "RT",
    "X": "W",
    "Y": "D",
    "Z": "KM",
}
LONGEST_LIST = 120
_MARK = re.compile(rf"{WORD}|[^\s,;/+&|]+")
LEGEND = re.compile(r"[#\s]*(\S) (?:is|=) (.*)")


@lru_cache(maxsize=1024)
def marks_in(cell: str) -> tuple[str, ...]:
    """Each word or letter of a list of bases."""
    if len(cell) > LONGEST_LIST:
        return (cell,)
    marks: list[str] = []
    for found in _MARK.finditer(cell):
        letters = re.sub(r"[-._()\[\]\"']", "", found[0])
        if word_in(found[0]) is not None:
            marks.append(found[0])
        elif are_letters(letters) or len(letters) < 2 or re.fullmatch("n?s?g?", letters):
            marks += letters.upper()
        elif letters.lower() not in ("and", "no", "base", "bases"):
            marks.append(found[0])
    return tuple(marks)


def are_letters(text: str) -> bool:
    return len(set(text).intersection(LETTERS)) == len(text)


class BaseLetters:
    """What one file means by each letter."""

    def __init__(
        self, cells: Iterable[str], *, giants: bool, legacy: bool, legend: Iterable[str] = ()
    ) -> None:
        """`giants` is whether the file gives gas giants some other way."""
        listed = [marks for marks in map(marks_in, set(cells)) if len(marks) > 1]
        # A letter that is ever written beside another base is no combination, and a G there is a giant.
        self._single = {it for marks in listed for it in marks if it == "G" or len({*marks} - {"G"}) > 1}
        self._giants, self._legacy = giants, legacy
        self._legend = {it[1]: it[2] for it in map(LEGEND.match, legend) if it}

    def sense(self, letter: str, world: World) -> tuple[Sense | None, str]:
        """With the cause of any doubt."""
        told = self._legend.get(letter, "")
        meant = "".join(sense.bases for _, sense in words_in(told))
        if letter in "GP":
            return self._g(world) if letter == "G" else self._p(world)
        bases = self._usual(letter, world)
        if not bases:
            return (Sense(meant or letter), "") if "base" in told.lower() else (None, "")
        if (meant or "base" in told.lower()) and _in_play(meant) != _in_play(bases):
            return Sense(bases), f"has a usual meaning, but the file's key says “{told[:60]}”"
        if letter in "FHLXY" and not world.pbg and not told:
            # Outside a survey's files, it could as well be a highport, a tick or a yes.
            return Sense(bases), "may not have its usual meaning in a list of this kind"
        return Sense(bases), ""

    def _usual(self, letter: str, world: World) -> str:
        if letter == "F" and world.allegiance.startswith("So"):
            return "K"
        if letter == "K" and world.allegiance == "So" and self._legacy and not self._single:
            return "KM"
        if letter in _COMBINED and letter not in self._single:
            return _COMBINED[letter]
        return letter if letter in T5 else "W" if letter == "X" else ""

    def _g(self, world: World) -> tuple[Sense, str]:
        if "G" in self._single:
            return Sense(giants="1"), ""
        if world.allegiance.startswith("V"):
            return Sense("K"), ""
        doubt = "can be a Vargr naval base, a scout and a pirate base, or a gas giant"
        if not self._giants:
            return Sense(giants="1"), doubt
        return Sense("K" if world.starport in "AB" else "PS"), doubt

    def _p(self, world: World) -> tuple[Sense, str]:
        if "P" in self._single or "G" in self._single:
            return Sense("P"), ""
        # No edition puts pirates at a class A port.
        if "Dr" in world.allegiance or world.starport == "A":
            return Sense("K"), ""
        return Sense("K" if world.starport == "B" else "P"), "can be a Droyne naval base or a pirate base"


def _in_play(bases: str) -> tuple[bool, bool]:
    world = World(id="", name="", uwp="", bases=bases)
    return world.naval_base, world.scout_base
