"""Box 14 and event 22: the random persons table."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.story import Band
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.attempts import best_attempt
from offtime.rules.core.cast import appear, remember, so_many, someone, someone_known
from offtime.rules.core.party import first_names, present, richest
from offtime.rules.core.reactions import attacks, react
from offtime.rules.core.sparks import fitting, pick_spark_id
from offtime.rules.core.tasks import percent, task, task_chance
from offtime.rules.core.worlds import conditions
from offtime.rules.stories.happenings.events import encounter_with, introduce, mood, standing
from offtime.rules.stories.happenings.moments import open_moment


@step("encounter.persons")
def persons(table: Table) -> None:
    id = _who_is_met(table)
    if not id:
        _nobody_new(table)
        return
    band, world = table.rules.story.persons.bands[id], table.world
    number = table.roll("How many", band.number)
    if 0 < world.inhabitants < number * 2:
        number = max(1, world.inhabitants // 2)
    slots: dict[str, Any] = {"who": first_names(table), "band": so_many(table, number, band.one)}
    doing = fill(table.pick("doing", band.doing), {"world": world})
    table.log("encounter.met", doing=doing, **slots)
    leader = someone(table, band.leader, table.say("encounter.what", doing=doing))
    introduce(table, leader, "encounter.leader" if number > 1 else "encounter.alone", "encounter")
    past = standing(table, leader)
    reaction = react(table, leader)
    if attacks(table, reaction):
        table.log(f"encounter.attack.{band.kind}", person=leader)
        table.then(confront, band=id, number=number, leader=leader.id)
    elif (past, reaction.friendly) == ("foe", False) or (past, reaction.hostile) == ("friend", False):
        open_moment(table, f"meet.{past}", leader)
    else:
        open_moment(table, f"persons.{mood(reaction)}", leader, also=[band.kind, *["several"] * (number > 1)])


@step("encounter.confront")
def confront(table: Table, band: str, number: int, leader: str) -> None:
    """One try at getting out of it; if that fails, they fight."""
    rules, person = table.rules.story.persons.avoiding, table.get(Person, leader)
    here, payer, toll = present(table), richest(table), rules.toll_each * number
    talk = best_attempt(table, rules.talk, rules.talk_difficulty)
    slowest = min(here, key=lambda who: who.current("Dex"))
    odds = {
        "talk": talk.chance(table),
        "run": task_chance(table, slowest, "", rules.run_difficulty, "Dex"),
    }
    can_pay = toll <= table.ledger.balance(payer)
    deadly = _is_deadly(table, table.rules.story.persons.bands[band])
    options = [
        table.option("encounter.confront.talk", who=talk.who, skill=talk.skill, odds=percent(odds["talk"])),
        table.option("encounter.confront.run", odds=percent(odds["run"])),
        *([table.option("encounter.confront.pay", toll=toll)] if can_pay else []),
        table.option("encounter.confront." + ("to_the_death" if deadly else "fight"), id="fight"),
    ]
    default = "pay" if can_pay and deadly else max(odds, key=odds.__getitem__)
    way = table.ask("encounter.confront", options, default=default, scene=True, person=person).option
    slots: dict[str, Any] = {"person": person, "who": talk.who, "party": first_names(table), "toll": toll}
    if way == "pay":
        table.ledger.debit(payer, toll, kind="expense", memo=table.say("encounter.toll", person=person))
        table.log("encounter.avoided.pay", **{**slots, "who": payer})
    elif way == "talk" and talk.throw(table):
        table.log("encounter.avoided.talk", **slots)
    elif way == "run" and task(table, slowest, "", rules.run_difficulty, "Dex"):
        table.log("encounter.avoided.run", **slots)
        remember(table, person, -1, table.say("encounter.why.ran", **slots))
    else:
        table.log(f"encounter.fights.{way}", **slots)
        foes = table.rules.story.persons.bands[band]
        fighting = min(number, rules.most_foes_each * len(here))
        start_fight(table, foes.one, fighting, codes=foes.codes, leader=person, lethal=deadly)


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
        encounter_with(table, person)
    else:
        key = "encounter.none.quiet" if table.world.population else "encounter.none.empty"
        table.log(key, kind="quiet", world=table.world)


def _is_deadly(table: Table, band: Band) -> bool:
    """Where the law is strict, an attack is a beating."""
    return band.deadly and "strict" not in conditions(table, table.world)
