"""An index of what everything has been called, and finding those names in a text.

A note's links are not saved. They are worked out from its words and its place in the journal, so undo,
renaming and importing cannot leave one pointing at the wrong person.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from pydantic_core import from_json

from offtime.engine.entities import Row
from offtime.model.naming import WORD, brackets, folded, prose_of, trimmed
from offtime.model.story import PASSING
from offtime.rulebook.prose import family_name, first_name

NAMED = ("person", "character", "world", "place", "faction", "ship", "thread")
NOW = 2**62
LONGEST_NAME = 400
HANDLE_WORDS = 3
MOST_OFFERED = 6
MOST_WEIGHED = 100
_PLAYED = "+turn <= (SELECT head FROM campaign)"
# A story may have cast someone whom the player has yet to hear of, and completion must not give them away.
_IN_PLAY = f"""{_PLAYED} AND EXISTS (SELECT 1 FROM latest WHERE key = names.key) AND (
    key NOT LIKE 'person:%' OR EXISTS (SELECT 1 FROM mentions WHERE key = names.key AND {_PLAYED})
    OR EXISTS (SELECT 1 FROM appearances WHERE person = substr(names.key, 8) AND {_PLAYED}))"""
_LINES = f"FROM mentions WHERE key = names.key AND {_PLAYED}"
_LAST = f"(SELECT entry {_LINES} AND entry <= :place ORDER BY entry DESC LIMIT 1)"
_COLUMNS = f"""key, form, name, since, iif(
    since IS NULL, coalesce({_LAST}, iif(EXISTS (SELECT 1 {_LINES}), NULL, 0)),
    max(coalesce({_LAST}, 0), iif(since <= :place, since + 1, 0))) AS heard"""


class Link(NamedTuple):
    start: int
    end: int
    key: str
    """Empty for brackets that name nothing."""
    name: str
    shown: str


class _Form(NamedTuple):
    """One way to write a name."""

    key: str
    form: str
    name: str
    since: int | None
    """For what a note made: the journal's last place at the time."""
    heard: int | None
    """The place of its last line up to the text: 0 if it has no lines, and None if all are further on."""

    @property
    def is_part(self) -> bool:
        is_whole = self.form == self.name or not self.key.startswith(("person:", "character:"))
        return not is_whole and self.form != trimmed(self.name)


