"""One sitting at the terminal: show what is new, ask, and pass the answer on."""

from collections.abc import Callable
from contextlib import suppress

from offtime.campaign.campaign import Campaign
from offtime.cli.terminal import menus
from offtime.cli.terminal.asking import Key, Prose, Reply, read_reply, show_question
from offtime.cli.terminal.screen import ACCENT, QUIET, Screen
from offtime.cli.terminal.sheets import Status, show_party, show_status, show_threads, status_of
from offtime.engine.questions import Question
from offtime.model.errors import Refused

RECAP_LINES = 8
LOOK_BACK_LINES = 40
MOST_NEW_LINES = 1000
QUIT = "q"
REMINDER = "r run on · n note · a asides · d dice · u undo · p party · ? all keys · q quit"


class Sitting:
    def __init__(self, campaign: Campaign, screen: Screen, idle: Callable[[], None]) -> None:
        """`idle` is for chores, done while the player reads a new question."""
        self._idle = idle
        self._campaign = campaign
        self._screen = screen
        self._seen = 0
        self._last_line = 0
        self._status = Status([], [])
        self._keys: dict[str, tuple[str, Callable[[], object]]] = {
            "r": ("Run on until something happens", lambda: campaign.run_on(self._seen)),
            "n": ("Write a note in the journal", self._write_note),
            "a": ("Asides: apply a result, throw a task, edit", self._aside),
            "d": ("Overrule the latest dice", lambda: menus.overrule(screen, campaign, self._seen)),
            "u": ("Undo one answer", lambda: campaign.undo(self._seen)),
            "y": ("Redo it", lambda: campaign.redo(self._seen)),
            "w": ("Go back to the start of the week", lambda: campaign.undo_week(self._seen)),
            "p": ("Party sheet", lambda: show_party(screen, campaign.look())),
            "t": ("Threads: unfinished business", lambda: show_threads(screen, campaign.look())),
            "j": ("Read back through the journal", self._look_back),
            "s": ("Boxes to stop at", lambda: menus.set_stops(screen, campaign)),
            "o": ("Roll your own dice", lambda: menus.set_own_dice(screen, campaign)),
            "?": ("These keys", self._help),
        }

    def play(self) -> None:
        self._screen.rule(self._campaign.name, ACCENT)
        with suppress(EOFError, KeyboardInterrupt):
            while self._settle(self._show()):
                pass
        self._screen.show()
        self._screen.show("Everything is saved.", QUIET)

    def _show(self) -> Question:
        campaign, screen = self._campaign, self._screen
        with campaign.reading():
            if campaign.turn != self._seen:
                self._show_journal()
            self._seen = campaign.turn
            status, question = status_of(campaign.look()), campaign.question
        if status != self._status:
            show_status(screen, status)
        self._status = status
        show_question(screen, question)
        screen.show(REMINDER, QUIET)
        return question

    def _show_journal(self) -> None:
        campaign = self._campaign
        lines = campaign.journal.lines(last=MOST_NEW_LINES if self._seen else RECAP_LINES)
        if not self._seen:
            new = lines
        elif campaign.history.before(campaign.turn) == self._seen:
            new = [line for line in lines if line.place > self._last_line and not line.note]
        else:
            self._screen.forget()
            self._screen.rule("The story now stands here")
            new = lines[-RECAP_LINES:]
        self._last_line = max((line.place for line in lines if not line.note), default=0)
        self._screen.journal([line.entry for line in new], campaign.progress.lines)

    def _settle(self, question: Question) -> bool:
        """Read until there is something new to show. False if the player quits."""
        self._idle()
        while self._campaign.turn == self._seen:
            reply = read_reply(self._screen, question, {*self._keys, QUIT})
            try:
                match reply:
                    case Reply(option, typed):
                        self._campaign.answer(self._seen, option, typed)
                    case Prose(text):
                        self._note(text)
                    case Key(letter) if letter == QUIT:
                        return False
                    case Key(letter):
                        with suppress(KeyboardInterrupt):
                            self._keys[letter][1]()
                        break
            except Refused as refused:
                self._screen.warn(refused)
        return True

    def _aside(self) -> None:
        menus.start_aside(self._screen, self._campaign, self._seen)

    def _write_note(self) -> None:
        self._screen.show("Your note, in Markdown. An empty line ends it.", QUIET)
        if text := self._screen.read_lines():
            self._note(text)

    def _note(self, text: str) -> None:
        self._campaign.note(text)
        self._screen.show("It is in the journal.", QUIET)

    def _look_back(self) -> None:
        lines = self._campaign.journal.lines(last=LOOK_BACK_LINES)
        self._screen.forget()
        self._screen.journal([line.entry for line in lines], self._campaign.progress.lines)

    def _help(self) -> None:
        self._screen.show("Type a number or a letter, then Enter. Enter alone takes the choice marked ▸.")
        for letter, (what, _) in self._keys.items():
            self._screen.show(f"{letter}  {what}", indent=2)
        self._screen.show(f"{QUIT}  Quit; every answer is already saved", indent=2)
        self._screen.show("In a field, Ctrl-C goes back, and - clears one that may be left empty.", QUIET)
