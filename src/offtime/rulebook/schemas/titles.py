"""The schema of `data/sheets/titles.toml`: ranks and titles, and where they end in a name."""

import re
from functools import cache, cached_property

from offtime.model.character import Pronoun
from offtime.rulebook.files import published
from offtime.rulebook.schema import Sourced

LONGEST_RANK = 6
"""In words."""


def _bare(word: str) -> str:
    return re.sub(r"[\W_]", "", word).casefold()


class Titles(Sourced):
    ranks: list[str]
    qualifiers: list[str]
    suffixes: list[str]
    honours: dict[Pronoun, list[str]]
    short: dict[str, list[str]]

    def honour_at(self, words: list[str]) -> tuple[int, Pronoun]:
        """How many of the first words are one title, and the pronoun that it suggests."""
        for length in (2, 1):
            if len(words) >= length and (pronoun := self._honours.get(_bare("".join(words[:length])))):
                return length, pronoun
        return 0, "they"

    def rank_at(self, words: list[str]) -> tuple[int, str]:
        """How many of the first words are one rank, and that rank written in full."""
        found = (0, "")
        spelt: list[str] = []
        for length, word in enumerate(words[:LONGEST_RANK], 1):
            if not (more := self._spelt(word)):
                break
            spelt += more
            if spelt[-1] in self.ranks or " ".join(spelt[-2:]) in self.ranks:
                found = (length, " ".join(spelt))
        return found

    def names_in(self, name: str) -> list[str]:
        """Without the ranks and titles before them, or a `Jr.` after. One word always stays."""
        # A no-break space holds a name together, as it does a referee's "one traveller".
        words: list[str] = re.findall("[^, ]+", name)
        if words[1:] and self.is_suffix(words[-1]):
            words.pop()
        while length := self.honour_at(words[:-1])[0] or self.rank_at(words[:-1])[0]:
            del words[:length]
        return words

    def is_suffix(self, word: str) -> bool:
        return word.replace(".", "") in self.suffixes

    def _spelt(self, word: str) -> list[str]:
        """`Lt.Col.`, `FourthOffc` and `ex-Sergeant` are two words each."""
        if whole := self._words.get(_bare(word)):
            return whole
        parts = [self._words.get(_bare(it)) for it in re.split(r"[-./]|(?<=[a-z])(?=[A-Z])", word) if it]
        return [it for part in parts if part for it in part] if all(parts) else []

    @cached_property
    def _honours(self) -> dict[str, Pronoun]:
        return {_bare(title): pronoun for pronoun, titles in self.honours.items() for title in titles}

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        words = {_bare(word): [word] for it in (*self.ranks, *self.qualifiers) for word in it.split()}
        return words | {_bare(it): full.split() for full, short in self.short.items() for it in short}


@cache
def published_titles() -> Titles:
    return Titles.model_validate(published("sheets.titles"))
