"""The base of every piece of authored content that has to fit a world."""

from collections.abc import Set
from functools import cached_property

from offtime.rulebook.schema import Schema


class Spark(Schema):
    """Its words are those of `rules.worlds.conditions`, and any that the picking rule adds."""

    needs: list[str] = []
    """All must hold. `a|b` holds when either does."""
    unless: list[str] = []
    """None may hold."""

    def fits(self, words: Set[str]) -> bool:
        return words.isdisjoint(self.unless) and not any(map(words.isdisjoint, self._either))

    @cached_property
    def _either(self) -> list[list[str]]:
        return [need.split("|") for need in self.needs]


class TextSpark(Spark):
    text: str
