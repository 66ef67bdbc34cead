"""Storylines as the player may know them: a thread, what grew from it, its people and its tracks.

A story's cast holds its hidden truth. Whatever is shown of a story comes through here, which leaves that out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from offtime.campaign.listings import Listings
from offtime.engine.table import Table
from offtime.model.entity import Entity
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.story import PASSING, Story
from offtime.model.thread import Thread
from offtime.rules.core.known import known_keys
from offtime.rules.core.threads import all_threads, open_threads
from offtime.rules.stories.slots import KINDS
from offtime.rules.stories.tracks import is_against, track_name


class Pips(NamedTuple):
    """A track, as far as it has filled."""

    name: str
    filled: int
    size: int
    against: bool
    """It is the other side's."""

    def __str__(self) -> str:
        return f"{self.name} {'●' * self.filled}{'○' * (self.size - self.filled)}"


class Branch(NamedTuple):
    thread: Thread
    depth: int
    """How many causes lie between it and the root."""


@dataclass(frozen=True)
class Storyline:
    branches: list[Branch]
    """The root first, and each thread before those that grew from it."""

    @property
    def root(self) -> Thread:
        return self.branches[0].thread

    @property
    def threads(self) -> list[Thread]:
        return [it.thread for it in self.branches]

    @property
    def open(self) -> list[Thread]:
        return [it for it in self.threads if it.status == "open"]

    def grown_from(self, thread: Thread) -> list[Thread]:
        """It, and all that it led to."""
        ids = {thread.id}
        for it in self.threads:
            ids |= {it.id} if it.parent in ids else set()
        return [it for it in self.threads if it.id in ids]


def storylines(table: Table) -> list[Storyline]:
    """Every thread is in one."""
    threads, children = all_threads(table), defaultdict(list)
    for thread in threads:
        children[thread.parent].append(thread)
    return _oldest_first(_holding(table, threads, children.__getitem__))


def storyline_of(table: Table, listings: Listings, thread: Thread) -> Storyline:
    """Hearsay that is not yet a thread stands alone."""
    if thread.shelf == PASSING:
        return Storyline([Branch(thread, 0)])
    return next(_holding(table, [thread], _listed(table, listings)))


def open_storylines(table: Table, listings: Listings) -> list[Storyline]:
    """Without the aims of the factions that have been left behind, which wait for the party's return."""
    waiting = {it.aim for it in table.all(Faction, "far")}
    threads = open_threads(table, where=lambda it: it.id not in waiting)
    return _oldest_first(_holding(table, threads, _listed(table, listings)))


def ended_storylines(table: Table, listings: Listings) -> Iterator[Storyline]:
    """The latest first. Each is loaded only when it is reached."""
    closed = (table.get(Thread, id) for id in listings.closed())
    return (it for it in _holding(table, closed, _listed(table, listings)) if not it.open)


def _listed(table: Table, listings: Listings) -> Callable[[str], list[Thread]]:
    return lambda parent: [table.get(Thread, id) for id in listings.grown_from(parent)]


def _oldest_first(lines: Iterable[Storyline]) -> list[Storyline]:
    return sorted(lines, key=lambda it: (len(it.root.id), it.root.id))


def _holding(
    table: Table, threads: Iterable[Thread], children: Callable[[str], list[Thread]]
) -> Iterator[Storyline]:
    """The storylines that these are in, once each."""
    placed = set[str]()
    for thread in (it for it in threads if it.id not in placed):
        branches, ahead = [], [Branch(_root_of(table, thread), 0)]
        while ahead:
            if (branch := ahead.pop()).thread.id not in placed:
                placed.add(branch.thread.id)
                branches.append(branch)
                grown = [it for it in children(branch.thread.id) if _cause_of(table, it)]
                ahead += [Branch(it, branch.depth + 1) for it in reversed(grown)]
        yield Storyline(branches)


def _root_of(table: Table, thread: Thread) -> Thread:
    # Only an edited export can hold a loop.
    passed = set[str]()
    while thread.id not in passed and (cause := _cause_of(table, thread)):
        passed.add(thread.id)
        thread = cause
    return thread


def _cause_of(table: Table, thread: Thread) -> Thread | None:
    """What a faction or a world's trouble gives rise to is a storyline of its own."""
    parent = table.find(Thread, thread.parent) if thread.parent else None
    if not parent or parent.shelf == PASSING:
        return None
    background = table.rules.story.threads.in_the_background
    return parent if thread.kind in background or parent.kind not in background else None


def is_aside(table: Table, thread: Thread) -> bool:
    """Hearsay, a faction's aim or a world's trouble: known to the party, but not its own business."""
    return thread.kind in (*table.rules.story.threads.in_the_background, "rumour")


def is_a_story(table: Table, line: Storyline) -> bool:
    """It has a goal, a scheme, a job or the player's own thread in it, or one thing has led to another."""
    own = [it for it in line.threads if not is_aside(table, it)]
    return len(own) > 1 or any(it.kind in table.rules.jobs.work.pressing or it.kind == "own" for it in own)


def known_in(table: Table, threads: Iterable[Thread]) -> list[Entity]:
    """The people, factions, places and worlds that the party knows to be in them."""
    keys = dict.fromkeys(key for thread in threads for key in known_keys(table, thread))
    parts = (key.partition(":") for key in keys)
    return [it for kind, _, id in parts if kind in KINDS and (it := table.find(KINDS[kind], id))]


def people_in(table: Table, threads: Iterable[Thread]) -> list[Person]:
    return [it for it in known_in(table, threads) if isinstance(it, Person)]


def tracks_of(table: Table, thread: Thread) -> list[Pips]:
    """The party's own first."""
    if not isinstance(thread, Story) or not (plot := table.rules.plots.get(thread.plot)):
        return []
    found = (
        Pips(
            track_name(table, thread, id), min(thread.counts.get(id, 0), it.size), it.size, is_against(id, it)
        )
        for id, it in plot.tracks.items()
    )
    return sorted(found, key=lambda it: it.against)
