"""One sitting at the terminal: show what is new, ask, and pass the answer on."""

from collections.abc import Callable
from contextlib import suppress

from offtime.campaign.campaign import Campaign
from offtime.campaign.journal import Line
from offtime.campaign.set_aside import Words, words_in
from offtime.cli.terminal import menus
from offtime.cli.terminal.asking import Filled, Key, Prose, Reply, TooLong, read_reply, show_question
from offtime.cli.terminal.finding import find
from offtime.cli.terminal.keyboard import complete_names
from offtime.cli.terminal.screen import ACCENT, QUIET, Screen
from offtime.cli.terminal.sheets import Status, show_party, show_status, status_of
from offtime.cli.terminal.story import Rows, show_powers, show_rows, show_threads, story_in_brief
from offtime.engine.questions import Question
from offtime.model.calendar import date
from offtime.model.errors import Refused
from offtime.model.text import printable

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
        self._story: Rows = []
        self._filled: Filled = {}
        self._keys: dict[str, tuple[str, Callable[[], object]]] = {
            "r": ("Run on until something happens", self._run_on),
            "n": ("Write a note in the journal", self._write_note),
            "a": ("Asides: apply a result, throw a task, edit", self._aside),
            "i": ("Inquire of the oracles", lambda: menus.ask_the_oracle(screen, campaign, self._seen)),
            "c": ("Make this week’s personal call", lambda: menus.make_a_call(screen, campaign, self._seen)),
            "d": ("Overrule the latest dice", lambda: menus.overrule(screen, campaign, self._seen)),
            "u": ("Undo one answer", lambda: campaign.undo(self._seen)),
            "y": ("Redo it", lambda: campaign.redo(self._seen)),
            "w": ("Go back to the start of the week", lambda: campaign.undo_week(self._seen)),
            "p": ("Party sheet, with the ship and her crew", lambda: show_party(screen, campaign.look())),
            "t": (
                "Threads: unfinished business",
                lambda: show_threads(screen, campaign.look(), campaign.listings, campaign.journal),
            ),
            "f": ("Factions near the party", lambda: show_powers(screen, campaign.look())),
            "j": ("Read back through the journal", self._look_back),
            "/": (
                "Search the journal, to edit a note or make a line a thread",
                lambda: find(screen, campaign, self._seen),
            ),
            "k": (
                "Words of yours that are kept under Set aside",
                lambda: menus.use_set_aside(screen, campaign),
            ),
            "s": ("Boxes to stop at", lambda: menus.set_stops(screen, campaign)),
            "o": ("Roll your own dice", lambda: menus.set_own_dice(screen, campaign)),
            "v": ("Voice: who tells the story, and its tone", lambda: menus.set_telling(screen, campaign)),
            "?": ("These keys", self._help),
        }

    def play(self) -> None:
        self._screen.rule(self._campaign.name, ACCENT)
        complete_names(lambda begun: [name for _, name in self._campaign.names.beginning(begun)])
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
            table = campaign.look()
            status, story, question = status_of(table), story_in_brief(table), campaign.question
        if status != self._status:
            show_status(screen, status)
        if story != self._story:
            show_rows(screen, story)
        self._status, self._story = status, story
        self._ask(question)
        return question

    def _ask(self, question: Question) -> None:
        show_question(self._screen, question)
        self._screen.show(REMINDER, QUIET)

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
        self._tell(new)

    def _tell(self, lines: list[Line]) -> None:
        """Notes whose place the story has yet to reach come after the lines of the step that is asking."""
        ahead = [line for line in lines if line.awaits or line.undone]
        self._screen.journal([it.entry for it in lines if it not in ahead], self._campaign.progress.lines)
        for line in ahead:
            if line.undone:
                self._screen.show(
                    f"Written on {date(line.entry.day)}, in play that you have undone", QUIET, indent=2
                )
            self._screen.show(line.entry.text, "italic", indent=2)

    def _settle(self, question: Question) -> bool:
        """Read until the game has moved on. False if the player quits. Words left in a field are kept."""
        self._idle()
        filled = self._filled = {}
        try:
            while self._campaign.turn == self._seen:
                try:
                    if not self._take(
                        question, read_reply(self._screen, question, {*self._keys, QUIT}, filled)
                    ):
                        return False
                except Refused as refused:
                    self._screen.warn(refused)
                    if isinstance(refused, TooLong):
                        self._keep(question, filled)
        finally:
            self._keep(question, filled)
        return True

    def _take(self, question: Question, reply: Reply | Key | Prose) -> bool:
        match reply:
            case Reply(option, typed):
                self._campaign.answer(self._seen, option, typed)
                self._filled.pop(option, None)
            case Prose(text):
                self._note(text)
            case Key(letter) if letter == QUIT:
                return False
            case Key(letter):
                with suppress(KeyboardInterrupt):
                    self._keys[letter][1]()
                self._tell_news()
                if self._campaign.turn == self._seen:
                    self._ask(question)
        return True

    def _keep(self, question: Question, filled: Filled) -> None:
        self._campaign.keep(
            [it for option, typed in filled.items() for it in words_in(question, option, typed)]
        )
        self._tell_news()

    def _tell_news(self) -> None:
        for news in self._campaign.news():
            self._screen.show(news.replace("under Set aside", "under Set aside (key k)"), "bold")

    def _aside(self) -> None:
        menus.start_aside(self._screen, self._campaign, self._seen)

    def _run_on(self) -> None:
        default = self._campaign.question.default
        self._campaign.run_on(self._seen, self._filled.get(default))
        self._filled.pop(default, None)

    def _write_note(self) -> None:
        self._screen.show(
            "Your note, in Markdown. An empty line ends it. Tab finishes a name; [[A name]] makes one.",
            QUIET,
        )
        lines: list[str] = []
        try:
            text = self._screen.read_lines(lines)
        except KeyboardInterrupt:
            self._campaign.keep([Words("A note", "\n".join(lines))] if lines else [])
            raise
        if text:
            self._note(text)

    def _note(self, text: str) -> None:
        try:
            self._campaign.note(text, seen=self._seen)
        except Refused:
            self._campaign.keep([Words("A note", text)] if printable(text).strip() else [])
            self._tell_news()
            raise
        names = dict.fromkeys(it.name for it in self._campaign.names.links(text) if it.key)
        listed = ", ".join(f"“{it}”" if it.endswith(("?", "!", ".")) else it for it in names)
        self._screen.show("It is in the journal." + f" It names {listed}." * bool(names), QUIET)
        self._tell_news()

    def _look_back(self) -> None:
        lines = self._campaign.journal.lines(last=LOOK_BACK_LINES)
        self._screen.forget()
        self._tell(lines)

    def _help(self) -> None:
        self._screen.show("Type a number or a letter, then Enter. Enter alone takes the choice marked ▸.")
        for letter, (what, _) in self._keys.items():
            self._screen.show(f"{letter}  {what}", indent=2)
        self._screen.show(f"{QUIT}  Quit; every answer is already saved", indent=2)
        self._screen.show("In a field, Ctrl-C goes back, and - clears one that may be left empty.", QUIET)
