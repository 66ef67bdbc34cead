"""A referee's weeks, rolled ahead on a turn that is never saved."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace

from offtime.campaign.powers import Power, powers
from offtime.engine.entities import MemoryStore, Store
from offtime.engine.questions import Answer, Question
from offtime.engine.steps import Call, Progress
from offtime.engine.table import Table
from offtime.engine.turn import Turn
from offtime.model.calendar import WEEK
from offtime.model.character import STATS, Character
from offtime.model.entity import Entity
from offtime.model.errors import Refused
from offtime.model.now import Now, Week
from offtime.model.person import Person
from offtime.model.records import Entry
from offtime.model.settings import Settings
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rules import game
from offtime.rules.core.threads import live_threads
from offtime.rules.core.worlds import describe
from offtime.rules.stories.secrets import (
    EVENT,
    STORY_STEPS,
    Secret,
    behind_beasts,
    behind_person,
    behind_story,
    lay_out_week,
    set_the_powers_moving,
)

MOST_WEEKS = 52
AVERAGE_SCORE = 7


@dataclass(frozen=True)
class Happening:
    """Told as far as the players' first real decision."""

    title: str
    lines: list[str]
    secrets: list[Secret]


@dataclass(frozen=True)
class PreparedWeek:
    day: int
    boxes: list[int]
    happenings: list[Happening]


@dataclass(frozen=True)
class Prepared:
    world: World
    facts: dict[str, str]
    powers: list[Power]
    """Those within reach of the world, as the first week begins."""
    weeks: list[PreparedWeek]


def with_no_campaign(entities: Iterable[Entity], hex: str, settings: Settings) -> Store:
    """A sector, and an average traveller to stand in for the players."""
    book = rulebook(settings)
    stand_in = Character(
        id="c1", name=book.text("prep.stand_in")[0], scores=dict.fromkeys(STATS, AVERAGE_SCORE)
    )
    now = Now(day=book.week.first_day, hex=hex, party=[stand_in.id], counters={"c": 1})
    now.balances[stand_in.id] = book.jobs.terms.stand_in_purse
    return MemoryStore([*entities, now, Week(), stand_in])


def roll_ahead(store: Store, settings: Settings, *, hex: str, weeks: int, seed: int) -> Prepared:
    if not 1 <= weeks <= MOST_WEEKS:
        raise Refused(f"From 1 to {MOST_WEEKS} weeks can be prepared at a time.")
    game.steps()
    turn = Turn(store, Progress([]), seed=seed, settings=replace(settings, stops=[], own_dice=[]))
    if not turn.table().now.party:
        raise Refused("This campaign has no travellers yet. Finish making one, or prepare from a sector.")
    for _ in range(turn.table().rules.story.factions.most):
        _run(turn, Call(set_the_powers_moving.name, {"hex": hex}))
    local, prepared = deepcopy(powers(turn.table(), hex)), []
    for number in range(weeks):
        _run(turn, Call(lay_out_week.name, {"hex": hex, "days": WEEK * bool(number)}))
        table = turn.table()
        day, boxes = table.now.day, [visit.box for visit in table.get(Week).trail]
        # Outside any box, the rules say so even when nothing comes of an event.
        table.get(Week).trail = []
        steps = [(box, step) for n in boxes for box in [table.rules.week.boxes[n]] for step in box.does]
        found = [_happening(turn, box.title, step) for box, step in steps if step in STORY_STEPS]
        prepared.append(PreparedWeek(day, boxes, [it for it in found if it.lines]))
    table = turn.table()
    return Prepared(table.world, describe(table, table.world), local, prepared)


def _until_a_decision(question: Question, turn: Turn) -> Answer | None:
    return None if question.pace == "notable" else question.read(question.default)


def _run(turn: Turn, call: Call) -> list[Entry]:
    before = len(turn.records)
    turn.progress.agenda = [call]
    turn.play(_until_a_decision)
    if turn.fault:
        raise Refused(f"The weeks could not be rolled, because a rule failed: {turn.fault!r}") from turn.fault
    return [it for it in (*turn.records[before:], *turn.progress.lines) if isinstance(it, Entry)]


def _happening(turn: Turn, title: str, step: str) -> Happening:
    known = {it.id for it in live_threads(turn.table(), Story)}
    written = [entry for entry in _run(turn, Call(step)) if entry.text]
    # An event is announced whatever comes of it, so even a quiet outcome must be given.
    entries = [it for it in written if it.kind != "quiet" or step == EVENT]
    table, lines = turn.table(), [entry.text for entry in entries]
    if step == EVENT and len(lines) == 1 and (question := turn.progress.question):
        lines += filter(None, [question.prompt, question.help])
    keys = dict.fromkeys(mention.key for entry in entries for mention in entry.mentions)
    begun = [it for it in live_threads(table, Story) if it.id not in known]
    secrets = [it for story in begun for it in behind_story(table, story)]
    secrets += [it for key in keys for it in _behind(table, key)]
    secrets += behind_beasts(table, " ".join(lines))
    return Happening(title, lines, list(dict.fromkeys(secrets)))


def _behind(table: Table, key: str) -> list[Secret]:
    kind, _, id = key.partition(":")
    if kind == Person.KIND and (person := table.find(Person, id)) and person.alive and person.want:
        return [behind_person(table, person)]
    return []
