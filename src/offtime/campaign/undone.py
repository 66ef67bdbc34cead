"""Turns that have been undone: what the player typed in them, and what a new answer would cost."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from offtime.campaign.acts import Act
from offtime.campaign.backups import back_up
from offtime.campaign.history import History
from offtime.campaign.notes import Notes
from offtime.campaign.set_aside import SetAside, Words, without, words_in
from offtime.engine.entities import from_json
from offtime.engine.questions import Answer, Question
from offtime.model.errors import Refused

LONG_RUN = 10
"""So many answers are worth a backup even if they end no week, as in a career."""


class Given(NamedTuple):
    turn: int
    """That it made."""
    question: Question
    answer: Answer

    @property
    def words(self) -> list[Words]:
        return words_in(self.question, self.answer.option, self.answer.values)


def typed_after(history: History, turn: int, *, most: int = -1) -> Iterator[Given]:
    """Among the `most` turns that follow this one, the answers that had fields."""
    for id, act in history.acts_after(turn, most):
        answer = from_json(Act, act).answer
        if answer and answer.values and (question := history.progress(turn).question):
            yield Given(id, question, answer)
        turn = id


def back_up_first(db: sqlite3.Connection, path: Path | None, turn: int) -> list[str]:
    """Before the turns after this one are erased, if they are a week or more. Returns the news.

    Nothing of the open transaction is saved yet, so the backup is the campaign as the player found it.
    """
    if not path or not (play := much_play_after(db, turn)):
        return []
    try:
        back_up(path)
    except Refused as refused:
        raise Refused(
            f"That would replace {play} that you undid, and no backup could be made. {refused}"
        ) from refused
    return [
        f"That replaced {play} that you had undone. A backup was kept first: to go back, restore it and redo."
    ]


def rescue_words(db: sqlite3.Connection, typed_again: Sequence[Words]) -> list[str]:
    """Before the undone turns are erased. A paragraph that was in the journal stays there, unless it has
    just been rewritten; any other words are set aside. Returns what to tell the player."""
    history, news = History(db), set()
    for given in typed_after(history, history.head):
        for words in without(given.words, typed_again):
            rewritten = any(it.label == words.label for it in typed_again)
            if words.is_prose and not rewritten and (place := _place_of(db, given.turn, words.text)):
                Notes(db).add(words.text, *place)
                news.add("What you wrote in an answer that you undid stays in the journal, as a note.")
            else:
                SetAside(db).add([words])
                news.add("What you typed in an answer that you undid is kept under Set aside.")
    return sorted(news)


def much_play_after(db: sqlite3.Connection, turn: int) -> str:
    """Such as "3 weeks of play", or empty text for less than a week."""
    answers, weeks, headings = db.execute(
        "SELECT (SELECT count(*) FROM turns WHERE id > :turn),"
        " (SELECT count(*) FROM weeks WHERE turn > :turn),"
        " EXISTS (SELECT 1 FROM journal WHERE turn > :turn AND kind = 'week')",
        {"turn": turn},
    ).fetchone()
    # The one answer that ends a week is not the week.
    if weeks and (headings or answers > 1):
        return f"{weeks:,} weeks of play" if weeks > 1 else "a week of play"
    return f"{answers:,} answers" if answers >= LONG_RUN else ""


def _place_of(db: sqlite3.Connection, turn: int, paragraph: str) -> tuple[int, str, int] | None:
    """If this turn put it in the journal: its day, its hex and the id of the entry before it."""
    query = (
        "SELECT text, day, hex, (SELECT coalesce(max(id), 0) FROM journal WHERE id < it.id)"
        " FROM journal AS it WHERE turn = ?"
    )
    for text, day, hex, before in db.execute(query, (turn,)):
        if paragraph.casefold().rstrip(".") in text.casefold():
            return day, hex, before
    return None
