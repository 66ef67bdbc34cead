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
        for either in self._either:
            if not any(map(holds, either)):
                return False
        return not any(map(holds, self._neither))

    @property
    def terms(self) -> list[str]:
        return [*(term for either in self._either for term in either), *self._neither]

    @cached_property
    def _either(self) -> list[list[str]]:
        return [need.split("|") for need in self.needs]

    @cached_property
    def _neither(self) -> list[str]:
        return [term for it in self.unless for term in it.split("|")]


class WorldSpark(Spark):
    """One that only has to fit a world."""

    needs: list[WorldWord] = []
    unless: list[WorldWord] = []


class TextSpark(WorldSpark):
    text: str
