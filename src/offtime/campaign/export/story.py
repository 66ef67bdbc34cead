"""All that a reader may know of a campaign, read at one turn. The book and the Markdown are made from it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.paragraphs import Paragraph, Wordings, keys_in, set_in_paragraphs
from offtime.campaign.journal import Line
from offtime.campaign.known_cast import as_known, is_a_bit_player
from offtime.campaign.outlook import Outlook, outlook
from offtime.campaign.powers import Power, powers
from offtime.campaign.storylines import (
    Gist,
    Pips,
    Storyline,
    gist_of,
    is_a_goal,
    is_a_story,
    people_in,
    storylines,
    tracks_of,
)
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


@dataclass
class Chapter:
    """One week. Number 0 is all that came before the first."""

    number: int
    title: str
    day: int
    hex: str
    entries: list[Paragraph] = field(default_factory=list)


@dataclass
class Tale:
    """A storyline, with the lines that tell it."""

    storyline: Storyline
    people: list[Person]
    tracks: list[Pips]
    entries: list[Paragraph]

    @property
    def root(self) -> Thread:
        return self.storyline.root

    @property
    def as_a_chapter(self) -> Chapter:
        """Of a day before any, so that its first line is dated too."""
        return Chapter(0, self.root.text, -1, self.root.hex, self.entries)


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
    """The whole journal."""
    opening: list[Chapter]
    earlier_lives: Chapter
    """With `opening`, chapter 0 in two parts, for an export that is read from the front."""
    goals: list[Gist]
    outlook: Outlook | None
    """None with no party."""
    cast: list[Person]
    principals: list[Person]
    """Those of the cast whom a reader might look up."""
    appearances: dict[str, list[Appearance]]
    places: list[Place]
    threads: list[Thread]
    main_threads: list[Thread]
    tales: list[Tale]
    powers: list[Power]
    people_in: Callable[[list[Thread]], list[Person]]
    ledger: list[Movement]

    @property
    def party(self) -> list[Character]:
        return [who for who in self.travellers if who.id in self.now.party]

    @property
    def narrative(self) -> list[Chapter]:
        """The journal without `earlier_lives`."""
        return [*self.opening, *(it for it in self.chapters if it.number)]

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
        entries, wordings = [line.entry for line in lines], Wordings(table.rules)
        beginnings = [*takewhile(lambda it: it.kind != "week", entries)]
        weeks = entries[len(beginnings) :]
        stayed = _never_set_out(travellers, now, weeks)
        opening, past = _apart_from_the_past(beginnings, stayed)
        threads, cast = all_threads(table), as_known(table, journal, table.all(Person))
        pursued = [it for it in threads if f"{Character.KIND}:{it.character}" not in stayed]
        goals = [gist_of(table, it, journal) for it in pursued if is_a_goal(it)]
        return Story(
            name=campaign.name,
            now=now,
            sector=table.get(Sector),
            worlds={world.hex: world for world in table.all(World)},
            describe=partial(describe, table),
            travellers=sorted(travellers, key=lambda who: who.id not in now.party),
            ship=owned_ship(table),
            chapters=_chapters(wordings, entries),
            opening=_chapters(wordings, opening),
            earlier_lives=Chapter(
                0, "Earlier lives", past[0].day if past else 0, "", set_in_paragraphs(wordings, past)
            ),
            goals=goals,
            outlook=outlook(table) if now.party else None,
            cast=cast,
            principals=_principals(
                cast, [*opening, *weeks, *(it for it in past if it.kind == "note")], goals
            ),
            appearances=appearances,
            threads=threads,
            main_threads=[it for it in pursued if _matters(table, it)],
            tales=_tales(table, wordings, lines),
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


def _tales(table: Table, wordings: Wordings, lines: list[Line]) -> list[Tale]:
    """In the order that they began. A note or a wound goes with the line before it."""
    stories = [it for it in storylines(table) if is_a_story(table, it)]
    by_key = {thread.key: n for n, it in enumerate(stories) for thread in it.threads}
    told: list[list[Entry]] = [[] for _ in stories]
    told_in, place = set[int](), 0
    for line in lines:
        named = {by_key[key] for key, _ in line.entry.mentions if key in by_key}
        if not line.note:
            told_in, place = told_in | named if line.entry.kind == "wound" else named, line.place
        elif line.place != place:
            told_in, place = set(), line.place
        for n in told_in | named:
            told[n].append(line.entry)
    tales = (
        Tale(
            it,
            people_in(table, it.threads),
            tracks_of(table, it.root),
            set_in_paragraphs(wordings, entries, it.root.key),
        )
        for it, entries in zip(stories, told, strict=True)
        if entries
    )
    return sorted(tales, key=lambda it: it.root.opened)


def _chapters(wordings: Wordings, entries: list[Entry]) -> list[Chapter]:
    weeks: list[tuple[Chapter, list[Entry]]] = []
    number = 0
    for entry in entries:
        if entry.kind == "week":
            number += 1
            weeks.append((Chapter(number, entry.text.rstrip("."), entry.day, entry.hex), []))
            continue
        if not weeks:
            weeks.append((Chapter(0, "Beginnings", entry.day, entry.hex), []))
        weeks[-1][1].append(entry)
    return [replace(week, entries=set_in_paragraphs(wordings, its)) for week, its in weeks]


def _never_set_out(travellers: list[Character], now: Now, later: list[Entry]) -> set[str]:
    """The keys of those who left before the first week, as one does who was rolled only to be replaced."""
    named = {key for entry in later for key in keys_in(entry, Character)}
    return {who.key for who in travellers if who.id not in now.party} - named


def _apart_from_the_past(beginnings: list[Entry], stayed: set[str]) -> tuple[list[Entry], list[Entry]]:
    """The lines that begin the story, and then the careers, with all about those who `stayed` behind."""
    story: list[Entry] = []
    past: list[Entry] = []
    in_a_career = False
    for entry in beginnings:
        named = {*keys_in(entry, Character)}
        if entry.kind != "note":
            in_a_career = entry.kind in ("career", "born", "year")
        is_past = in_a_career or (entry.kind != "note" and named and named <= stayed)
        (past if is_past else story).append(entry)
    return story, past


def _principals(cast: list[Person], entries: list[Entry], goals: list[Gist]) -> list[Person]:
    """`entries` are those of the story proper. A mention is not enough: its words must hold the name."""
    named, chosen = set[str](), {it.foe.key for it in goals if it.foe}
    paid = {name for it in goals for names in it.goal.losses.values() for name in names}
    chosen |= {it.key for it in cast if it.name in paid}
    # A goal's summary names these, even if the journal does not.
    named |= chosen
    for goal in (it.goal for it in goals if it.goal.status == "open"):
        # Such as the lead who has yet to be met.
        chosen |= {*goal.cast.keys.values()} & {*goal.named}
    for entry in entries:
        if entry.kind in ("note", "override"):
            chosen.update(keys_in(entry, Person))
        words = " ".join([entry.text, *entry.changes])
        unnamed = (it for it in entry.mentions if it.name and it.key not in named)
        named.update([key for key, name in unnamed if entry.kind == "note" or first_name(name) in words])
    return [it for it in cast if it.key in named and not is_a_bit_player(it, chosen)]


def _matters(table: Table, thread: Thread) -> bool:
    """A faction's aim is told with the faction, and a world's trouble is only news."""
    if thread.status == "open":
        return thread.kind not in table.rules.story.threads.in_the_background
    return thread.kind in ("goal", "scheme", "job", "own")
