"""The terminal's output and input. Everything printed passes through `plain`, so text stays text."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text

from offtime.cli.terminal.keyboard import edit_lines, is_pasting
from offtime.model.calendar import date
from offtime.model.naming import without_brackets
from offtime.model.records import Entry, Roll
from offtime.model.text import printable
from offtime.model.working import working

WIDEST = 100
ACCENT = "bold red"
QUIET = "dim"


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def dice(roll: Roll) -> Text:
    faces = "".join(f"[{face}]" for face in roll.faces)
    return Text(" ").join([plain(roll.name, QUIET), plain(faces, "bold"), plain(working(roll), QUIET)])


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._console.width = min(self._console.width, WIDEST)
        self._ahead: list[Entry] = []
        edit_lines()

    def show(self, what: RenderableType = "", style: str = "", *, indent: int = 0) -> None:
        what = plain(what, style) if isinstance(what, str) else what
        self._console.print(Padding(what, (0, 0, 0, indent), expand=False) if indent else what)

    def fits(self, what: RenderableType) -> bool:
        """Without being wrapped."""
        unbounded = self._console.options.update_width(2 * WIDEST)
        return self._console.measure(what, options=unbounded).maximum <= self._console.width

    def row(self, parts: Iterable[str], style: str = "", *, between: str = " · ", indent: int = 0) -> None:
        """Side by side. A line ends between parts, not inside one."""
        lines: list[str] = []
        for part in parts:
            if lines and cell_len(lines[-1] + between + part) <= self._console.width - indent:
                lines[-1] += between + part
            else:
                lines.append(part)
        for line in lines:
            self.show(line, style, indent=indent)

    def rule(self, title: str = "", style: str = QUIET) -> None:
        self.show(Rule(plain(title, style), style=style, align="left"))

    def warn(self, problem: object) -> None:
        self.show(str(problem), ACCENT)

    def read(self, prompt: str = "") -> str:
        """One line. Raises EOFError at the end of input."""
        return self.read_as_typed(prompt).strip()

    def read_as_typed(self, prompt: str = "") -> str:
        """With its indent, which means something in Markdown."""
        if sys.stdin.isatty():
            # The line editor must draw the prompt itself, or it would write over it.
            return input(printable(f"{prompt}> "))
        self._console.print(Text.assemble(plain(prompt), ("> ", ACCENT)), end="")
        typed = input()
        # Nothing echoed it, and a transcript should show the answers.
        self.show(typed)
        return typed

    def read_lines(self, lines: list[str]) -> str:
        """Up to an empty line or the end of input. The caller holds `lines`, so Ctrl-C cannot lose them."""
        try:
            while (line := self.read_as_typed()).strip() or is_pasting():
                lines.append(line)
        except EOFError:
            if not lines:
                raise
        return "\n".join(lines)

    def rest_of_paste(self) -> list[str]:
        lines = []
        with suppress(EOFError):
            while is_pasting():
                lines.append(self.read_as_typed())
        return lines

    def journal(self, finished: Iterable[Entry], ahead: Iterable[Entry] = ()) -> None:
        """`ahead` are the lines of a step that is still asking. They come again, but are shown once."""
        texts = [entry.text for entry in self._ahead]
        rolls = [(roll.id, roll.faces) for entry in self._ahead for roll in entry.rolls]
        self._ahead = list(ahead)
        for entry in (*finished, *self._ahead):
            for roll in entry.rolls:
                if (roll.id, roll.faces) not in rolls:
                    self.show(dice(roll), indent=4)
            if entry.text and entry.text in texts:
                texts.remove(entry.text)
            elif entry.text or entry.changes:
                self._words(entry)

    def forget(self) -> None:
        """After an undo, lines that were shown ahead are worth showing again."""
        self._ahead = []

    def _words(self, entry: Entry) -> None:
        if entry.kind == "week":
            self.show()
            self.rule(f"{entry.text} · {date(entry.day)}", ACCENT)
        else:
            text = without_brackets(entry.text) if entry.kind == "note" else entry.text
            if text:
                self.show(text, {"note": "italic", "quiet": QUIET}.get(entry.kind, ""), indent=2)
            if entry.changes:
                self.show(" · ".join(entry.changes), QUIET, indent=4)
