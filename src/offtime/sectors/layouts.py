"""The three layouts of a sector file. Each cuts a line into named cells."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from offtime.model.errors import Refused
from offtime.sectors.rows import DASHES, UWP

Cells = dict[str, str]
MOST_COLUMNS = 60
LONGEST_LEGACY_LINE = 500

_HEADINGS = {
    "hex": ("hex",),
    "name": ("name", "worldname", "world"),
    "uwp": ("uwp",),
    "bases": ("bases", "base", "b"),
    "remarks": ("remarks", "comments", "tradecodes"),
    "zone": ("zone", "z", "travelzone"),
    "pbg": ("pbg",),
    "allegiance": ("allegiance", "a", "al"),
    "stars": ("stars", "stellar", "stellardata"),
}
_ANCHOR = re.compile(rf"([0-9]{{4}}) +({UWP})(?!\S)", re.IGNORECASE)
# Zone, PBG and allegiance may be run together, as in R456Im.
_TAIL = re.compile(
    r"(?<!\S)(?:(?P<zone>[ARBFUG-]) {0,3})?(?P<pbg>[0-9X?][0-9A-FX?]{2})"
    r"(?: {0,3}(?P<allegiance>[^\s0-9]\S{0,3})| {1,3}(?P<numbered>[0-9]\S))?(?!\S)"
)
_WRAPPED = re.compile(r'"((?:[^"]++|"")*+)"')
_BRACKETED = re.compile(r"\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]")
_LABEL = re.compile(r"[A-P]-[0-9]{1,2}")
_COMBINED_BASES = {"A": "NS", "B": "NW"}


class Layout(NamedTuple):
    format: str
    cut: Callable[[str], Cells]
    """Refuses a line that does not fit."""
    named: bool = True


def layout_headed(line: str, following: str) -> Layout | None:
    """The layout that this line is the header of, if it is one."""
    if "uwp" not in line.lower() or "hex" not in line.lower():
        return None
    # Commas and semicolons are how a spreadsheet saves a tab file.
    for separator in "\t,;":
        if names := _fields(_split(line, separator)):
            return _separated(names, separator)
    if "--" in following and not following.strip("- "):
        spans = [run.span() for run in re.finditer("-+", following)]
        edges = [*(start for start, _ in spans), len(line)]
        if names := _fields([line[start:end] for start, end in pairwise(edges)]):
            return _columns(names, spans)
    return None


def _fields(headings: Sequence[str]) -> list[str]:
    """What each column holds, blank if it is of no use. Empty if these are not a header's headings."""
    spelt = [re.sub("[^a-z]", "", heading.lower()) for heading in headings[:MOST_COLUMNS]]
    if "hex" not in spelt or "uwp" not in spelt:
        return []
    if len(headings) > MOST_COLUMNS:
        raise Refused(f"its header has over {MOST_COLUMNS} columns.")
    names = [""] * len(spelt)
    for name, spellings in _HEADINGS.items():
        # The usual spelling wins, so that a player's own Comments can stand beside Remarks.
        if used := next((spelling for spelling in spellings if spelling in spelt), ""):
            if spelt.count(used) > 1:
                raise Refused(f"its header has two columns for the {name}. Remove or rename one.")
            names[spelt.index(used)] = name
    return names


def _split(line: str, separator: str) -> list[str]:
    if separator != "\t":
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    # The format has no quoting, but a spreadsheet wraps whole cells in quotation marks all the same.
    cells = line.split("\t", MOST_COLUMNS)
    wrapped = map(_WRAPPED.fullmatch, cells)
    return [it[1].replace('""', '"') if it else cell for cell, it in zip(cells, wrapped, strict=True)]


def _separated(names: list[str], separator: str) -> Layout:
    def cut(line: str) -> Cells:
        cells = _split(line, separator)
        # Editors trim empty cells from the end of a line, so only too many is surely a fault.
        if any(cell.strip() for cell in cells[len(names) :]) or len(cells) <= names.index("uwp"):
            raise Refused(f"It has {len(cells)} cells, and the header has {len(names)}.")
        return {name: cell for name, cell in zip(names, cells, strict=False) if name}

    return Layout("tab", cut, "name" in names)


def _columns(names: list[str], spans: list[tuple[int, int]]) -> Layout:
    def cut(line: str) -> Cells:
        cells = {}
        for name, (start, end), (following, _) in zip(names, spans, [*spans[1:], (0, 0)], strict=True):
            if following and line[end:following].strip():
                raise Refused(f"Its text runs between two columns, at character {end + 1}.")
            cells[name] = line[start:end] if following else line[start:]
        cells.pop("", None)
        return cells

    return Layout("column", cut, "name" in names)


def _cut_legacy(line: str) -> Cells:
    line = line.replace("\xa0", " ").expandtabs()
    if len(line.rstrip()) > LONGEST_LEGACY_LINE:
        raise Refused(f"It is over {LONGEST_LEGACY_LINE} characters long.")
    anchor = _ANCHOR.search(line.translate(DASHES))
    if not anchor:
        raise Refused("It has no four-digit hex followed by a UWP such as A788899-C.")
    name = line[: anchor.start()].strip().removesuffix(".").removesuffix("+")
    cells = {"name": "" if _LABEL.fullmatch(name) else name, "hex": anchor[1], "uwp": anchor[2]}
    rest = line[anchor.end() :]
    if base := re.match(r" {1,2}(\S|[A-Z]{2})(?!\S)", rest):
        cells["bases"] = _COMBINED_BASES.get(base[1], base[1])
        rest = rest[base.end() :]
    # A remark in brackets may hold something that looks like a PBG.
    tail = _TAIL.search(_BRACKETED.sub(lambda remark: "#" * len(remark[0]), rest))
    if not tail:
        return {**cells, "remarks": rest}
    found = tail.groupdict("")
    found["allegiance"] += found.pop("numbered")
    return {**cells, **found, "remarks": rest[: tail.start()], "stars": rest[tail.end() :]}


LEGACY = Layout("legacy", _cut_legacy)
