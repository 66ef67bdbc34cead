"""A plan of the player's own: one throw, and a consequence for them to explain."""

from offtime.engine.questions import Answer, Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import STATS
from offtime.model.naming import SAID_TO_BE_DEAD, Bracket, split_at, without_brackets
from offtime.model.person import Person
from offtime.model.story import HERE, Cast, Story
from offtime.model.thread import Thread
from offtime.rulebook.prose import capital, family_name, first_name
from offtime.rules.core.cast import appear
from offtime.rules.core.circle import claimed, unclaimed, written_of, written_to_be
from offtime.rules.core.forms import cancel, form, play_scene
from offtime.rules.core.oracles import roll_table
from offtime.rules.core.party import party, who_field, who_from
from offtime.rules.core.tasks import task_by
from offtime.rules.core.ways import Choice, offer_ways
from offtime.rules.overrides.acts import NOTHING, cues_for, is_free, people_here, thread_field
from offtime.rules.overrides.noted import make, new_names, unknown_in_play
from offtime.rules.overrides.oracle_results import split_at_name
from offtime.rules.stories.outflanking import note_a_plan
from offtime.rules.stories.playing import check_tracks, start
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
    new = new_names(table, unknown_in_play(table, answer.text("what")))
    side, whom = _concerned(table, answer, new)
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
    made = {it.words: make(table, it.kind, it.words) for it in new}
    person = it if isinstance(it := made.get(whom), Person) else table.find(Person, whom)
    table.log(
        f"plan.{taken.result}", kind="event", who=who, plan=words, thread=thread, links=[*made.values()]
    )
    if taken.result != "lost":
        note_a_plan(table, thread.id if thread else "")
    # The table knows nothing of the plan, so a player who tells the story is only offered its row.
    spark = roll_table(table, SPARKS[taken.result]) if taken.result in SPARKS else ""
    if spark and not table.player_tells:
        table.write("event", "{words}", words=spark, thread=thread)
    start(table, Story(occasion="plan", parent=thread.id if thread else "", cast=cast, cues=cues))
    if person:
        # A plan can concern someone far away, and does not fetch them.
        is_here = not person.invented or person.at == table.now.hex
        appear(table, person, table.say("plan.what", plan=words), in_person=is_here)
        if whom in made:
            written_to_be(table, person, HERE)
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
    if isinstance(thread, Story):
        table.then(check_tracks, thread_id=thread.id)


def _fields(table: Table) -> list[Field]:
    known = sorted({skill for who in party(table) for skill in who.skills})
    by = {it: it for it in (*known, *STATS, *sorted(table.rules.careers.skill_stats))}
    people = {
        f"{side}:{it.id}": table.say(f"plan.side.{side}", person=it)
        for side in SIDES
        for it in _on_offer(table)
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


def _on_offer(table: Table) -> list[Person]:
    """The player's own people may be anywhere that the notes have them, so the latest come first."""
    known = unclaimed(table)
    own = (table.get(Person, id) for id in reversed(written_of(table)) if id in known and known[id].invented)
    return [*{it.id: it for it in (*own, *people_here(table))}.values()]


def _concerned(table: Table, answer: Answer, new: list[Bracket]) -> tuple[str, str]:
    """A cue for the side, and a person's id or the words that will make them.

    The form could not offer one of the player's own people whom only the plan names, so that is asked.
    """
    side, _, whom = answer.text("person").partition(":")
    if not whom and (named := _only_in_the_plan(table, answer.text("what"), new)):
        ways = {f"{side}:{n}": (side, it) for n, it in enumerate(named) for side in SIDES}
        options = [
            Option(id=NOTHING, label=table.say("plan.side.nobody")),
            *(
                Option(id=id, label=table.say(f"plan.side.{side}", person=named[it]))
                for id, (side, it) in ways.items()
            ),
        ]
        side, whom = ways.get(table.ask("plan.whom", options, default=NOTHING).option, (side, ""))
    return f"{side}_them", whom


def _only_in_the_plan(table: Table, plan: str, new: list[Bracket]) -> dict[str, str]:
    """Their names. Whomever a story is keeping elsewhere is out of reach."""
    passed = {it.id for it in _on_offer(table)} | claimed(table)
    others = table.all(Person, where=lambda it: it.invented and it.alive and not it.joined)
    known = {
        it.id: it.name
        for it in others
        if it.id not in passed and split_at(plan, [first_name(it), family_name(it)])[1:]
    }
    living = (it.words for it in new if it.kind == Person.KIND and not SAID_TO_BE_DEAD.search(it.words))
    return known | {words: capital(split_at_name(words)[0]) for words in living}
