"""How a sheet was read: each entry beside what it became, and what else it might be."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.character import STATS, Character
from offtime.model.errors import quoted

LONGEST_NOTES = 20_000
AVERAGE = 7
SHOWN = 120
"""Of a long entry, in characters."""


def blank() -> Character:
    return Character(id="", name="", scores=dict.fromkeys(STATS, AVERAGE))


class Way(NamedTuple):
    """One thing that an entry may become."""

    label: str
    apply: Callable[[Character], object] = lambda who: None


@dataclass
class Entry:
    typed: str
    """Empty for something that the sheet does not say."""
    ways: list[Way]
    """The first is taken unless the player picks another."""
    note: str = ""
    """Why it was changed or guessed, or what is not known about it."""
    renamed: bool = False
    """It is the same thing under our name for it, which needs no note."""

    @property
    def shown(self) -> str:
        return self.typed if len(self.typed) <= SHOWN else f"{self.typed[:SHOWN].rstrip()}…"


@dataclass
class Reading:
    table: Table
    who: Character
    """With all that is settled. Skills, kit and notes come from the entries' ways."""
    entries: list[Entry] = field(default_factory=list)
    lacks: dict[str, str] = field(default_factory=dict)
    """`name`, `upp` or `pronoun`, for the player to give; with the fault, if the sheet has a bad one."""
    is_saved: bool = False
    """It is our own JSON, which leaves nothing to be worked out."""
    is_serious: bool = False
    """Their wounds need a doctor."""

    def add(self, typed: str, *ways: Way | str, note: str = "", renamed: bool = False) -> Entry:
        entry = Entry(typed, [Way(it) if isinstance(it, str) else it for it in ways], note, renamed)
        self.entries.append(entry)
        return entry

    def fact(self, typed: str, fact: str, value: object, note: str = "") -> None:
        """Something that is already on `who`."""
        self.add(typed, self.table.say(f"sheet.became.{fact}", value=value), note=note)

    def as_note(self, words: str) -> Way:
        def write(who: Character) -> None:
            who.notes = f"{who.notes}\n{words}".strip()

        return Way(self.table.say("sheet.became.note"), write)

    @property
    def left_out(self) -> Way:
        return Way(self.table.say("sheet.became.nothing"))

    @property
    def doubts(self) -> dict[int, Entry]:
        """The entries that leave a choice, by their place."""
        return {place: entry for place, entry in enumerate(self.entries) if entry.ways[1:]}

    @property
    def has_notes(self) -> bool:
        return any(entry.note for entry in self.entries)

    @property
    def remarks(self) -> list[str]:
        """On whatever was changed, guessed or not known."""
        return [self._remark(entry) for entry in self.entries if entry.note or entry.renamed]

    def character(self, chosen: Mapping[int, int] | None = None) -> Character:
        """`chosen` gives a way for any of the `doubts`."""
        who = deepcopy(self.who)
        for place, entry in enumerate(self.entries):
            entry.ways[(chosen or {}).get(place, 0)].apply(who)
        who.wounds = {stat: min(lost, who.scores[stat]) for stat, lost in who.wounds.items()}
        if len(who.notes) > LONGEST_NOTES:
            self.table.refuse("sheet.long_notes", most=LONGEST_NOTES)
        return who

    def _remark(self, entry: Entry) -> str:
        typed = quoted(entry.typed) if len(entry.typed) > SHOWN else f"“{entry.typed}”"
        key = "sheet.remark" if entry.typed else "sheet.remark_unsaid"
        return self.table.say(key, typed=typed, became=entry.ways[0].label, note=entry.note).strip()
