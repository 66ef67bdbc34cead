"""One world from the cells of a row, whatever the kind of file."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple
from unicodedata import normalize

from offtime.model.errors import Refused, quoted
from offtime.model.hexes import hex_at, place, read_hex
from offtime.model.text import one_line
from offtime.model.world import DIGIT_PLACES, World
from offtime.sectors.bases import BaseLetters, marks_in
from offtime.sectors.codes import (
    LONGEST_CELL,
    NOTHING,
    WORDS,
    Sense,
    code,
    digit_in,
    hex_in,
    pbg_in,
    read_uwp,
    uwp_in,
    word_in,
    words_in,
    yes_in,
    zone_in,
)
from offtime.sectors.fields import Advice
from offtime.sectors.file import LONGEST_NAME
from offtime.sectors.parts import senses_in

NO_HEX = "It has no hex. A hex is four digits, from 0101 to 3240."
UWP_PARTS = ("starport", *DIGIT_PLACES)
FLAGS = ("naval", "scout", "military", "pirate", "amber", "red")
_OTHER_BASES = re.compile(r"\{Bases (\S+)\}$")
_ZONE_REMARK = re.compile(r"\b(?:Fo|Da|Pz|[Ff]orbidden)\b")
"""T5 marks a red zone's world forbidden, and an amber one's dangerous or a puzzle."""
Texts = Mapping[str, Sequence[str]]
"""A row's cells, by field."""


class Doubt(NamedTuple):
    mark: str
    cause: str
    taken: Sense | None = None
    """What it was read as, if anything."""
    answerable: bool = True
    """Whether the player can settle it by saying what the mark means."""


@dataclass
class RowReader:
    """Holds what the whole file says that one row cannot."""

    fields: Collection[str]
    letters: BaseLetters
    advice: Advice = field(default_factory=Advice)
    n_is_no: bool = False
    """Whether the file says Y for yes. If it does not, an N under Naval is a naval base."""

    def read(self, texts: Texts) -> tuple[World, list[Doubt]]:
        """Refuses a row with no hex or no UWP."""
        cell = {name: " ".join(parts) for name, parts in texts.items()}
        hex, name = self._hex(cell), cell.get("name", "")
        world = World(id=hex, name=name if any(map(str.isalnum, name)) else hex, uwp=_uwp(cell))
        world.allegiance, world.stars = cell.get("allegiance", ""), cell.get("stars", "")
        world.remarks = cell.get("remarks", "")
        if others := _OTHER_BASES.search(world.remarks):
            world.remarks, world.bases = world.remarks[: others.start()].rstrip(), others[1]
        doubts = list(_numbers(world, cell))
        for said in chain(self._bases(world, texts), self._marks(texts), self._remarks(world)):
            if isinstance(said, Sense):
                doubts += _apply(said, world)
            elif meant := self.advice.marks.get(said.mark):
                for word in meant.split("+"):
                    _apply(WORDS[word], world)
                doubts.append(said)
            else:
                doubts += [said, *_apply(said.taken or NOTHING, world)]
        doubts += _cut(world)
        return world, doubts

    def _hex(self, cell: Mapping[str, str]) -> str:
        written = cell.get("hex") or " ".join(code(cell[it]) for it in ("column", "row") if it in cell)
        hex = hex_in(written)
        if not written:
            raise Refused(NO_HEX)
        if hex and self.advice.shift:
            hex = hex_at(*(it + 1 for it in place(hex)))
        if "00" in (hex[:2], hex[2:]):
            raise CountsFromZero(f"Hex {hex} is off the grid, which begins at 0101.")
        return read_hex(hex or written)

    def _bases(self, world: World, texts: Texts) -> Iterator[Sense | Doubt]:
        for mark in marks_in(" ".join(texts.get("bases", ()))):
            sense, cause = self.letters.sense(mark, world) if len(mark) == 1 else (word_in(mark), "")
            if sense is None:
                yield Doubt(mark, "is not a base that Offtime knows", Sense(mark) if len(mark) == 1 else None)
            else:
                yield Doubt(mark, cause, sense) if cause else sense

    def _marks(self, texts: Texts) -> Iterator[Sense | Doubt]:
        for text in (it for cell in texts.get("zone", ()) for it in cell.split("|")):
            zone, among = zone_in(text), next((it for _, it in words_in(text) if it.zone), None)
            yield Sense(zone=zone) if zone else Doubt(text, "is not a travel zone that Offtime knows", among)
        for text in texts.get("giants", ()):
            giants = _giants(text)
            yield Sense(giants=giants) if giants else Doubt(text, "does not say if there is a gas giant")
        for flag in FLAGS:
            for text in texts.get(flag, ()):
                yes = ((flag, text) == ("naval", "N") and not self.n_is_no) or yes_in(text, flag)
                if yes is None:
                    yield Doubt(text, f"is not a yes or a no, under {flag}")
                elif yes:
                    yield WORDS[flag]

    def _remarks(self, world: World) -> Iterator[Sense | Doubt]:
        """A table with no column for zones, bases or giants may give them among the remarks."""
        lacking = [name for name in Sense._fields if name not in self.fields]
        for sense in senses_in(world.remarks) if lacking else ():
            if any(getattr(sense, name) for name in lacking):
                yield sense
        for mark in _ZONE_REMARK.findall(world.remarks) if not world.zone else ():
            yield Doubt(
                mark, "in the remarks goes with a travel zone", WORDS["red" if mark[0] in "Ff" else "amber"]
            )
        for word, sense in words_in(world.remarks):
            if sense.zone.strip("G") and not world.zone:
                yield Doubt(word, "in the remarks may give a travel zone", WORDS["green"])
            elif (sense.bases in ("N", "S") and not world.bases) or (sense.giants and not world.pbg):
                yield Doubt(word, "in the remarks may give a base or a gas giant", NOTHING)


