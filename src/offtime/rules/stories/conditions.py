"""What a story can ask about the campaign. The words are listed in the rulebook's `plots.MEASURES`."""

from collections.abc import Callable

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.faction import Faction
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.story import GOAL, Quality, Story
from offtime.model.thread import Thread
from offtime.rulebook.schemas.sparks import Term, read_term
from offtime.rules.careers.turning_points import turning_points
from offtime.rules.core.cast import attitude
from offtime.rules.core.circle import is_gone, is_jailed
from offtime.rules.core.factions import factions_near
from offtime.rules.core.fates import is_ruined
from offtime.rules.core.means import wealth
from offtime.rules.core.party import party, present
from offtime.rules.core.record import offences
from offtime.rules.core.threads import open_threads
from offtime.rules.core.troubles import troubles_here
from offtime.rules.stories.slots import lead, lineage, person_in, thread_of, world_of

EDGE = "edge"
"""The count that is a DM to a story's tasks, until one is won."""
Measure = Callable[[Table, Story, str], int]


class Truths(dict[str, bool]):
    """Whether each condition holds for a story, worked out when it is first asked."""

    def __init__(self, table: Table, story: Story) -> None:
        self._table, self._story = table, story
        self.holds = self.__getitem__

    def __missing__(self, text: str) -> bool:
        term = read_term(text)
        self[text] = holds = term is not None and self._holds(term)
        return holds

    def _holds(self, term: Term) -> bool:
        table, story = self._table, self._story
        if term.pick:
            return term.pick == _pick(table, story, term.word)
        if term.of and term.word in (*story.cast.keys, "here", "world"):
            return term.of in table.rules.worlds.words_for(world_of(table, story, term.word))
        if term.word in MEASURED:
            return term.least <= MEASURED[term.word](table, story, term.of) <= term.most
        return term.word in story.cues or term.word in table.rules.worlds.words_for(
            world_of(table, story, "world")
        )


def quality(table: Table, id: str) -> int:
    return it.value if (it := table.peek(Quality, id)) else 0


def change_quality(table: Table, id: str, change: int) -> int:
    it = table.find(Quality, id) or table.add(Quality(id=id))
    it.value += change
    return it.value


def set_quality(table: Table, id: str, value: int) -> None:
    change_quality(table, id, value - quality(table, id))


def faction_called(table: Table, story: Story, name: str) -> Faction | None:
    """By its role or, among those near, by its kind."""
    if id := story.cast.id_of(name, Faction):
        return table.get(Faction, id)
    return next((it for it in factions_near(table) if it.kind == name), None)


def keeper_of(table: Table, story: Story, count: str) -> Story:
    """The story that has a track of this name or, for any other count, the nearest that is a thread."""
    stories = [it for it in lineage(table, story) if isinstance(it, Story) and it.status == "open"] or [story]
    plots = table.rules.plots
    tracking = (it for it in stories if (plot := plots.get(it.plot)) and count in plot.tracks)
    return next(tracking, None) or next((it for it in stories[:2] if it.listed), story)


def add_edge(table: Table, keeper: Story, dm: int) -> int:
    """How much of it there was room for."""
    had, most = keeper.counts.get(EDGE, 0), table.rules.action.tasks.risk.most_edge
    keeper.counts[EDGE] = max(-most, min(most, had + dm))
    return keeper.counts[EDGE] - had


def power(table: Table, person: Person) -> int:
    """From 1, a nobody, to 3: how far up their calling they are."""
    people = table.rules.story.people
    return 3 - min(2, len(people.above(person.role))) if people.calling(person.role).ladder[1:] else 1


def _pick(table: Table, story: Story, role: str) -> str:
    """A person is known by their calling, and a faction by its kind."""
    if id := story.cast.id_of(role, Faction):
        return table.get(Faction, id).kind
    if person := person_in(table, story, role):
        return table.rules.story.people.calling_like(person.role)
    return story.cast.picks.get(role, "")


def _is(table: Table, thread: Thread, name: str) -> bool:
    """By its kind, its plot, or its kind or sort of goal."""
    plot = table.rules.plots.get(thread.plot) if isinstance(thread, Story) and thread.kind == GOAL else None
    of_its_kind = (
        plot
        and isinstance(thread, Story)
        and (f"goal.{name}" in plot.on or name in (plot.sort, *thread.cues))
    )
    return name in (thread.kind, getattr(thread, "plot", "")) or bool(of_its_kind)


def _of_person(measure: Callable[[Table, Person], int]) -> Measure:
    return lambda table, story, role: measure(table, it) if (it := person_in(table, story, role)) else 0


def _of_ship(measure: Callable[[Ship], int]) -> Measure:
    return lambda table, *_: measure(ship) if (ship := table.find(Ship)) else 0


def _quality(word: str) -> Measure:
    return lambda table, _, name: quality(table, f"{word}.{name}")


MEASURED: dict[str, Measure] = {
    "feel": _of_person(attitude),
    "power": _of_person(power),
    "alive": _of_person(lambda _, person: person.alive),
    "ruined": _of_person(is_ruined),
    "jailed": _of_person(is_jailed),
    "gone": _of_person(is_gone),
    "joined": _of_person(lambda _, person: bool(person.joined)),
    "kin": _of_person(lambda _, person: person.relative),
    "invented": _of_person(lambda _, person: person.invented),
    "present": lambda table, story, role: world_of(table, story, role).hex == table.now.hex,
    **{word: _quality(word) for word in ("fact", "played", "won", "lost")},
    "standing": lambda table, story, name: (
        it.standing if (it := faction_called(table, story, name)) else quality(table, f"standing.{name}")
    ),
    "count": lambda table, story, name: keeper_of(table, story, name).counts.get(name, 0),
    "open": lambda table, _, name: len(open_threads(table, where=lambda it: _is(table, it, name))),
    "about": lambda table, story, name: any(
        _is(table, it, name) for it in lineage(table, story) if it.status == "open" or it.id == story.parent
    ),
    "trouble": lambda table, _, word: sum(word in ("", it.word) for it in troubles_here(table)),
    "skill": lambda table, _, skill: max(who.level(skill) for who in present(table)),
    "career": lambda table, story, id: any(it.career.lower() == id for it in lead(table, story).careers),
    "past": lambda table, story, kind: sum(
        it.kind == kind for service in lead(table, story).careers for it in turning_points(service)
    ),
    "ship": _of_ship(lambda _: 1),
    "ship_due": lambda table, *_: sum(bool(who.ship) for who in party(table)),
    "cargo": _of_ship(lambda ship: sum(lot.tons for lot in ship.cargo)),
    "crew": _of_ship(lambda ship: sum(hand.hired for hand in ship.crew)),
    "passengers": _of_ship(lambda ship: sum(n for kind, n in ship.passengers.items() if kind != "low")),
    "tone": lambda table, _, tone: table.settings.tone == tone,
    "by_kind": lambda _, story, __: story.occasion.startswith("goal."),
    "in_jump": lambda table, *_: table.now.away == "jump",
    "party": lambda table, *_: len(present(table)),
    "cash": lambda table, *_: wealth(table),
    "record": lambda table, *_: max(offences(table, who) for who in present(table)),
    "wounded": lambda table, *_: sum(bool(who.wounds) for who in party(table)),
    "law": lambda table, *_: table.world.law,
    "tech": lambda table, *_: table.world.tech,
    "population": lambda table, *_: table.world.population,
    "weeks_here": lambda table, *_: table.get(Week).weeks_here,
    "weeks": lambda table, story, _: (table.now.day - (thread_of(table, story) or story).opened) // WEEK,
}
