"""Searching the journal in the terminal, to mend a note or make a line a thread."""

from offtime.campaign.campaign import Campaign
from offtime.campaign.journal import Line
from offtime.campaign.set_aside import Words
from offtime.cli.terminal.asking import choose
from offtime.cli.terminal.keyboard import starting_with
from offtime.cli.terminal.screen import QUIET, Screen
from offtime.model.calendar import date
from offtime.model.errors import Refused
from offtime.model.naming import without_brackets

PAGE = 15
EARLIER = "e"


def find(screen: Screen, campaign: Campaign, seen: int) -> None:
    words = screen.read("Words or a name, or Enter for the latest lines ")
    before = None
    while lines := campaign.journal.search(words, last=PAGE, before=before):
        numbered = {str(n): it for n, it in enumerate((it for it in lines if it.entry.text), 1)}
        for n, line in numbered.items():
            text = without_brackets(line.entry.text) if line.note else line.entry.text
            screen.show(f"{n:>2}  {date(line.entry.day)}  {text}", "italic" if line.note else "")
        more = f", {EARLIER} for earlier lines" * (len(lines) >= PAGE)
        while (typed := screen.read(f"A number{more}, or Enter to go back ").lower()) not in ("", EARLIER):
            if typed in numbered:
                return _use(screen, campaign, seen, numbered[typed])
            screen.warn(f"Type a number from 1 to {len(numbered)}.")
        if not typed:
            return None
        before = lines[0].place
    raise Refused("Nothing earlier matches." if before is not None else "Nothing matches. Try fewer words.")


def _use(screen: Screen, campaign: Campaign, seen: int, line: Line) -> None:
    ways = {"edit": "Edit the note", "delete": "Delete the note"} if line.note else {}
    match choose(screen, "What of it?", {"thread": "Make it a thread", **ways}):
        case "thread":
            campaign.make_thread(seen, line)
            if not campaign.asks_for_a_thread:
                screen.show("That will follow when this question is settled.")
        case "edit":
            _edit(screen, campaign, line)
        case "delete":
            campaign.delete_note(line.note)
            screen.show("It is kept under Set aside (key k).", QUIET)


def _edit(screen: Screen, campaign: Campaign, line: Line) -> None:
    screen.show("Change each line, or press Enter to keep it; - removes it. Then add any more.", QUIET)
    lines: list[str] = []
    try:
        for old in line.entry.text.split("\n"):
            with starting_with(old) as is_filled_in:
                if old and not is_filled_in:
                    screen.show(old, "italic", indent=2)
                typed = screen.read_as_typed() if old else ""
            if typed.strip() != "-":
                lines.append(typed or old)
        campaign.edit_note(line.note, screen.read_lines(lines))
    except (KeyboardInterrupt, EOFError, Refused):
        if (text := "\n".join(lines)) not in line.entry.text:
            campaign.keep([Words("A note", text)])
        raise
    screen.show("The note is changed.", QUIET)
