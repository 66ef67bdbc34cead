"""The half of an open campaign that keeps the player's own words. Nothing here is a turn."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Sequence

from offtime.campaign import hearing
from offtime.campaign.file import transaction
from offtime.campaign.names import Names
from offtime.campaign.notes import Notes, place_for_a_note
from offtime.campaign.set_aside import SetAside, Words
from offtime.engine.steps import Progress
from offtime.engine.table import Table
from offtime.engine.turn import Turn
from offtime.model.errors import quoted
from offtime.model.text import one_line, printable


class Notebook(ABC):
    def __init__(self, db: sqlite3.Connection, news: Sequence[str]) -> None:
        self.db = db
        self.notes = Notes(db)
        self.names = Names(db)
        self.set_aside = SetAside(db)
        self._news = [*news]

    @property
    @abstractmethod
    def progress(self) -> Progress: ...

    @abstractmethod
    def look(self) -> Table: ...

    @abstractmethod
    def _begin(self, progress: Progress) -> Turn: ...

    @abstractmethod
    def _ask_afresh(self) -> None: ...

    def note(self, text: str, after: int | None = None, *, seen: int | None = None) -> None:
        """After the entry with this id, whose date it takes, or else after all that the player has `seen`."""
        with transaction(self.db):
            self.notes.add(text, *place_for_a_note(self.db, self.look().now, after, seen))
            self._hear(text)

    def edit_note(self, note: int, text: str) -> None:
        with transaction(self.db):
            old = self.notes.text(note) or ""
            self.notes.edit(note, text)
            self._hear(text, old)

    def delete_note(self, note: int) -> None:
        with transaction(self.db):
            self.notes.delete(note)
            self._hear("", self.notes.text(note) or "")

    def bring_back_note(self, note: int) -> None:
        with transaction(self.db):
            self.notes.bring_back(note)
            self._hear(self.notes.text(note) or "")

    def _hear(self, text: str, old: str = "") -> None:
        if "[[" not in text + old:
            return
        named = self.names.links(old)
        made = hearing.make_new_names(self.db, self._begin(self.progress), printable(text))
        gone = hearing.take_back(self.db, named)
        self._news += [f"{quoted(it)} was only in that note, and has gone from the story." for it in gone]
        self._news += hearing.news_of(made)
        if gone or any(it.KIND == "thread" for it in made):
            # Options lists the player's own threads.
            self._ask_afresh()

    def keep(self, words: Sequence[Words]) -> None:
        """Set aside words that no answer has taken, and say so."""
        if words:
            with transaction(self.db):
                self.set_aside.add(words)
            self._news.append(
                f"{quoted(one_line(words[0].text))} was not used, so it is kept under Set aside."
            )

    def put_in_journal(self, why: str, id: str) -> None:
        """Words that were set aside become a note. A deleted note goes back where it was."""
        with transaction(self.db):
            text = self.set_aside.text(why, id)
            if why == "deleted":
                self.bring_back_note(int(id))
            else:
                self.note(text)
                self.set_aside.erase(why, id)

    def news(self) -> list[str]:
        """What the player should hear of the changes since this was last called."""
        news, self._news = self._news, []
        return news
