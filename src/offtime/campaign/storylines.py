"""Storylines as the player may know them: a thread, what grew from it, its people and its tracks.

A story's cast holds its hidden truth. Whatever is shown of a story comes through here, which leaves that out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

from offtime.campaign.journal import Journal
from offtime.campaign.listings import Listings
from offtime.engine.table import Table
from offtime.model.calendar import date
from offtime.model.character import Character
from offtime.model.entity import Entity
from offtime.model.faction import Faction
from offtime.model.naming import without_brackets
from offtime.model.person import Person
from offtime.model.story import GOAL, PASSING, Story
from offtime.model.text import one_line
from offtime.model.thread import Thread
from offtime.rulebook.prose import capital, name_of, with_article
from offtime.rules.core.known import known_keys
from offtime.rules.core.threads import all_threads, open_threads
from offtime.rules.stories.reckoning import cost_in_words
from offtime.rules.stories.slots import FOE, KINDS, person_in
from offtime.rules.stories.tracks import is_against, track_name

IN_THE_WAY = "In the way"
LONGEST_CLUE = 300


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


class Gist(NamedTuple):
    """A goal's story so far, in a few lines."""

    goal: Story
    hero: Character | None
    foe: Person | None
    foe_was: str
    """Their role at the start."""
    costs: list[str]
    learnt: list[str]

    @property
    def about(self) -> str:
        whose = f"{self.hero.name}’s goal" if self.hero else "A goal"
        until = "" if self.goal.status == "open" else f" to {date(self.goal.closed)}"
        return f"{whose}, from {date(self.goal.opened)}{until}"

    @property
    def foe_is(self) -> str:
        if not self.foe:
            return ""
        return with_article(self.foe_was or self.foe.role) + ("" if self.foe.alive else ", now dead")

    @property
    def facts(self) -> dict[str, list[str]]:
        """In plain words, by heading. Only the discoveries are more than one."""
        goal = self.goal
        so_far = " so far" * (goal.status == "open")
        how = goal.ending or {"done": "won", "failed": "lost"}.get(goal.status, goal.status)
        # The last words of a goal that was won say all that its label does.
        label = "" if goal.status == "done" and goal.last_words else f"{capital(how)}."
        facts = {
            IN_THE_WAY: [f"{self.foe.name}, {self.foe_is}"] if self.foe else [],
            f"Learnt{so_far}": self.learnt,
            **{heading: [words] for heading, words in goal.kept.items()},
            f"Cost{so_far}": [capital(name_of(self.costs))] if self.costs else [],
            "Ending": [] if so_far else [f"{label} {goal.last_words}".strip()],
        }
        return {heading: words for heading, words in facts.items() if words}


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


def is_a_goal(thread: Thread) -> TypeGuard[Story]:
    return isinstance(thread, Story) and thread.kind == GOAL


def foe_of(table: Table, goal: Story) -> Person | None:
    """Once the story has named them."""
    foe = person_in(table, goal, FOE)
    return foe if foe and foe.key in known_keys(table, goal) else None


def gist_of(table: Table, goal: Story, journal: Journal) -> Gist:
    hero = table.find(Character, goal.character) if goal.character else None
    costs = cost_in_words(table, goal)
    return Gist(goal, hero, foe_of(table, goal), goal.foe_was, costs, _learnt(journal, goal))


def _learnt(journal: Journal, goal: Story) -> list[str]:
    """With the clues that the player has told in notes, as those now stand."""
    learnt = [*goal.learnt]
    answers = journal.answers(goal.key) if goal.clues_asked else {}
    for question, place in reversed(goal.clues_asked.items()):
        if question in answers:
            words = one_line(without_brackets(answers[question]))
            learnt.insert(place, f"{question} {words[:LONGEST_CLUE]}{'…' * (len(words) > LONGEST_CLUE)}")
    return learnt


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
