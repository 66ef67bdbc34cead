"""An open campaign: all that a front end can do with one. Each change is one transaction."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from offtime.campaign import hearing, note_places, undone
from offtime.campaign.acts import Act
from offtime.campaign.audit import MISREADINGS, blaming_packs, first_flaw
from offtime.campaign.drafts import Drafts
from offtime.campaign.file import Spare, damaged, snapshot, transaction
from offtime.campaign.hints import past_the_hint
from offtime.campaign.history import History
from offtime.campaign.journal import Journal, Line
from offtime.campaign.listings import Listings
from offtime.campaign.notebook import Notebook
from offtime.campaign.set_aside import Words, words_in
from offtime.campaign.upgrading import open_upgraded
from offtime.engine.entities import OnlyRead, from_json, to_json
from offtime.engine.questions import Question
from offtime.engine.steps import Call, Progress
from offtime.engine.table import Table
from offtime.engine.turn import Turn
from offtime.model.errors import Refused, Unreadable, in_words
from offtime.model.naming import without_brackets
from offtime.model.records import Entry
from offtime.model.settings import Settings
from offtime.model.text import one_line
from offtime.rules import game
from offtime.rules.game import Mode

RECRUIT = "party.recruit"
NEW_THREAD = "edit.thread"

LONGEST_NAME = 200


def checked_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"A campaign needs a name, of at most {LONGEST_NAME} characters.")
    return name


class Stale(Refused):
    """The answer names a turn that is no longer the latest: a double click, or an old tab."""


class Campaign(Notebook):
    """Every change names `seen`, the turn that the player was looking at. None means the latest."""

    def __init__(self, db: sqlite3.Connection, path: Path | None = None, news: Sequence[str] = ()) -> None:
        super().__init__(db, news)
        self.path = path
        self.history = History(db)
        self.journal = Journal(db)
        self.listings = Listings(db)
        self.drafts = Drafts(db)

    @classmethod
    @contextmanager
    def open(cls, path: Path, spare: Spare | None = None) -> Iterator[Self]:
        news: list[str] = []
        opened = open_upgraded(path, lambda db: news.extend(cls(db).finish_upgrade()), spare)
        with opened as db, blaming_packs(lambda: cls(db).settings):
            try:
                yield cls(db, path, news)
            except MISREADINGS as error:
                # In a sound file this is a fault in the program, and its traceback is worth having.
                if flaw := first_flaw(db):
                    raise damaged(path, flaw) from error
                raise

    @property
    def name(self) -> str:
        return str(self.db.execute("SELECT name FROM campaign").fetchone()[0])

    @property
    def id(self) -> str:
        """Tells it from another campaign that has taken its place."""
        return str(self.db.execute("SELECT id FROM campaign").fetchone()[0])

    @property
    def seed(self) -> int:
        return int(self.db.execute("SELECT seed FROM campaign").fetchone()[0])

    @property
    def settings(self) -> Settings:
        return from_json(Settings, self.db.execute("SELECT settings FROM campaign").fetchone()[0])

    @property
    def turn(self) -> int:
        return self.history.head

    @property
    def progress(self) -> Progress:
        """The question, the lines shown above it, and the dice that can still be overruled."""
        return self.history.progress()

    @property
    def question(self) -> Question:
        question = self.progress.question
        if question is None:
            raise Unreadable("It has no question to go on from.")
        return question

    def reading(self) -> AbstractContextManager[None]:
        """Reads inside this block all see one turn, whatever another program is saving."""
        return snapshot(self.db)

    def look(self) -> Table:
        """A Table for reading. Whatever is changed through it is thrown away."""
        return self._begin(Progress([])).table()

    def peek(self) -> Table:
        """As `look` but quicker, for a caller that changes nothing."""
        return self._to_read(Progress([])).table()

    def peek_ahead(self) -> Table:
        """As `peek`, with today's notes heard, for offering what the player can do next."""
        table = self.peek()
        if hearing.has_a_note_for(self.db, table.now.day):
            return hearing.as_if_heard(self.db, self._to_read(self.progress))
        return table

    def rename(self, name: str) -> None:
        with transaction(self.db):
            self.db.execute("UPDATE campaign SET name = ?", (checked_name(name),))

    def configure(self, settings: Settings) -> None:
        with transaction(self.db):
            self.db.execute("UPDATE campaign SET settings = ?", (to_json(settings),))

    def change_packs(self, change: Callable[[Settings], Settings]) -> None:
        """The open question is put again under the new rules, so that its prices and choices are true.

        That is not a turn. If its step would now play on without asking, the next answer lets it.
        """
        with transaction(self.db):
            self.configure(change(self.settings))
            self._ask_afresh()

    def finish_upgrade(self) -> list[str]:
        """Set aside the house rules that have no place now, and return what the journal says of that."""
        news = []
        self.history.index_names()
        self.history.fill_listings()
        if (settings := self.settings).packs:
            # The checker is slow to import, and most commands never need it.
            from offtime.campaign.older_packs import made_playable, set_aside_in

            self.configure(replace(settings, packs=(packs := made_playable(settings.packs))))
            news = [it for name, text in packs.items() if (it := set_aside_in(name, text))]
            now = self.look().now if news else None
            self.history.add_records(Entry(now.day, now.hex, "lost", it) for it in news if now)
        self._ask_afresh()
        return news

    def _ask_afresh(self) -> None:
        was = self.progress
        # Taking out one pack must not fail because of a second that cannot be read.
        with suppress(Refused, *MISREADINGS):
            turn = self._begin(was)
            game.steps()
            turn.play(lambda question, turn: None)
            now = turn.progress
            if not now.question or turn.fault:
                return
            if not was.agenda[0].place:
                # An upgrade has put other steps in place of the one that asked. `Turn.answer` runs them.
                lines = [*(it for it in turn.records if isinstance(it, Entry)), *now.lines]
                self.history.amend(replace(was, question=now.question, lines=lines))
            elif now.agenda[0].place == was.agenda[0].place:
                self.history.amend(replace(was, agenda=now.agenda, question=now.question, lines=now.lines))

    @property
    def asks_for_a_thread(self) -> bool:
        return self.question.step == NEW_THREAD

    def make_thread(self, seen: int | None, line: Line) -> None:
        """Opens the form for a new thread, with this line's words and whoever it is about."""
        text = line.entry.text
        keys = [it.key for it in line.entry.mentions] + [it.key for it in self.names.links(text, line.place)]
        about = " ".join(dict.fromkeys(keys))
        self.aside(seen, NEW_THREAD, {"id": "new", "text": without_brackets(text), "about": about})

    def answer(
        self, seen: int | None, option: str, typed: Mapping[str, str] | None = None, mode: Mode = "attentive"
    ) -> None:
        with self._changing(seen):
            self.perform(Act(answer=self.question.read(option, typed), mode=mode))

    def run_on(self, seen: int | None, typed: Mapping[str, str] | None = None) -> None:
        """Take the default, with what is typed for it; then run until something happens, or a career ends."""
        with self._changing(seen):
            question = self.question
            self.perform(Act(answer=question.read(question.default, typed), mode=game.run_on_mode(question)))

    def auto_weeks(self, weeks: int) -> None:
        """Autoplay so many passes in one transaction. Each is a turn, which ends at the next box 1."""
        with self._changing(None):
            turn = self._begin(self.progress)
            for _ in range(weeks):
                hearing.listen(self.db, turn)
                game.play_week(turn)
                if turn.fault:
                    break
                self._save(Act(mode="week"), turn)
                turn.next()
        if isinstance(turn.fault, sqlite3.Error):
            raise turn.fault
        if fault := turn.fault:
            if flaw := first_flaw(self.db):
                raise Unreadable(flaw) from fault
            raise Refused(
                f"Autoplay stopped, because the rule {turn.progress.agenda[0].step} could not be finished"
                f" ({in_words(fault)}). Play this week yourself, and you can skip it."
            ) from fault

    def aside(self, seen: int | None, step: str, args: Mapping[str, Any] | None = None) -> None:
        """Start one of `game.asides`."""
        with self._changing(seen):
            self.perform(Act(call=game.aside_call(self.peek_ahead(), step, args or {})))

    def bring_in(self, seen: int | None, sheet: str, *, settled: bool = False) -> bool:
        """A character from elsewhere joins, which answers the question of who is travelling if that is open.

        The player is first shown how the sheet was read, unless it is `settled`, or is our own JSON with
        nothing to remark on. False if they must wait for a step that is under way.
        """
        # Importing the reader would slow every command that only reads or writes a note.
        from offtime.rules.sheets.arriving import arrive, check_welcome, look_over
        from offtime.rules.sheets.read import read_sheet

        with self._changing(seen):
            # A trial, so that a refusal comes now and not in the way of some later answer.
            reading = read_sheet(self.look(), sheet)
            check_welcome(self.look(), reading.character())
            settled |= reading.is_saved and not reading.remarks
            call = Call(arrive.name, {"saved": sheet}) if settled else Call(look_over.name, {"sheet": sheet})
            self.perform(Act(call=call, instead=self.question.id == RECRUIT))
            return all(waiting.args != call.args for waiting in self.progress.agenda[1:])

    def overrule(
        self, seen: int | None, roll: str, faces: Sequence[int] = (), *, chosen: bool = False
    ) -> None:
        """Play the latest turn again with other faces for one of its rolls, or with none a fresh roll."""
        with self._changing(seen):
            progress, earlier = self.progress, self.history.before(self.turn)
            if earlier is None:
                raise Refused("These dice were thrown before this campaign's first answer, so they stand.")
            if all(shown.id != roll for shown in progress.rolls):
                raise Refused("Only the latest dice can be changed. Undo to reach earlier ones.")
            mark = self.look().say(f"engine.mark.{'chosen' if chosen else 'typed' if faces else 'again'}")
            act = from_json(Act, self.history.act()).overruling(progress, roll, faces, mark)
            replayed = self.turn
            self.history.move_to(earlier)
            self.perform(act, replace(self.settings, stops=act.stops, own_dice=act.own_dice), replayed)

    def undo(self, seen: int | None = None) -> None:
        with self._changing(seen):
            self._move(self.history.before(self.turn), "There is nothing to undo.")

    def redo(self, seen: int | None = None) -> None:
        with self._changing(seen):
            self._move(self.history.after(self.turn), "There is nothing to redo.")

    def undo_week(self, seen: int | None = None) -> None:
        """Back to the first question of this week or, from there, of the week before."""
        with self._changing(seen):
            self.undo()
            (began,) = self.db.execute(
                "SELECT coalesce((SELECT turn FROM journal WHERE kind = 'week' AND +turn <= ?"
                " ORDER BY id DESC LIMIT 1), (SELECT min(id) FROM turns))",
                (self.turn,),
            ).fetchone()
            self.history.move_to(began)

    def perform(self, act: Act, settings: Settings | None = None, replayed: int = 0) -> Exception | None:
        """Play and save one turn, perhaps in place of the one `replayed`. Returns what a rule raised."""
        before = self.progress
        turn = self._begin(before, settings)
        hearing.listen(self.db, turn)
        act.play(turn)
        if isinstance(turn.fault, sqlite3.Error):
            # The file has failed, not the rule, and skipping the rule would not help.
            raise turn.fault
        if turn.fault:
            logging.getLogger(__name__).debug("A rule failed", exc_info=turn.fault)
        question, answer = before.question, act.answer
        words = words_in(question, answer.option, answer.values) if question and answer else []
        self._save(act, turn, words, replayed)
        if question and answer and question.id in turn.settings.hints:
            self.configure(past_the_hint(self.settings, question))
        asked, asking = before.agenda[0], turn.progress.agenda[0]
        if asking.place == asked.place and len(asking.answers) <= len(asked.answers):
            # The rule failed or has changed, and will ask afresh.
            self.keep(words)
        return turn.fault

    def _save(self, act: Act, turn: Turn, words: Sequence[Words] = (), replayed: int = 0) -> None:
        if self.history.after(self.turn) is not None:
            self._news += undone.back_up_first(self.db, self.path, replayed or self.turn)
            self._news += undone.rescue_words(self.db, words)
            note_places.loosen(self.db, self.turn)
        act = replace(act, stops=turn.settings.stops, own_dice=turn.settings.own_dice)
        self.history.add(to_json(act), turn.progress, turn.changes, turn.records)
        note_places.settle(self.db, turn.progress.lines, lambda: self.look().now.day)

    def _begin(self, progress: Progress, settings: Settings | None = None) -> Turn:
        return Turn(self.history, progress, seed=self.seed, settings=settings or self.settings)

    def _to_read(self, progress: Progress) -> Turn:
        return Turn(self.history, progress, seed=self.seed, settings=self.settings, entities=OnlyRead)

    def _move(self, turn: int | None, otherwise: str) -> None:
        if turn is None:
            raise Refused(otherwise)
        self.history.move_to(turn)

    @contextmanager
    def _changing(self, seen: int | None) -> Iterator[None]:
        told = len(self._news)
        try:
            with transaction(self.db):
                if seen not in (None, self.turn):
                    raise Stale(
                        "The game had already moved on, so that was not applied. This is where it stands."
                    )
                yield
        except BaseException:
            del self._news[told:]
            raise
