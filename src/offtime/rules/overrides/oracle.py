"""Putting a question to the dice: yes or no, or a roll on any oracle table."""

from dataclasses import replace

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.dice import chance
from offtime.rules.core.forms import cancel
from offtime.rules.core.oracles import Reading, by_group, yes_or_no
from offtime.rules.core.tasks import percent
from offtime.rules.overrides.oracle_results import Result, keep, offer
from offtime.rules.overrides.oracle_subjects import ask_about

WORST = "no_and"


@step("task.oracle", dice="tasks", aside="dice")
def ask_yes_or_no(table: Table) -> None:
    rules = table.rules.action.tasks.oracle
    options = [
        table.option(
            "task.oracle.likelihood",
            id=id,
            word=table.say(f"task.likelihood.{id}"),
            odds=percent(chance(target, rules.dice)),
        )
        for id, target in rules.likelihoods.items()
    ]
    others = [table.option("oracle.instead.roll"), replace(table.option("oracle.instead.about"), uses=())]
    question = table.field("task.oracle.question", required=False)
    answer = table.ask("task.oracle", [*options, *others, cancel(table)], default="even", fields=[question])
    if answer.option == "roll":
        table.then(roll_on_a_table, question=answer.text("question"))
    elif answer.option == "about":
        table.then(ask_about)
    elif answer.option != "cancel":
        shade = yes_or_no(table, answer.option)
        key = "task.oracle.asked" if answer.text("question") else "task.oracle.unspoken"
        table.log(key, kind="event", question=answer.text("question"), reply=table.say(f"task.reply.{shade}"))
        if shade == WORST:
            table.then(roll_and_offer, id="worse", question=answer.text("question"), answered=True)


@step("oracle.roll", aside="dice")
def roll_on_a_table(table: Table, id: str = "", text: str = "", way: str = "", question: str = "") -> None:
    """A page that has rolled for itself gives the `text`, and the `way` to keep it."""
    tables = table.rules.tables
    if text.strip():
        heading = table.say("oracle.heading", title=tables.title(id)) if id in tables.by_id else ""
        keep(table, Result(heading, text, id), way)
        return
    options = [
        Option(id=f"table.{id}", label=tables.title(id), group=group)
        for group, ids in by_group(table).items()
        for id in ids
    ]
    answer = table.ask("oracle.roll", [*options, cancel(table)])
    if answer.option != "cancel":
        table.then(roll_and_offer, id=answer.option.removeprefix("table."), question=question)


@step("oracle.table")
def roll_and_offer(table: Table, id: str, question: str = "", answered: bool = False) -> None:
    """A question that has been `answered` is in the journal already."""
    tables = table.rules.tables
    # Its pack may have been taken out since the last roll.
    if id in tables.by_id:
        key = "oracle.asked" if question and not answered else "oracle.heading"
        heading = table.say(key, title=tables.title(id), question=question)
        result = Result(heading, Reading(table, table.world).of(id), id, question=question)
        offer(table, result, roll_and_offer.name, {"id": id, "question": question, "answered": answered})
