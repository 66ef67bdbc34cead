"""The schema of `data/sheets/`: the words that players' own character sheets use."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from offtime.model.character import Pronoun, Stat
from offtime.rulebook.references import LooseWareId, ever, one_of
from offtime.rulebook.schema import Schema, Sourced
from offtime.rulebook.schemas.titles import Titles

K = TypeVar("K", bound=str)
T4Skill = Annotated[str, ever(one_of("T4 skill", lambda book: book.careers.skills.stats))]
Career = Annotated[str, ever(one_of("career", lambda book: book.careers.services, "other"))]
Design = Annotated[str, ever(one_of("ship design", lambda book: book.ship.designs))]
Heading = Literal[
    "name", "surname", "title", "pronoun", "upp", "age", "career", "branch", "rank", "terms", "cash",
    "pension", "debt", "bounty", "tas", "homeworld", "schooling", "skills", "halves", "wounds",
    "kit", "ship", "notes", "history", "other", "amount", "detail",
]  # fmt: skip


class Spellings(Sourced):
    words: dict[str, list[str]]

    def key(self, name: str) -> str:
        """The same for every way to write a name: `Ship's Boat`, `ShipsBoat` and `ship’s boats`."""
        parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’`]", "", name)).casefold()
        return "".join(self._standard(word) for word in re.findall(r"[^\W_]+|&", parted))

    def index(self, names: Mapping[K, Iterable[str]]) -> dict[str, K]:
        """Each thing, by the key of each of its names."""
        return {self.key(name): thing for thing, its in names.items() for name in its}

    def key_set(self, names: Iterable[str]) -> set[str]:
        return set(map(self.key, names))

    def _standard(self, word: str) -> str:
        return self._in_full.get(word) or self._in_full.get(_singular(word)) or _singular(word)

    @cached_property
    def _in_full(self) -> dict[str, str]:
        return {it.casefold(): _singular(word) for word, others in self.words.items() for it in others}


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


class Layout(Sourced):
    not_names: list[str]
    fillers: list[str]
    nothing: list[str]
    members: list[str]
    bare_headings: list[str]
    headings: dict[Heading, list[str]]
    characteristics: dict[Stat, list[str]]
    pronouns: dict[Pronoun, list[str]]
    careers: dict[Career, list[str]]


class Navigation(Schema):
    skill: T4Skill
    in_space: T4Skill
    space_signs: list[str]
    surface_signs: list[str]


class SkillNames(Sourced):
    navigation: Navigation
    aliases: dict[T4Skill, list[str]]
    cascades: dict[str, list[T4Skill]]


class KitNames(Sourced):
    rounds: list[str]
    loads: list[str]
    tas: list[str]
    noted: list[str]
    aliases: dict[LooseWareId, list[str]]
    stand_ins: dict[LooseWareId, list[str]]
    cascades: dict[str, list[LooseWareId]]
    ships: dict[Design, list[str]]


class Sheets(Schema):
    spellings: Spellings
    layout: Layout
    titles: Titles
    skills: SkillNames
    kit: KitNames
