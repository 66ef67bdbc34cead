"""Throws that the player can make in any scene."""

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import STATS, Character
from offtime.model.person import Person
from offtime.rules.core.cast import appear
from offtime.rules.core.forms import cancel
from offtime.rules.core.known import heard_of
from offtime.rules.core.party import party, which_traveller, who_field, who_from
from offtime.rules.core.purse import spend
from offtime.rules.core.reactions import attacks, react
from offtime.rules.core.tasks import (
    bribe_dm,
    is_reported,
    percent,
    skill_throw,
    task,
)
from offtime.rules.law.stops import check

MOST_DM = 10
MOST_PEOPLE = 40
OTHER = "other"


@step("task.throw", dice="tasks", aside="dice")
def throw_a_task(table: Table) -> None:
    known = sorted({skill for id in table.now.party for skill in table.get(Character, id).skills})
    skills = {skill: skill for skill in (*known, *sorted(table.rules.careers.skill_stats))}
    stats = {"usual": table.say("task.throw.usual")} | {stat: stat for stat in STATS}
    fields = [
        _purpose(table),
        *who_field(table),
        table.field(
            "task.throw.skill", "select", choices=skills | {"none": table.say("task.throw.no_skill")}
        ),
        table.field("task.throw.stat", "select", choices=stats),
        table.field("task.throw.dm", "number", 0, least=-MOST_DM, most=MOST_DM),
    ]
    answer = table.ask("task.throw", [table.option("task.throw.go", fields=fields), cancel(table)])
    if answer.option == "cancel":
        return
    who, dm = who_from(table, answer.values), answer.number("dm")
    skill = "" if answer.text("skill") == "none" else answer.text("skill")
    stat = next((it for it in STATS if it == answer.text("stat")), None)
    if not skill and not stat:
        table.refuse("task.throw.name_one")
    options = [
        table.option(
            "task.difficulty.level",
            id=id,
            level=id,
            dice=dice,
            odds=percent(task(table, who, skill, id, stat, dm).chance),
        )
        for id, dice in table.rules.action.tasks.difficulties.items()
    ]
    target = task(table, who, skill, [*table.rules.action.tasks.difficulties][-1], stat, dm).target
    level = table.ask(
        "task.difficulty",
        [*options, cancel(table)],
        default="average",
        who=who,
        skill=skill or stat,
        target=target,
    ).option
    if level != "cancel":
        made = task(table, who, skill, level, stat, dm).succeeds(table)
        _tell(
            table, f"task.{'made' if made else 'missed'}", answer, who=who, level=level, skill=skill or stat
        )


@step("task.skill", dice="tasks", aside="dice")
def throw_a_skill(table: Table) -> None:
    """Admin, Bribery, Streetwise, Forgery and Gambling, as Classic Traveller throws them."""
    who = which_traveller(table, "task.who", party(table), party(table)[0])
    rules = table.rules.action.tasks
    fields = {
        "bribery": [table.field("task.skill.sum", "credits", 100, least=1)],
        "streetwise": [
            table.field("task.skill.target", "number", rules.throws["streetwise"].target, least=2, most=15)
        ],
        **{
            kind: [table.field("task.skill.stake", "credits", 100, least=least, most=most)]
            for kind, (least, most) in rules.gambling.stakes.items()
        },
    }
    options = [
        table.option(
            f"task.skill.{kind}",
            fields=fields.get(kind, []),
            odds=percent(skill_throw(table, kind, who).chance),
            target=rule.target,
        )
        for kind, rule in rules.throws.items()
    ]
    answer = table.ask("task.skill", [*options, cancel(table)], fields=[_purpose(table)], who=who)
    kind = answer.option
    if kind == "bribery":
        _bribe(table, who, answer)
    elif kind in rules.gambling.stakes:
        _gamble(table, who, answer)
    elif kind != "cancel":
        target = answer.number("target") if kind == "streetwise" else None
        made = skill_throw(table, kind, who, target=target).succeeds(table)
        _tell(table, f"task.{kind}.{'made' if made else 'missed'}", answer, who=who)


def _bribe(table: Table, who: Character, answer: Answer) -> None:
    sum = _in_hand(table, who, answer.number("sum"))
    if skill_throw(table, "bribery", who, [bribe_dm(table, react(table).total)]).succeeds(table):
        spend(table, who, sum, kind="bribe", memo=table.say("task.bribery.memo"))
        result = "made"
    else:
        result = "reported" if is_reported(table) else "missed"
    _tell(table, f"task.bribery.{result}", answer, who=who, sum=sum)
    if result == "reported":
        table.then(check, offence="bribery", who_id=who.id)


def _gamble(table: Table, who: Character, answer: Answer) -> None:
    rules, stake = table.rules.action.tasks.gambling, _in_hand(table, who, answer.number("stake"))
    won = skill_throw(table, answer.option, who).succeeds(table)
    suspect = won and who.level("Gambling") >= rules.suspect_from
    if suspect and table.throw(table.name("task.gambling.suspected"), rules.thrown_out):
        result, gain = "thrown_out", 0
    else:
        result, gain = ("made", stake) if won else ("missed", -stake)
    table.ledger.credit(who, gain, kind="gambling", memo=table.say("task.gambling.memo"))
    _tell(table, f"task.gambling.{result}", answer, who=who, stake=stake)


def _in_hand(table: Table, who: Character, sum: int) -> int:
    if sum > table.ledger.balance(who):
        table.refuse("task.skill.too_much", who=who, sum=sum, cash=table.ledger.balance(who))
    return sum


@step("task.reaction", dice="tasks", aside="dice")
def throw_a_reaction(table: Table, person_id: str = "") -> None:
    here = sorted(
        heard_of(table, table.all(Person, table.now.hex)), key=lambda it: (it.id != person_id, -it.seen)
    )[:MOST_PEOPLE]
    people = {it.id: table.say("task.reaction.known", person=it, role=it.role) for it in here}
    choices = {OTHER: table.say("task.reaction.other")} | people
    fields = [
        table.field(
            "task.reaction.person", "select", person_id if person_id in people else OTHER, choices=choices
        )
    ]
    options = [table.option(f"task.reaction.{way}", fields=fields) for way in ("meeting", "business")]
    answer = table.ask("task.reaction", [*options, cancel(table)])
    if answer.option == "cancel":
        return
    person = table.find(Person, answer.text("person"))
    reaction = react(table, person, business=answer.option == "business")
    if person:
        appear(table, person, table.say("task.reaction.what"))
    key = "task.reaction.attacks" if attacks(table, reaction) else "task.reaction.result"
    table.log(key, kind="encounter", person=person or table.say("task.reaction.stranger"), word=reaction.word)


def _purpose(table: Table) -> Field:
    return table.field("task.purpose", required=False)


def _tell(table: Table, key: str, answer: Answer, who: Character, **slots: object) -> None:
    result, purpose = table.say(key, who=who, **slots), answer.text("purpose").rstrip(".")
    table.log(
        "task.told_for" if purpose else "task.told", kind="event", result=result, purpose=purpose, who=who
    )
