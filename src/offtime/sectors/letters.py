"""What the lone letters of a list stand for.

A is two bases or an amber zone, R a base or a red zone, and G a base, a gas giant or a green zone. A letter's
place in its line, and the letters in the same place in other lines, say which.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from statistics import median_low
from typing import NamedTuple

from offtime.sectors.parts import Part, is_prose

_LATE = ("remarks", "text", "unused", "stars", "pbg", "allegiance")
"""Bases usually come before all of these, and a zone after some of them."""
FARTHEST_BASE = 9
_TEMPERATURES = set("BCFHRT")
Verdict = tuple[str, bool]
"""A field, and whether that is sure."""


class _Mark(NamedTuple):
    part: Part
    late: bool
    port: str
    before: list[Part]
    after: list[Part]

    @property
    def may_be_naval(self) -> bool:
        """As a base, A needs a good port and leaves no other base to be named."""
        others = any(it.kind == "bases" or _names_bases(it) for it in (*self.before, *self.after))
        return self.part.text == "A" and self.port in "AB" and not others

    @property
    def follows_prose(self) -> bool:
        return bool(self.before) and is_prose(self.before[-1]) and self.before[-1].end + 1 == self.part.start


@dataclass
class _Group:
    """The marks under one another or, where lines are not lined up, all the early or all the late ones."""

    end: int = 0
    marks: list[_Mark] = field(default_factory=list)

    @cached_property
    def texts(self) -> set[str]:
        return {mark.part.text for mark in self.marks}

    @cached_property
    def has_bases(self) -> bool:
        early = {mark.part.text for mark in self.marks if not mark.late}
        return any(_names_bases(mark.part) for mark in self.marks) or bool(early - _TEMPERATURES - {"A", "G"})

    @cached_property
    def has_zones(self) -> bool:
        return not self.has_bases and any(
            it.part.text in ("A", "R") and (it.late or "A" in self.texts) and not it.may_be_naval
            for it in self.marks
        )


def settle_letters(lines: Sequence[tuple[str, list[Part]]], *, aligned: bool, separated: bool) -> None:
    """Gives a field to each part that is only letters. A line is its starport and its parts."""
    marks = _marks(lines, aligned, separated)
    groups: list[_Group] = []
    for mark in sorted(marks, key=lambda it: it.part.start if aligned else it.late):
        if not groups or (
            mark.part.start >= groups[-1].end if aligned else mark.late > groups[-1].marks[0].late
        ):
            groups.append(_Group())
        groups[-1].marks.append(mark)
        groups[-1].end = max(groups[-1].end, mark.part.end)
    letters = _Letters(groups, [parts for _, parts in lines], aligned)
    settled = [(it.part, letters.field_of(it, group)) for group in groups for it in group.marks]
    for part, (kind, sure) in settled:
        part.kind, part.guessed = kind, not sure


def _marks(lines: Sequence[tuple[str, list[Part]]], aligned: bool, separated: bool) -> list[_Mark]:
    firsts = [it.start for _, parts in lines for it in [it for it in parts if it.kind in _LATE][:1]]
    limit = min(median_low(firsts or [inf]), inf if separated else FARTHEST_BASE) if aligned else inf
    # On a line with no remarks, a letter is late if it stands beyond where the others have theirs.
    return [
        _Mark(part, part.start >= limit or _has(parts[:n], *_LATE), port, parts[:n], parts[n + 1 :])
        for port, parts in lines
        for n, part in enumerate(parts)
        if part.kind == "marks"
    ]


def _has(parts: Sequence[Part], *kinds: str) -> bool:
    return any(part.kind in kinds for part in parts)


def _names_bases(part: Part) -> bool:
    return part.kind == "marks" and ("N" in part.text or "S" in part.text)


def _bases_lead(parts: Sequence[Part]) -> bool:
    """Whether this line shows that bases come before the other parts."""
    return any(
        (it.kind == "bases" or _names_bases(it)) and _has(parts[n + 1 :], "remarks")
        for n, it in enumerate(parts)
    )


class _Letters:
    def __init__(self, groups: list[_Group], lines: list[list[Part]], aligned: bool) -> None:
        self.lines, self.aligned = len(lines), aligned
        self.has_bases = any(it.has_bases for it in groups) or any(_has(it, "bases") for it in lines)
        self.has_zones = any(it.has_zones for it in groups) or any(_has(it, "zone") for it in lines)
        self.bases_lead = any(_bases_lead(parts) for parts in lines)
        late = [mark for group in groups for mark in group.marks if mark.late]
        self.late = Counter(mark.part.text for mark in late)
        self.zones_are_late = any(
            it.late and it.part.text in ("A", "R")
            for group in groups
            if group.has_zones
            for it in group.marks
        )
        self.doubled = any(_has(mark.after, "marks") for mark in late)

    def field_of(self, mark: _Mark, group: _Group) -> Verdict:
        text = mark.part.text
        everywhere = len(group.marks) >= self.lines and (self.has_bases or self.lines > 3)
        if everywhere and group.texts <= _TEMPERATURES and group.texts != {"R"}:
            return "letters", True
        if text in ("A", "R"):
            return self._a_or_r(mark, group)
        is_late = mark.late or (self.late["G"] and not mark.after)
        if text == "G" and is_late and not (self.aligned and group.has_bases):
            return self._late_g(mark)
        if text in ("B", "F", "U") and mark.late and not group.has_bases and _has(mark.after, "pbg"):
            return "zone", True
        return "bases" if group.has_bases or not mark.late else "letters", True

    def _a_or_r(self, mark: _Mark, group: _Group) -> Verdict:
        if self.aligned and group.has_bases:
            if mark.may_be_naval or (not mark.late and _has(mark.after, *_LATE)):
                return "bases", True
            return "zone", False
        if group.has_zones and (self.aligned or not mark.may_be_naval):
            return "zone", not mark.follows_prose or _has(mark.after, "pbg")
        if not mark.may_be_naval:
            # R is also a research station, or an Aslan clan's base.
            is_aslan = any(it.kind == "allegiance" and it.text[0] == "A" for it in mark.after)
            if not mark.late and _has(mark.after, "remarks") and (is_aslan or self.zones_are_late):
                return "bases", True
            return "zone", mark.part.text == "A" or (mark.late and not group.has_bases)
        if any(it.text == "A" for it in mark.before):
            return "zone", _has(mark.after, "pbg")
        if not self.aligned and _has([*mark.before, *mark.after], "zone"):
            return "bases", True
        if not self.aligned and mark.late and not self.bases_lead:
            # With the spacing gone, nothing shows that this is not where the list has its bases.
            return "zone", False
        if self.has_bases and not group.has_bases:
            return "zone", not mark.follows_prose or _has(mark.after, "pbg")
        if not mark.late:
            leads = _has(mark.after, "remarks") and not _has(mark.before, "marks", "bases")
            zoned = self.has_zones or any(it.text in ("A", "R") for it in mark.after)
            return "bases", leads and (self.aligned or (zoned and not group.has_zones))
        # In a list that shows no bases, only the place before a PBG is surely a zone's.
        return "zone", not group.has_bases and _has(mark.after, "pbg")

    def _late_g(self, mark: _Mark) -> Verdict:
        if _has(mark.after, "pbg"):
            return "zone", True
        zones = self.late["A"] + self.late["R"]
        if zones and zones + self.late["G"] == self.lines and not self.doubled:
            # Every line has one of G, A and R.
            return "zone", False
        return "giants", not mark.follows_prose
