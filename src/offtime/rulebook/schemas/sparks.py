"""The base of every piece of authored content that has to fit its moment, and the conditions that it sets."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Literal, NamedTuple

from offtime.rulebook.references import WorldWord
from offtime.rulebook.schema import Schema

_TERM = re.compile(
    r"(?P<word>\w+)(?:\.(?P<of>[^=|]+?))?(?:=(?P<pick>[\w' -]+)| (?P<least>-?\d+)(?P<to>[-+]|--?\d+)?)?"
)
Test = tuple[tuple[str, ...], bool]
"""Some conditions, and whether one of them must hold or none may."""


class Term(NamedTuple):
    """One condition: `towns`, `site.airless`, `law 8+`, `feel.patron -2-` or `motive=debt`."""

    word: str
    of: str = ""
    pick: str = ""
    least: float = 1
    most: float = float("inf")


@cache
def read_term(text: str) -> Term | None:
    """Ranges are written as a dice table's rows are. With none, the number must be 1 or more."""
    if not (found := _TERM.fullmatch(text.strip())):
        return None
    term = Term(found["word"], found["of"] or "", found["pick"] or "")
    if found["least"] is None:
        return term
    least, to = int(found["least"]), found["to"]
    if to == "-":
        return term._replace(least=-term.most, most=least)
    return term._replace(least=least, most=term.most if to == "+" else int(to[1:]) if to else least)


class Spark(Schema):
    """Its conditions are the words of `worlds.conditions` and, in a story, those of `plots.MEASURES`."""

    needs: list[str] = []
    """All must hold. `a|b` holds when either does."""
    unless: list[str] = []
    """None may hold."""
    tone: Literal["serious", "light"] = "serious"

    def fits(self, holds: Callable[[str], bool]) -> bool:
        return all(any(map(holds, either)) == wanted for either, wanted in self.tests)

    @property
    def terms(self) -> list[str]:
        return [term for either, _ in self.tests for term in either]

    @cached_property
    def tests(self) -> list[Test]:
        needs = [(tuple(it.split("|")), True) for it in self.needs]
        return needs + [(tuple(it.split("|")), False) for it in self.unless]


class WorldSpark(Spark):
    """One that only has to fit a world."""

    needs: list[WorldWord] = []
    unless: list[WorldWord] = []


class TextSpark(WorldSpark):
    text: str