class Names:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.sought = set[str]()
        """The handles that the last `links` looked for."""
        self.has_read_ahead = False
        """It linked a name by what comes later in the journal."""

    def index(self, turn: int, key: str, row: Row, since: int | None = None) -> None:
        """An earlier name stays, so that the notes which used it keep their link."""
        kind = key.partition(":")[0]
        if kind not in NAMED or row.shelf == PASSING:
            return
        name = from_json(row.json).get("text" if kind == "thread" else "name", "")
        known = self._db.execute("SELECT 1 FROM names WHERE key = ? AND name = ?", (key, name))
        if len(name) <= LONGEST_NAME and not known.fetchall():
            self._db.executemany(
                "INSERT INTO names VALUES (?, ?, ?, ?, ?, ?)",
                [(turn, key, _handle(WORD.findall(it)), it, name, since) for it in _forms(kind, name)],
            )

    def forms_of(self, key: str) -> dict[str, int]:
        """Each with the first place at which it could stand for this one, in passing."""
        query = f"SELECT {_COLUMNS}, (SELECT min(entry) {_LINES}) FROM names WHERE key = :key AND {_IN_PLAY}"
        found = [(_Form(*row), first) for *row, first in self._db.execute(query, {"key": key, "place": 0})]
        return {it.form: first if it.is_part and it.heard is None else 0 for it, first in found}

    def called(self, name: str, place: int = NOW, kind: str = "") -> Link | None:
        """Whatever has just this name, in any case. A description may follow it, after a comma."""
        for it in dict.fromkeys(map(trimmed, (name, re.split(r"[,:;] | [-–—] ", name)[0]))):
            for words in dict.fromkeys((it, _without_article(it))):
                forms = self._with_handle(_handle(WORD.findall(words)), place)
                kinds = ("person:", "character:") if kind == "person" else kind
                same = [
                    form
                    for each in forms.values()
                    for form in each
                    if folded(form.form) == folded(words)
                    and form.key.startswith(("place:", "world:") if kind == "place" else kinds)
                ]
                if best := _likeliest(same):
                    return Link(0, len(name), best.key, best.name, name)
        return None

    def links(self, text: str, place: int = NOW, *, any_case: bool = False) -> list[Link]:
        """In order, for a text at this place in the journal."""
        links, prose, done, parts = [], prose_of(text), 0, []
        looked_up: dict[tuple[str, str], Link | None] = {}
        self.sought, self.has_read_ahead = set(), False
        for it in brackets(text):
            if (it.words, it.kind) not in looked_up:
                then = self.called(it.words, place, it.kind)
                looked_up[it.words, it.kind] = then or self.called(it.words, NOW, it.kind)
                self.has_read_ahead |= looked_up[it.words, it.kind] is not then
            found = looked_up[it.words, it.kind]
            links.append(Link(it.start, it.end, *(found[2:4] if found else ("", "")), it.shown))
            parts += [prose[done : it.start], "\n" * (it.end - it.start)]
            done = it.end
        rest = "".join([*parts, prose[done:]])
        return sorted([*links, *self._in_passing(rest, place, {it.key for it in links}, any_case)])

    def beginning(self, typed: str) -> list[tuple[str, str]]:
        """Keys and names, for completing: those lately in the journal come first."""
        typed = folded(_without_article(typed.lstrip()))
        if not (handle := _handle(WORD.findall(typed))):
            return []
        query = (
            f"SELECT {_COLUMNS} FROM names WHERE handle >= :handle AND handle < :beyond AND {_IN_PLAY}"
            " AND NOT EXISTS (SELECT 1 FROM names AS later WHERE key = names.key AND name != names.name"
            f"  AND later.rowid > names.rowid AND {_PLAYED})"
            " AND (key NOT LIKE 'thread:%' OR (SELECT shelf FROM latest WHERE key = names.key) = 'open')"
            f" ORDER BY heard DESC, rowid DESC LIMIT {MOST_WEIGHED}"
        )
        rows = self._db.execute(query, {"handle": handle, "beyond": f"{handle}\U0010ffff", "place": NOW})
        forms = [it for it in map(_Form._make, rows) if folded(it.form).startswith(typed)]
        return [*{it.key: it.name for it in forms}.items()][:MOST_OFFERED]

    def _in_passing(self, text: str, place: int, named: set[str], any_case: bool) -> Iterator[Link]:
        words = [*WORD.finditer(text)]
        fold = {word: folded(word) for word in {it[0] for it in words}}
        plain = [fold[it[0]] for it in words]
        runs = [[*accumulate(plain[n : n + HANDLE_WORDS], "{} {}".format)] for n in range(len(words))]
        handles = self._in_use({it for run in runs for it in run})
        forms = cache(self._with_handle)
        chosen: dict[tuple[_Form, ...], _Form | None] = {}
        done = 0

        def fitting(n: int) -> tuple[int, list[_Form]]:
            """The longest names that begin at this word, and their last. Many share half a name."""
            for handle in filter(handles.__contains__, reversed(runs[n])):
                fits = defaultdict[int, list[_Form]](list)
                for form, its in forms(handle, place).items():
                    last = n + len(WORD.findall(form)) - 1
                    if last < len(words) and _is_written(
                        form, text[words[n].start() : words[last].end()], any_case
                    ):
                        fits[last] += its
                if fits:
                    return max(fits), fits[max(fits)]
            return n, []

        for n, run in enumerate(runs):
            if n < done or handles.isdisjoint(run):
                continue
            last, fits = fitting(n)
            if not fits:
                continue
            if not any_case and all(it.is_part for it in fits) and _is_another(text, words, n):
                continue
            # "Mara" is the Mara whom this text has already named.
            among = tuple([it for it in fits if it.key in named] or fits)
            if among not in chosen:
                chosen[among] = _likeliest(among, named)
            if best := chosen[among]:
                named.add(best.key)
                start, end, done = words[n].start(), words[last].end(), last + 1
                yield Link(start, end, best.key, best.name, text[start:end])

    def _in_use(self, handles: set[str]) -> set[str]:
        self.sought |= handles
        query = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM names WHERE handle = value)"
        return {it for (it,) in self._db.execute(query, (json.dumps([*handles]),))}

    def _with_handle(self, handle: str, place: int) -> dict[str, list[_Form]]:
        """By how each is written."""
        query = f"SELECT {_COLUMNS} FROM names WHERE handle = :handle AND {_IN_PLAY}"
        self.sought.add(handle)
        forms = defaultdict(list)
        for form in map(_Form._make, self._db.execute(query, {"handle": handle, "place": place})):
            forms[form.form].append(form)
        return forms


def _likeliest(forms: Sequence[_Form], named: Container[str] = ()) -> _Form | None:
    """Whoever was last heard of. Half a name does not stand for someone who came into the story later."""
    known = [it for it in forms if it.heard is not None or not it.is_part or it.key in named]
    return max(known, key=lambda it: (it.heard or 0, not it.is_part, it.since or 0), default=None)


def _forms(kind: str, name: str) -> list[str]:
    if kind in ("person", "character"):
        forms = [name, first_name(name), family_name(name)]
    else:
        forms = [_without_article(name), name if kind == "thread" else ""]
    return [it for it in dict.fromkeys(map(trimmed, forms)) if len(it) > 1 and not it.isdecimal()]


def _without_article(name: str) -> str:
    return re.sub(r"^[Tt]he\s+(?=\S)", "", name)


def _handle(words: Sequence[str]) -> str:
    return " ".join(map(folded, words[:HANDLE_WORDS]))


def _is_written(form: str, written: str, any_case: bool) -> bool:
    """A name of one word needs its capital, or every "will" and "hope" would be somebody."""
    if "\n\n" in written or (written != form and folded(written) != folded(form)):
        return False
    return any_case or " " in form or not written[0].islower()


def _is_another(text: str, words: Sequence[re.Match[str]], n: int) -> bool:
    """Whether this word is half of another name: "Mara Quill" is not Mara Voss."""

    def joined(at: int) -> bool:
        return 0 < at < len(words) and text[words[at - 1].end() : words[at].start()] == " "

    def is_name(at: int) -> bool:
        return words[at][0].istitle() and len(words[at][0]) > 1

    if joined(n + 1) and is_name(n + 1):
        return True
    # Any word has a capital at the start of a sentence, and a rank has one anywhere.
    in_mid_sentence = joined(n) and joined(n - 1) and is_name(n - 1)
    return in_mid_sentence and first_name(f"{words[n - 1][0]} {words[n][0]}") != words[n][0]
