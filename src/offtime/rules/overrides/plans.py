"""A plan of the player's own: one throw, and a consequence for them to explain."""

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import STATS
from offtime.model.naming import without_brackets
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread
from offtime.rules.core.cast import appear
from offtime.rules.core.forms import cancel, form, play_scene
from offtime.rules.core.oracles import roll_table
from offtime.rules.core.party import party, who_field, who_from
from offtime.rules.core.tasks import task_by
from offtime.rules.core.ways import Choice, offer_ways
from offtime.rules.overrides.acts import NOTHING, cues_for, is_free, people_here, thread_field
from offtime.rules.stories.playing import start
from offtime.rules.stories.telling import ask_how_it_went

DANGERS = ("safe", "risky", "deadly")
SIDES = ("against", "for")
CUES = {"won": "worked", "cost": "costly", "lost": "failed"}
SPARKS = {"cost": "cost", "lost": "complication"}
"""The oracle table that suggests what went wrong."""


@step("plan.make", dice="tasks", aside="dice", when=is_free)
def make_a_plan(table: Table) -> None:
    if not (answer := form(table, "plan.make", _fields(table))):
        return
    who, words = who_from(table, answer.values), without_brackets(answer.text("what")).rstrip(".")
    levels = [
        Choice(
            id=it,
            label=it.capitalize(),
            attempt=task_by(table, who, answer.text("by"), it).allowing_a_cost(table),
        )
        for it in table.rules.action.tasks.difficulties
    ]
    usual = table.rules.action.tasks.risk.usual
    taken = offer_ways(table, "plan.how_hard", levels, also=[cancel(table)], default=usual, plan=words)
    if taken.id == "cancel":
        return
    thread, cast = (
        table.find(Thread, answer.text("about")),
        Cast(keys={"who": who.key}, words={"plan": words}),
    )
    cues = [CUES[taken.result], answer.text("danger"), *cues_for(table, thread)]
    person, side = _concerned(table, answer)
    table.log(f"plan.{taken.result}", kind="event", who=who, plan=words, thread=thread)
    # The table knows nothing of the plan, so a player who tells the story is only offered its row.
    spark = roll_table(table, SPARKS[taken.result]) if taken.result in SPARKS else ""
    if spark and not table.player_tells:
        table.write("event", "{words}", words=spark, thread=thread)
    start(table, Story(occasion="plan", parent=thread.id if thread else "", cast=cast, cues=cues))
    if person:
        appear(table, person, table.say("plan.what", plan=words))
        theirs = Cast(keys={"who": who.key, "person": person.key}, words={"plan": words})
        start(
            table,
            Story(
                occasion="plan.person", parent=thread.id if thread else "", cast=theirs, cues=[cues[0], side]
            ),
        )
    question = table.say(f"plan.ask.{taken.result}", who=who)
    if spark and table.player_tells:
        table.then(
            ask_how_it_went, question=question, telling=spark, kind="event", about=thread.id if thread else ""
        )
    else:
        table.then(play_scene, prompt=question)


def _fields(table: Table) -> list[Field]:
    known = sorted({skill for who in party(table) for skill in who.skills})
    by = {it: it for it in (*known, *STATS, *sorted(table.rules.careers.skill_stats))}
    people = {
        f"{side}:{it.id}": table.say(f"plan.side.{side}", person=it)
        for side in SIDES
        for it in people_here(table)
    }
    return [
        table.field("plan.make.what"),
        *who_field(table),
        table.field("plan.make.by", "select", choices=by),
        table.field(
            "plan.make.danger",
            "select",
            "risky",
            choices={it: table.say(f"plan.danger.{it}") for it in DANGERS},
        ),
        thread_field(table, "plan.make.about"),
        table.field("plan.make.person", "select", choices={NOTHING: table.say("plan.side.nobody"), **people}),
    ]


def _concerned(table: Table, answer: Answer) -> tuple[Person | None, str]:
    side, _, id = answer.text("person").partition(":")
    return table.get(Person, id) if id else None, f"{side}_them"
