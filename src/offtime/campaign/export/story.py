"""All that a reader may know of a campaign, read at one turn. The book and the Markdown are made from it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from offtime.campaign.campaign import Campaign
from offtime.campaign.journal import Line
from offtime.campaign.known_cast import as_known
from offtime.campaign.powers import Power, powers
from offtime.campaign.storylines import Pips, Storyline, is_a_story, people_in, storylines, tracks_of
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.naming import split_at, without_brackets
from offtime.model.now import Now
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.records import MOST_LINKS, Appearance, Entry, Mention, Movement
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.thread import Thread
from offtime.model.world import Sector, World
from offtime.rulebook.prose import first_name
from offtime.rules.core.threads import all_threads
from offtime.rules.core.worlds import describe
from offtime.rules.ship.hold import owned_ship

PARAGRAPH = 320
"""Characters, after which a new one begins."""


@dataclass
class Chapter:
    """One week. Number 0 is all that came before the first."""

    number: int
    title: str
    day: int
    hex: str
    entries: list[Entry] = field(default_factory=list)


@dataclass
class Tale:
    """A storyline, with the lines that tell it."""

    storyline: Storyline
    people: list[Person]
    tracks: list[Pips]
    needless: str
    """The mark that says that a line concerns this storyline."""
    entries: list[Entry] = field(default_factory=list)

    @property
    def root(self) -> Thread:
        return self.storyline.root

    @property
    def as_a_chapter(self) -> Chapter:
        """Of a day before any, so that its first line is dated too."""
        entries = [
            replace(it, changes=tuple(c for c in it.changes if c != self.needless)) for it in self.entries
        ]
        return Chapter(0, self.root.text, -1, self.root.hex, entries)


@dataclass(kw_only=True)
class Story:
    name: str
    now: Now
    sector: Sector
    worlds: dict[str, World]
    describe: Callable[[World], dict[str, str]]
    travellers: list[Character]
    """The party, and then those who have left it."""
    ship: Ship | None
    chapters: list[Chapter]
    cast: list[Person]
    appearances: dict[str, list[Appearance]]
    places: list[Place]
    threads: list[Thread]
    tales: list[Tale]
    powers: list[Power]
    people_in: Callable[[list[Thread]], list[Person]]
    ledger: list[Movement]

    @property
    def journey(self) -> list[str]:
        """The hex of each stay, in order."""
        hexes = [entry.hex for chapter in self.chapters for entry in chapter.entries] + [self.now.hex]
        stays = [hex for hex, last in zip(hexes, ["", *hexes], strict=False) if hex != last]
        return [hex for hex in stays if hex in self.worlds]

    @property
    def visited_worlds(self) -> list[World]:
        return [self.worlds[hex] for hex in dict.fromkeys(self.journey)]

    @property
    def named_worlds(self) -> list[World]:
        """Those visited, and then those that the journal only speaks of."""
        keys = (it.key for chapter in self.chapters for entry in chapter.entries for it in entry.mentions)
        hexes = dict.fromkeys([*self.journey, *(key.removeprefix(f"{World.KIND}:") for key in keys)])
        return [self.worlds[hex] for hex in hexes if hex in self.worlds]

    def place(self, hex: str) -> str:
        return self.worlds[hex].name if hex in self.worlds else hex

    def holder(self, account: str) -> str:
        return holder_of(account, self.travellers, self.ship)


def holder_of(account: str, travellers: list[Character], ship: Ship | None) -> str:
    if account == SHIP_ACCOUNT:
        return ship.name if ship else "The ship"
    return next((who.name for who in travellers if who.id == account), account)


def read_story(campaign: Campaign) -> Story:
    with campaign.reading():
        table, journal = campaign.look(), campaign.journal
        now = table.now
        appearances = defaultdict(list)
        for appearance in journal.appearances():
            appearances[appearance.person].append(appearance)
        # Joining the party opens an account, which tells a traveller from anyone else with a full sheet.
        travellers = [who for who in table.all(Character) if who.id in now.balances]
        lines = [_as_read(campaign, line) for line in journal.lines()]
        return Story(
            name=campaign.name,
            now=now,
            sector=table.get(Sector),
            worlds={world.hex: world for world in table.all(World)},
            describe=partial(describe, table),
            travellers=sorted(travellers, key=lambda who: who.id not in now.party),
            ship=owned_ship(table),
            chapters=_chapters([replace(line.entry) for line in lines]),
            cast=as_known(table, journal, table.all(Person)),
            appearances=appearances,
            threads=all_threads(table),
            tales=_tales(table, lines),
            powers=powers(table),
            people_in=partial(people_in, table),
            places=table.all(Place),
            ledger=list(journal.ledger()),
        )


def _as_read(campaign: Campaign, line: Line) -> Line:
    """A note loses its double brackets, mentions whatever it names, and takes the question it answers."""
    if not line.note:
        return line
    links = [it for it in campaign.names.links(line.entry.text, line.place) if it.key]
    mentions = {Mention(it.key, "" if it.key.startswith(f"{Thread.KIND}:") else it.name): 0 for it in links}
    text = without_brackets(line.entry.text)
    return replace(line, entry=replace(line.entry, text=text, mentions=tuple(mentions), asked=line.question))


def pieces(entry: Entry) -> list[tuple[str, str]]:
    """An entry's text in order, in pieces. The first to name someone comes with their key."""
    keys = {name: key for key, name in entry.mentions[:MOST_LINKS] if name.strip()}
    keys = {first_name(name): key for name, key in keys.items() if key.startswith(f"{Person.KIND}:")} | keys
    if not keys:
        return [(entry.text, "")]
    parts = split_at(entry.text, keys)
    return [(part, keys.pop(part, "") if index % 2 else "") for index, part in enumerate(parts) if part]


