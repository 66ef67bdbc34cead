"""The journal's lines, set as the paragraphs of a book."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from offtime.model.character import Character
from offtime.model.deck import LIGHT
from offtime.model.entity import Entity
from offtime.model.person import Person
from offtime.model.records import Entry
from offtime.model.thread import Thread
from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import SLOT

PARAGRAPH = 320
"""Characters, after which a new one begins."""
SHORT_TITLE = 44
NEWS = ("news", "power")
ROUTINE = ("quiet", "shop", "money")
SET_AS = {
    "born": "career",
    "year": "career",
    "wound": "healing",
    "interview": "patron",
    **dict.fromkeys(NEWS, "story"),
}
"""Kinds of line that share a paragraph with another kind."""


@dataclass(slots=True)
class Paragraph(Entry):
    """One or more lines. Its kind is `news` only if no traveller has a part in it."""

    labels: tuple[str, ...] = ()
    """Lines such as `Event 44: Meet someone.`, which belong with its dice and not in its prose."""

    def take_in(self, it: Entry) -> None:
        self.text = f"{self.text} {it.text}".strip()
        self.rolls += it.rolls
        self.mentions += it.mentions
        self.changes += it.changes


def keys_in(entry: Entry, kind: type[Entity]) -> list[str]:
    return [key for key, _ in entry.mentions if key.startswith(f"{kind.KIND}:")]


def short_title(text: str) -> str:
    """Its first clause, cut at a word if that is still long."""
    clause = re.split(r"[,;:] ", text)[0]
    if len(clause) <= SHORT_TITLE:
        return clause if clause == text else f"{clause}…"
    words = clause[: SHORT_TITLE + 1].split()[:-1] or [clause[:SHORT_TITLE]]
    # A cut reads badly after “of” or “the”.
    while words[1:] and len(words[-1]) <= 3 and words[-1].islower():
        words.pop()
    return f"{' '.join(words)}…"


class Wordings:
    """Knows the marks that name a thread by the rulebook's text for them, since a mark is only words."""

    def __init__(self, rules: Rulebook) -> None:
        def any_of(key: str) -> re.Pattern[str]:
            parts = (SLOT.sub("\0", it.removeprefix(LIGHT)).split("\0") for it in rules.text(key))
            ways = ("(.+?)".join(map(re.escape, it)) for it in parts if any(it))
            return re.compile("|".join(ways) or "(?!)", re.IGNORECASE)

        self.concerns = any_of("story.mark.concerns")
        self.follows = any_of("story.mark.follows")


def set_in_paragraphs(wordings: Wordings, entries: Iterable[Entry], about: str = "") -> list[Paragraph]:
    """`about` is the key of a thread that they are all known to concern."""
    setter = _Setter()
    for entry in entries:
        setter.add(entry)
    paragraphs, before = setter.finish(), {about}
    for it in paragraphs:
        threads = set(keys_in(it, Thread))
        marks = (mark for mark in it.changes if not (threads & before and wordings.concerns.fullmatch(mark)))
        it.changes = tuple(_shortened(wordings, mark) for mark in marks)
        # The reader keeps the matter in mind across a note, news or a purchase.
        before = threads | (before if it.kind in ("note", "news", *ROUTINE) else {about})
    return paragraphs


def _shortened(wordings: Wordings, mark: str) -> str:
    found = wordings.concerns.fullmatch(mark) or wordings.follows.fullmatch(mark)
    title = found[found.lastindex] if found and found.lastindex else ""
    return mark.replace(title, short_title(title)) if title else mark


class _Setter:
    def __init__(self) -> None:
        self._paragraphs: list[Paragraph] = []
        self._held: Paragraph | None = None
        """Labels and marks that wait for some words to stand beside."""
        self._previous: Entry | None = None

    def add(self, entry: Entry) -> None:
        it, scene = self._as_paragraph(entry), self._latest_told()
        if it.kind == "note":
            if self._held and self._held.labels and not it.asked:
                # The label is all that there was to write about.
                it.asked, self._held.labels = " ".join(self._held.labels), ()
            self._paragraphs.append(it)
        elif it.labels or not (it.text or scene):
            self._held = self._with_held(it)
        elif scene and (not it.text or (entry.kind == "wound" and scene.kind != "news" and not self._held)):
            scene.take_in(it)
        elif not self._held and self._runs_on(it, entry.kind):
            self._paragraphs[-1].take_in(it)
        else:
            self._paragraphs.append(self._with_held(it))
        self._previous = entry

    def finish(self) -> list[Paragraph]:
        if (held := self._held) and (last := self._latest_told()):
            last.take_in(held)
            last.labels += held.labels
        elif held and (held.labels or held.changes):
            # A week that holds nothing else.
            text = " ".join([*held.labels, *(f"{it}." for it in held.changes)])
            self._paragraphs.append(replace(held, kind="quiet", text=text, labels=(), changes=()))
        return self._paragraphs

    def _as_paragraph(self, entry: Entry) -> Paragraph:
        kind = SET_AS.get(entry.kind, entry.kind)
        it = Paragraph(
            entry.day, entry.hex, kind, entry.text, entry.rolls, entry.mentions, entry.changes, entry.asked
        )
        if entry.kind == "label":
            it.text, it.labels = "", (entry.text,)
        elif entry.kind in NEWS and not keys_in(entry, Character):
            it.kind = "news"
        return it

    def _latest_told(self) -> Paragraph | None:
        return next((it for it in reversed(self._paragraphs) if it.kind != "note"), None)

    def _with_held(self, it: Paragraph) -> Paragraph:
        held, self._held = self._held, None
        if held:
            it.labels, it.rolls = held.labels + it.labels, held.rolls + it.rolls
            it.changes, it.mentions = held.changes + it.changes, held.mentions + it.mentions
        return it

    def _runs_on(self, it: Paragraph, kind: str) -> bool:
        """Short lines of one kind and matter read better together. A career breaks where a year begins."""
        last = self._paragraphs[-1] if self._paragraphs else None
        if it.kind == "news" or kind == "born":
            return False
        if not last or last.changes or (last.day, last.hex) != (it.day, it.hex):
            return False
        has_room = kind == "career" or len(last.text) < PARAGRAPH
        if it.kind in ROUTINE:
            return has_room and (last.kind in ROUTINE or (last.kind, it.kind) == ("travel", "quiet"))
        ours, theirs = set(keys_in(it, Thread)), set(keys_in(last, Thread))
        is_another = ours and theirs and not ours & theirs
        return (
            has_room and last.kind == it.kind and not is_another and not self._opens_an_offer(it, last, kind)
        )

    def _opens_an_offer(self, it: Paragraph, last: Paragraph, kind: str) -> bool:
        """With its patron, or with a pitch that needed no introduction."""
        if it.kind != "patron":
            return False
        introduced = self._previous and self._previous.kind == "interview"
        strangers = {*keys_in(it, Person)} - {*keys_in(last, Person)}
        return kind == "interview" or bool(strangers and not introduced)
