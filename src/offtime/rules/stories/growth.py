"""Experience and reputation. Both are house rules; a skill grows in half levels (ruling B19)."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import STATS, Character, skill_label
from offtime.model.story import GOAL, Story
from offtime.model.thread import Status
from offtime.rules.core.cast import attitude
from offtime.rules.core.party import affairs_of, party, present, still_with_us
from offtime.rules.core.tasks import Attempt, Result
from offtime.rules.stories.conditions import quality, set_quality
from offtime.rules.stories.slots import person_in

REPUTATION = "fact.reputation"


def learn_from(table: Table, attempt: Attempt, result: Result) -> None:
    """A hard task teaches something, and so does any failure."""
    rules, affairs = table.rules.story.growth, affairs_of(table, attempt.who)
    points = (100 * attempt.chance <= rules.hard_percent) * rules.hard + (result == "lost") * rules.failure
    affairs.experience += points
    if attempt.using not in STATS:
        affairs.practised[attempt.using] = affairs.practised.get(attempt.using, 0) + 1 + points


def reckon_up(table: Table, story: Story, status: Status) -> None:
    """A finished goal teaches the whole party, won or lost. Work done or botched makes its name."""
    rules = table.rules.story.growth
    if status == "dropped" or not table.now.party:
        return
    for who in present(table) if story.kind == GOAL else ():
        affairs_of(table, who).experience += rules.goal
    patron = person_in(table, story, "patron")
    well_done = status == "done" and not (patron and attitude(table, patron) < 0)
    change = rules.reputation.get(story.kind, 0) * (1 if well_done else -(status == "failed"))
    had = quality(table, REPUTATION)
    if (has := max(0, min(rules.most_reputation, had + change))) != had:
        set_quality(table, REPUTATION, has)
        table.mark("growth.reputation", reputation=has)


def fee_percent(table: Table) -> int:
    """A name brings bigger patrons, and with a bigger fee comes harder work."""
    return 100 + table.rules.story.growth.fee_percent_a_point * quality(table, REPUTATION)


def cost_of(table: Table, who: Character, skill: str) -> int:
    """Of the next half level."""
    rules = table.rules.story.growth
    return rules.a_half_level + rules.more_a_level * who.level(skill)


def take_stock(table: Table) -> None:
    """Each week. The player is asked once their most practised skill can be paid for."""
    for who in party(table):
        if (skills := _practised(table, who)) and affairs_of(table, who).experience >= cost_of(
            table, who, skills[0]
        ):
            table.then(improve, who_id=who.id)


def _practised(table: Table, who: Character) -> list[str]:
    practised, highest = affairs_of(table, who).practised, table.rules.jobs.training.highest_level
    return sorted((it for it in practised if who.level(it) < highest), key=lambda it: -practised[it])


@step("growth.improve")
def improve(table: Table, who_id: str) -> None:
    if not (who := still_with_us(table, who_id)):
        return
    affairs = affairs_of(table, who)
    costs = {it: cost_of(table, who, it) for it in _practised(table, who)[: table.rules.story.growth.offered]}
    options = [
        Option(id=skill, label=_next(who, skill), hint=table.say("growth.improve.cost", cost=cost))
        for skill, cost in costs.items()
        if cost <= affairs.experience
    ]
    if options:
        skill = table.ask("growth.improve", options, who=who, points=affairs.experience).option
        table.log("growth.improved", kind="career", who=who, skill=skill, label=_next(who, skill))
        who.skills[skill] = who.skills.get(skill, 0) + 1
        affairs.experience -= costs[skill]
        del affairs.practised[skill]


def _next(who: Character, skill: str) -> str:
    return skill_label(skill, who.skills.get(skill, 0) + 1)
