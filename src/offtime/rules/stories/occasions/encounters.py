"""Box 14 and event 22: the random persons table."""

from dataclasses import replace
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.story import Band
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.cast import appear, remember, so_many, someone, someone_known
from offtime.rules.core.forms import wants_every_result
from offtime.rules.core.holding import hold_for
from offtime.rules.core.party import first_names, present, richest
from offtime.rules.core.reactions import attacks, react
from offtime.rules.core.sparks import fitting, pick_spark_id
from offtime.rules.core.tasks import best_task, task
from offtime.rules.core.ways import Price, offer_ways, way
from offtime.rules.core.worlds import conditions
from offtime.rules.stories.occasions.people import encounter_with, footing, happen, introduce, mood
from offtime.rules.stories.subjects import about_open_business


@step("encounter.persons")
def persons(table: Table) -> None:
    if about_open_business(table, "meeting"):
        return
    id = _who_is_met(table)
    if not id:
        _nobody_new(table)
        return
    band, world = table.rules.story.persons.bands[id], table.world
    number = table.roll("How many", band.number)
    if 0 < world.inhabitants < number * 2:
        number = max(1, world.inhabitants // 2)
    slots: dict[str, Any] = {"who": first_names(table), "band": so_many(table, number, band.one)}
    doing = fill(table.one_of(f"doing.{id}", band.doing), {"world": world})
    table.log("encounter.met", doing=doing, **slots)
    leader = someone(table, band.leader, table.say("encounter.what", doing=doing))
    introduce(table, leader, "encounter.leader" if number > 1 else "encounter.alone", "encounter")
    past = footing(table, leader)
    reaction = react(table, leader)
    if attacks(table, reaction):
        table.log(f"encounter.attack.{band.kind}", person=leader)
        hold_for(table, confront, band=id, number=number, leader=leader.id)
    elif (past, reaction.friendly) == ("foe", False) or (past, reaction.hostile) == ("friend", False):
        happen(table, f"meet.{past}", leader)
    else:
        happen(table, f"persons.{mood(reaction)}", leader, cues=[band.kind, *["several"] * (number > 1)])


@step("encounter.confront")
def confront(table: Table, band: str, number: int, leader: str) -> None:
    """One try at getting out of it; if that fails, they fight."""
    rules, person = table.rules.story.persons.avoiding, table.get(Person, leader)
    if not person.alive or not (foes := table.rules.story.persons.bands.get(band)):
        return
    here, payer, deadly = present(table), richest(table), _is_deadly(table, foes)
    slowest = min(here, key=lambda who: who.current("Dex"))
    toll = Price(rules.toll_each * number, payer, "expense", table.say("encounter.toll", person=person))
    ways = [
        way(table, "encounter.confront.talk", best_task(table, rules.talk, rules.talk_difficulty)),
        way(table, "encounter.confront.run", task(table, slowest, "", rules.run_difficulty, "Dex")),
        way(table, "encounter.confront.pay", None, toll, appeal=deadly),
        replace(
            way(table, f"encounter.confront.{'to_the_death' if deadly else 'fight'}", appeal=0), id="fight"
        ),
    ]
    taken = offer_ways(table, "encounter.confront", ways, person=person)
    slots: dict[str, Any] = {"person": person, "who": taken.who or payer, "party": first_names(table)}
    if taken.id == "fight" or not taken.won:
        table.log(f"encounter.fights.{taken.id}", **slots)
        fighting = min(number, rules.most_foes_each * len(here))
        start_fight(table, foes.one, fighting, codes=foes.codes, leader=person, lethal=deadly)
        return
    table.log(f"encounter.avoided.{taken.id}", toll=toll.amount, **slots)
    if taken.id == "run":
        remember(table, person, -1, table.say("encounter.why.ran", **slots))


def _who_is_met(table: Table) -> str:
    """A band that could not be on this world gives way to one that could, and the roll stands."""
    rules = table.rules.story.persons
    id = table.look_up(rules.table)
    if not id or fitting(table, {id: rules.bands[id]}):
        return id
    if not table.world.population and not table.chance("visitors", rules.visitors_percent):
        return ""
    return pick_spark_id(table, "stand-ins", {id: rules.bands[id] for id in rules.stand_ins})


def _nobody_new(table: Table) -> None:
    """The book leaves its last six rows to the referee, and ours are for old faces."""
    if table.world.population and (
        person := someone_known(table, "", family=True, otherwise="encounter.nobody")
    ):
        appear(table, person, table.say("happening.what.met"))
        introduce(table, person)
        encounter_with(table, person)
    elif wants_every_result(table):
        key = "encounter.none.quiet" if table.world.population else "encounter.none.empty"
        table.log(key, kind="quiet", world=table.world)


def _is_deadly(table: Table, band: Band) -> bool:
    """Where the law is strict, an attack is a beating."""
    return band.deadly and "strict" not in conditions(table, table.world)