def _tales(table: Table, lines: list[Line]) -> list[Tale]:
    """In the order that they began. A note goes with the line before it."""
    tales = [
        Tale(
            it,
            people_in(table, it.threads),
            tracks_of(table, it.root),
            table.say("story.mark.concerns", text=it.root.text.rstrip(".")),
        )
        for it in storylines(table)
        if is_a_story(table, it)
    ]
    by_key = {thread.key: n for n, tale in enumerate(tales) for thread in tale.storyline.threads}
    told_in, place = set[int](), 0
    for line in lines:
        named = {by_key[key] for key, _ in line.entry.mentions if key in by_key}
        if not line.note or line.place != place:
            told_in, place = set() if line.note else named, line.place
        for n in told_in | named:
            _run_on(tales[n].entries, replace(line.entry))
    return sorted((it for it in tales if it.entries), key=lambda it: it.root.opened)


def _chapters(entries: list[Entry]) -> list[Chapter]:
    chapters: list[Chapter] = []
    weeks = 0
    for entry in entries:
        if entry.kind == "week":
            weeks += 1
            chapters.append(Chapter(weeks, entry.text.rstrip("."), entry.day, entry.hex))
            continue
        if not chapters:
            chapters.append(Chapter(0, "Beginnings", entry.day, entry.hex))
        _run_on(chapters[-1].entries, entry)
    return chapters


def _run_on(paragraphs: list[Entry], it: Entry) -> None:
    """Short lines of one kind read better as a paragraph. A career breaks only where a year begins."""
    mid_year = it.kind == "career"
    if it.kind == "year":
        it.kind = "career"
    last = paragraphs[-1] if paragraphs and it.kind != "note" else None
    alike = last and (last.kind, last.day, last.hex) == (it.kind, it.day, it.hex)
    if last and alike and not last.changes and (mid_year or len(last.text) < PARAGRAPH):
        last.text = f"{last.text} {it.text}"
        last.rolls += it.rolls
        last.mentions += it.mentions
        last.changes += it.changes
    else:
        paragraphs.append(it)
