"""For a referee: a week's route through Chart A, and the hidden truths behind what turns up on it."""

from typing import NamedTuple

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.now import Visit, Week
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.jobs import Way
from offtime.rules.core.threads import close_thread, open_threads
from offtime.rules.core.worlds import survey
from offtime.rules.stories.jobs.missions import Facts, in_words, mission_of, slots_of, twist_of
from offtime.rules.stories.rumours.hearing import frame_of, rumour_slots

STORY_STEPS = ("event.roll", "chance.seek_patron", "rumour.hear", "chance.encounter")
"""The rest of a week is the players' own business."""


class Secret(NamedTuple):
    label: str
    text: str
    points: tuple[str, ...] = ()


@step("prep.week")
def lay_out_week(table: Table, hex: str, days: int) -> None:
    """Only the route is thrown. Nothing falls due, since nobody knows what the players will have done."""
    table.now.hex, table.now.day = hex, table.now.day + days
    survey(table, table.world)
    for rumour in open_threads(table, "rumour"):
        close_thread(table, rumour, "dropped")
    week, boxes = table.get(Week), table.rules.week.boxes
    week.number, week.trail, week.events, week.done = week.number + days // WEEK, [], [], []
    number = 1
    while number != 1 or not week.trail:
        week.trail.append(Visit(number))
        exits = boxes[number].exits
        number = exits if isinstance(exits, int) else table.look_up(exits)


def behind_job(table: Table, facts: Facts) -> list[Secret]:
    mission, twist, slots = mission_of(table, facts), twist_of(table, facts), slots_of(table, facts)
    kind, difficulties = table.rules.jobs.twists.kinds[twist.kind], table.rules.jobs.terms.difficulties
    secrets = []
    for number, scene in enumerate(mission.scenes, 1):
        difficulty = difficulties[-1 if number == len(mission.scenes) else 0]
        ways = tuple(_way(table, facts, way, difficulty) for way in scene.ways)
        secrets.append(
            Secret(table.say("prep.scene", number=number), in_words(table, scene.text, facts), ways)
        )
    for key, text in (("prep.arrival", mission.arrival), ("prep.failure", mission.failure)):
        secrets += [Secret(table.say(key), in_words(table, text, facts))] if text else []
    points = [in_words(table, f"{label}? {twist.lines[id]}", facts) for id, label in twist.labels.items()]
    points += [table.say("prep.foes", foes=twist.foes)] if twist.foes else []
    points += [table.say("prep.gift", gift=twist.gift)] if twist.gift else []
    truth = table.say("prep.truth_of_job", kind=kind.title, truth=in_words(table, twist.truth, facts))
    return [*secrets, Secret(table.say("prep.truth"), truth, (*points,)), behind_person(table, slots["mark"])]


def behind_rumour(table: Table, rumour: Thread) -> list[Secret]:
    frame, truth = frame_of(table, rumour.facts), str(rumour.facts["truth"])
    slots, worth = rumour_slots(table, rumour.facts), table.rules.rumours.worth
    found = {"true": frame.true, "false": frame.false}.get(truth, "")
    verdict = table.say(f"prep.rumour.{truth}", kind=rumour.facts["kind"], found=fill(found, slots))
    if truth != "true":
        return [Secret(table.say("prep.truth"), verdict)]
    payoff = table.say(
        f"prep.payoff.{'prize' if frame.prize else frame.payoff}",
        **slots,
        dm=worth.glut_dm if frame.payoff == "glut" else worth.shortage_dm,
        wages=worth.wages_percent,
        dice=worth.find if frame.payoff == "find" else worth.lore_fee,
        prize=frame.prize,
        ware=table.rules.gear.wares.get(frame.ware),
        percent=frame.percent,
    )
    return [Secret(table.say("prep.truth"), verdict), Secret(table.say("prep.worth"), payoff)]


def behind_person(table: Table, person: Person) -> Secret:
    text = table.say("prep.person", role=person.role, age=person.age, tags=person.tags, want=person.want)
    return Secret(person.name, text)


def _way(table: Table, facts: Facts, way: Way, difficulty: str) -> str:
    label, won, lost = (in_words(table, text, facts) for text in (way.label, way.won, way.lost))
    return table.say("prep.way", label=label, difficulty=difficulty, by=", ".join(way.by), won=won, lost=lost)
