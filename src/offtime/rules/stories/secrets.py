"""For a referee: a week's route through Chart A, and the hidden truths behind what turns up on it."""

from collections.abc import Iterator
from typing import NamedTuple

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.animal import Fauna
from offtime.model.calendar import WEEK
from offtime.model.now import Visit, Week
from offtime.model.person import Person
from offtime.model.story import PASSING, Story
from offtime.rulebook.prose import capital, plural, traits_of
from offtime.rulebook.schemas.plots import GONE, LATE, Outcome, Scene, Way
from offtime.rules.combat.species import stat_line
from offtime.rules.core.worlds import survey
from offtime.rules.stories.casting import cast_roles
from offtime.rules.stories.choices import difficulty_of
from offtime.rules.stories.conditions import Truths
from offtime.rules.stories.powers import keep_powers
from offtime.rules.stories.slots import person_in, phrased, worded

EVENT = "event.roll"
STORY_STEPS = (EVENT, "chance.seek_patron", "rumour.hear", "chance.encounter")
"""The rest of a week is the players' own business."""
_FIGURES = ("pay", "gain", "loss", "wound", "days", "edge")


class Secret(NamedTuple):
    label: str
    text: str
    points: tuple[str, ...] = ()


@step("prep.week")
def lay_out_week(table: Table, hex: str, days: int) -> None:
    """Only the route is thrown. Nothing falls due, since nobody knows what the players will have done."""
    table.now.hex, table.now.day = hex, table.now.day + days
    survey(table, table.world)
    for story in table.all(Story, PASSING):
        table.remove(story)
    week, boxes = table.get(Week), table.rules.week.boxes
    week.number, week.trail, week.events, week.done = week.number + days // WEEK, [], [], []
    number = 1
    while number != 1 or not week.trail:
        week.trail.append(Visit(number))
        exits = boxes[number].exits
        number = exits if isinstance(exits, int) else table.look_up(exits)


@step("prep.powers")
def set_the_powers_moving(table: Table, hex: str) -> None:
    """As a week there would: the factions in reach are found, and one that is idle takes up an aim."""
    table.now.hex = hex
    keep_powers(table)


def behind_beasts(table: Table, told: str) -> list[Secret]:
    """The figures of each of this world's animals that these words name."""
    fauna = table.find(Fauna, table.now.hex)
    met = (it for it in (fauna.species.values() if fauna else ()) if _is_named(it.name, told))
    return [Secret(capital(it.name), f"{capital(stat_line(table, it))}.") for it in met]


def _is_named(name: str, told: str) -> bool:
    return any(it.lower() in told.lower() for it in (name, plural(name)))


def behind_story(table: Table, story: Story) -> list[Secret]:
    """Every scene that can follow from what has been rolled, and then its people."""
    if not (plot := table.rules.plots.get(story.plot)):
        return []
    secrets, names = [], [plot.first_after_offer if plot.pitch else story.scene]
    if truth := story.cast.picks.get("truth") if story.kind == "rumour" else "":
        verdict = table.say(f"prep.rumour.{truth}", kind=story.cast.picks["kind"])
        secrets.append(Secret(table.say("prep.truth"), verdict))
    for number, name in enumerate(names, 1):
        scene = plot.scenes[name]
        cast_roles(table, story, scene.cast)
        said = [] if story.situation and name == story.scene else scene.text[:1]
        text = " ".join(
            [*(worded(table, story, it) for it in said), _upshot(table, story, scene.does, names)]
        )
        ways = tuple(_way(table, story, scene, way, names) for way in scene.ways.values())
        if text.strip() or ways:
            label = table.say("prep.scene", number=number) if len(plot.scenes) > 1 else table.say("prep.ways")
            secrets.append(Secret(label, text.strip(), ways))
    people = (person_in(table, story, role) for role in story.cast.keys)
    return [*secrets, *(behind_person(table, it) for it in people if it and it.alive and it.want)]


def behind_person(table: Table, person: Person) -> Secret:
    text = table.say(
        "prep.person", role=person.role, age=person.age, tags=traits_of(person), want=person.want
    )
    return Secret(person.name, text)


def _way(table: Table, story: Story, scene: Scene, way: Way, names: list[str]) -> str:
    won, lost = (_upshot(table, story, way.outcomes.get(it, Outcome()), names) for it in ("won", "lost"))
    key = "task" if way.by else "fight" if way.fight else "choice"
    label = worded(table, story, way.label)
    if way.price:
        label = table.say("prep.effect.price", label=label, n=story.cast.sums.get(way.price, way.price))
    return table.say(
        f"prep.way.{key}",
        label=label,
        difficulty=difficulty_of(table, story, scene, way),
        by=", ".join(way.by),
        foes=phrased(table, story, way.fight.foes) if way.fight else "",
        won=won,
        lost=lost,
    ).strip()


def _upshot(table: Table, story: Story, outcome: Outcome, names: list[str]) -> str:
    """In words and figures. The scenes that it leads to are added to `names`."""
    words = []
    for part in _likely_parts(table, story, outcome):
        words += [
            worded(table, story, it[0], sum=0).replace("Cr0", "the sum")
            for it in (part.tell, part.says)
            if it
        ]
        figures = ((key, getattr(part, key)) for key in _FIGURES)
        words += [table.say(f"prep.effect.{key}", n=story.cast.sums.get(it, it)) for key, it in figures if it]
        if part.next and part.next not in (LATE, GONE):
            names += [part.next] * (part.next not in names)
            words.append(table.say("prep.effect.next", n=names.index(part.next) + 1))
    return " ".join(words)


def _likely_parts(table: Table, story: Story, outcome: Outcome) -> Iterator[Outcome]:
    yield outcome
    holds = Truths(table, story).holds
    for some in (outcome.cases, outcome.any):
        for it in [it for it in some if it.fits(holds)][:1]:
            yield from _likely_parts(table, story, it)
