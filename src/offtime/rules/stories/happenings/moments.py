"""Playing a moment: a spark about someone, with perhaps one thing to do about it."""

from collections.abc import Iterable
from typing import Any

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.entity import Entity
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.story_moments import Moment
from offtime.rules.core.cast import tie_of, whose_business
from offtime.rules.core.party import anyone
from offtime.rules.core.sparks import edited, pick_spark_id, rolled_again, spark_options
from offtime.rules.core.strangers import elsewhere
from offtime.rules.core.tasks import percent, task, task_chance
from offtime.rules.core.troubles import begin_trouble
from offtime.rules.core.wording import named_in
from offtime.rules.stories.happenings.outcomes import befall

Cue = dict[str, str]
"""Who and what a moment is about, by slot: an id for each of `ENTITIES`, and plain words for the rest."""
ENTITIES: dict[str, type[Entity]] = {
    "who": Character,
    "person": Person,
    "other": Person,
    "far": World,
    "thread": Thread,
}


def open_moment(
    table: Table, group: str, person: Person | None = None, *, also: Iterable[str] = (), **cue: str
) -> None:
    """Queue a scene from a group such as `meet.warm`."""
    if person:
        cue["person"] = person.id
        if person.at != table.now.hex:
            cue.setdefault("far", person.at)
    if "who" not in cue:
        cue["who"] = (whose_business(table, person) if person else anyone(table)).id
    if "far" not in cue:
        cue["far"] = elsewhere(table).hex
    roll_moment.rule(table, group=group, cue=cue, words=[*also])


@step("moment.roll")
def roll_moment(table: Table, group: str, cue: Cue, words: list[str]) -> None:
    """Rolling again keeps the people and their reaction, and changes only what happens."""
    moments, slots = table.rules.story.moments_in(group), slots_of(table, cue)
    id = pick_spark_id(table, group, moments, world=_setting(table, group, slots), also=words)
    template = moments[id].text
    table.write(_kind(group), template, **named_in(template, slots, "person", "thread"))
    table.then(play_moment, group=group, id=id, cue=cue, words=words, text=fill(template, slots))


@step("moment.scene")
def play_moment(table: Table, group: str, id: str, cue: Cue, words: list[str], text: str) -> None:
    moment, slots = table.rules.story.moments_in(group)[id], slots_of(table, cue)
    who = slots["who"]
    if who.id not in table.now.party:
        return
    affordable = moment.cost <= max(0, table.ledger.balance(who))
    offers = [_offer(table, moment, slots)] if moment.offer and affordable else []
    leave = table.option("happening.scene.leave" if offers else "happening.scene.done", id="done")
    default = "take" if offers and _sensible(table, moment, who) else "done"
    options = [*offers, leave, *spark_options(table, text)]
    answer = table.ask(
        "happening.scene" if offers else "spark.scene", options, default=default, scene=True, who=who
    )
    if reworded := edited(table, answer, person=slots.get("person")):
        table.then(play_moment, group=group, id=id, cue=cue, words=words, text=reworded)
        return
    if rolled_again(table, answer):
        table.then(roll_moment, group=group, cue=cue, words=words)
        return
    if moment.trouble:
        begin_trouble(table, moment.trouble, _setting(table, group, slots))
    outcome = moment.left
    if answer.option == "take":
        table.ledger.debit(who, moment.cost, kind="expense", memo=fill(moment.offer, slots))
        made = not moment.skill or task(table, who, moment.skill, moment.difficulty)
        outcome = moment.taken if made else moment.failed
    befall(table, outcome, slots, _kind(group))


def slots_of(table: Table, cue: Cue) -> dict[str, Any]:
    slots: dict[str, Any] = {"world": table.world}
    slots |= {name: table.get(ENTITIES[name], it) if name in ENTITIES else it for name, it in cue.items()}
    if person := slots.get("person"):
        slots |= {"role": person.role, "want": person.want, "tie": tie_of(table, person), "kin": person.tie}
    if thread := slots.get("thread"):
        slots["matter"] = thread.text.rstrip(".")
    return slots


def _setting(table: Table, group: str, slots: dict[str, Any]) -> World:
    """News of another world has to fit that one."""
    world: World = slots["far"] if group == "news.world" else table.world
    return world


def _kind(group: str) -> str:
    return {"persons": "encounter", "sequel": "thread"}.get(group.partition(".")[0], "event")


def _offer(table: Table, moment: Moment, slots: dict[str, Any]) -> Option:
    hints = [table.say("happening.scene.cost", cost=moment.cost)] if moment.cost else []
    if moment.skill:
        odds = percent(task_chance(table, slots["who"], moment.skill, moment.difficulty))
        hints.append(
            table.say("happening.scene.odds", difficulty=moment.difficulty, skill=moment.skill, odds=odds)
        )
    if moment.failed.wound != "0":
        hints.append(table.say("happening.scene.risk", wound=moment.failed.wound))
    return Option(id="take", label=fill(moment.offer, slots), hint=" · ".join(hints))


def _sensible(table: Table, moment: Moment, who: Character) -> bool:
    """Within a small share of the purse, and not likelier than not to end in a wound or a loss."""
    dear = moment.cost * table.rules.story.contacts.spare_share > max(0, table.ledger.balance(who))
    risky = moment.skill and (moment.failed.wound, moment.failed.loss) != ("0", "0")
    return not (
        moment.rash or dear or (risky and task_chance(table, who, moment.skill, moment.difficulty) < 0.5)
    )
