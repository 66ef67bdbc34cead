"""The player's words that have no place in the story just now. Only the player erases them."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from offtime.campaign.file import transaction
from offtime.engine.questions import Field, Question
from offtime.model.errors import Refused
from offtime.model.text import one_line, printable

Why = Literal["draft", "unused", "deleted", "edited"]
HEADINGS: dict[Why, str] = {
    "draft": "Not yet sent",
    "unused": "Typed, but not used",
    "deleted": "Deleted notes",
    "edited": "Earlier wordings",
}
_SCRAPS = """
SELECT 'draft' AS why, id || '.' || at AS id, label, text, 3 AS part, at AS age FROM drafts
    WHERE label != '' AND text NOT IN (SELECT text FROM set_aside WHERE why = 'unused')
UNION ALL SELECT why, '' || id, label, text, 2 * (why = 'unused'), id FROM set_aside
UNION ALL SELECT 'deleted', '' || id, '', text, 1, deleted FROM notes WHERE deleted
"""


class Words(NamedTuple):
    label: str
    """Where they were typed."""
    text: str
    is_prose: bool = False


class Scrap(NamedTuple):
    why: Why
    id: str
    """Among those with the same `why`."""
    label: str
    text: str


def words_in(question: Question, option: str, typed: Mapping[str, object]) -> list[Words]:
    """Of what was typed for this option, the part that is the player's own writing."""
    own = (it for offered in question.options if offered.id == option for it in offered.fields)
    texts = ((it, printable(str(typed.get(it.id, ""))).strip()) for it in (*question.fields, *own))
    return [
        Words(f"{question.prompt} · {field.label}", text, field.kind == "lines")
        for field, text in texts
        if _is_writing(field, text)
    ]


def without(words: Iterable[Words], others: Iterable[Words]) -> list[Words]:
    """Those that the `others` do not hold."""
    held = [one_line(it.text) for it in others]
    return [it for it in words if not any(one_line(it.text) in text for text in held)]


def _is_writing(field: Field, text: str) -> bool:
    is_own = one_line(text) != one_line(field.default)
    return field.kind in ("text", "lines") and is_own and any(map(str.isalpha, text))


class SetAside:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, words: Iterable[Words], why: Literal["unused", "edited"] = "unused") -> None:
        """The same words are kept once."""
        held = {text for (text,) in self._db.execute("SELECT text FROM set_aside WHERE why = ?", (why,))}
        labels = {printable(it.text): one_line(it.label) for it in words}
        rows = [(why, label, text) for text, label in labels.items() if text not in held]
        self._db.executemany("INSERT INTO set_aside VALUES (NULL, ?, ?, ?)", rows)

    def scraps(self, *, skip: int = 0, most: int = -1) -> list[Scrap]:
        """Drafts, unused words, deleted notes and earlier wordings: the latest of each first."""
        query = f"SELECT why, id, label, text FROM ({_SCRAPS}) ORDER BY part DESC, age DESC LIMIT ? OFFSET ?"
        return [Scrap(*row) for row in self._db.execute(query, (most, skip))]

    def text(self, why: str, id: str) -> str:
        for (text,) in self._db.execute(f"SELECT text FROM ({_SCRAPS}) WHERE why = ? AND id = ?", (why, id)):
            return str(text)
        raise Refused("Those words are no longer set aside. Another window may have used them.")

    def erase(self, why: str, id: str) -> None:
        with transaction(self._db):
            run, text = self._db.execute, self.text(why, id)
            if why == "deleted":
                run("DELETE FROM notes WHERE id = ?", (id,))
            elif why != "draft":
                run("DELETE FROM set_aside WHERE id = ?", (id,))
            if why in ("draft", "unused"):
                run("UPDATE drafts SET text = NULL, label = '' WHERE text = ? AND label != ''", (text,))