class CountsFromZero(Refused):
    pass


def read_world(cells: Mapping[str, str]) -> World:
    """As a player typed it, by the names of World's fields with `hex` for its id. A fault refuses it."""
    texts = {name: [text] for name, typed in cells.items() if (text := filled(typed))}
    letters = BaseLetters([*texts.get("bases", ()), "PG"], giants=True, legacy=False)
    world, doubts = RowReader(Sense._fields, letters).read(texts)
    for doubt in doubts:
        # A player's own letter for a base is theirs to keep.
        if doubt.taken is None or not doubt.answerable:
            raise Refused(f"{quoted(doubt.mark)} {doubt.cause}.")
    return world


@lru_cache(maxsize=4096)
def filled(cell: str) -> str:
    text = one_line(normalize("NFC", cell[: 10 * LONGEST_CELL]))
    return text if text.strip("-–—") else ""


def _uwp(cell: Mapping[str, str]) -> str:
    if written := cell.get("uwp"):
        # The starport and the tech level may have columns of their own.
        tries = product(("", cell.get("starport", "")), [written], ("", f"-{cell.get('tech', '')}"))
        return next(filter(None, (uwp_in("".join(it)) for it in tries)), "") or read_uwp(written)
    if not any(part in cell for part in UWP_PARTS):
        raise Refused("It has no UWP such as A788899-C.")
    digits = [digit_in(cell.get(part, "")) for part in UWP_PARTS]
    for part, digit in zip(UWP_PARTS, digits, strict=True):
        if not digit:
            raise Refused(f"Its {part}, {quoted(cell.get(part, ''))}, is not one digit of a UWP.")
    return read_uwp("".join(digits[:-1]) + f"-{digits[-1]}")


def _numbers(world: World, cell: Mapping[str, str]) -> Iterator[Doubt]:
    if written := cell.get("pbg"):
        world.pbg = pbg_in(written)
        if not world.pbg:
            cause = "is not a PBG. That is three digits: multiplier, belts and gas giants"
            yield Doubt(written, cause, answerable=False)
    elif "multiplier" in cell or "belts" in cell:
        digits = {name: digit_in(cell.get(name, "?")) for name in ("multiplier", "belts")}
        world.pbg = "".join(digit or "?" for digit in digits.values()) + "?"
        yield from (Doubt(cell[it], "is not one digit", answerable=False) for it in digits if not digits[it])


def _giants(text: str) -> str:
    if (word := word_in(text)) and word.giants:
        return word.giants
    yes = yes_in(text, "giants")
    return str(int(yes)) if yes is not None else count if (count := code(text)) in set("23456789?") else ""


def _apply(sense: Sense, world: World) -> list[Doubt]:
    """Of two zones, the worse holds. A PBG's count of giants holds over any other word of them."""
    clashes = []
    world.bases = "".join(sorted(set(world.bases + sense.bases)))
    if (zone := sense.zone.strip("G")) and zone != world.zone:
        if world.zone:
            zone = max(zone, world.zone, key="BUAFR".find)
            clashes.append(Doubt(world.zone + sense.zone, "are two travel zones", Sense(zone=zone), False))
        world.zone = zone
    if sense.giants and world.gas_giant is None:
        world.pbg = world.pbg.ljust(2, "?")[:2] + sense.giants
    elif sense.giants.isdigit() and world.gas_giant != (sense.giants != "0"):
        taken = world.pbg[2]
        clashes.append(Doubt("PBG", "and the mark for a gas giant disagree", Sense(giants=taken), False))
    return clashes


def _cut(world: World) -> Iterator[Doubt]:
    for name in ("name", "remarks", "allegiance", "stars"):
        most, text = LONGEST_NAME if name == "name" else LONGEST_CELL, getattr(world, name)
        if len(text) > most:
            setattr(world, name, text[:most].rstrip())
            yield Doubt(text, f"is too long. The limit for the {name} is {most} characters", answerable=False)
