"""A week in jump can be spent in study."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.rules.core.party import present, still_with_us
from offtime.rules.stories.conditions import quality, set_quality
from offtime.rules.week.options.pursuits import course_of, enrol, learn, skill_field


@step("growth.in_jump")
def study_in_jump(table: Table, awake: list[str]) -> None:
    """A crew berth leaves time for it too. Whoever says no is not asked again for a while."""
    for who in (it for it in present(table) if it.id in awake):
        if course := course_of(table, who):
            learn(table, who, course)
        elif quality(table, _asked(who.id)) <= table.now.day:
            table.then(offer_a_course, who_id=who.id)


@step("growth.study")
def offer_a_course(table: Table, who_id: str) -> None:
    if not (who := still_with_us(table, who_id)) or not (field := skill_field(table, who)).choices:
        return
    options = [table.option("growth.study.rest"), table.option("growth.study.begin", fields=[field])]
    answer = table.ask("growth.study", options, pace="routine", who=who)
    if answer.option == "begin":
        learn(table, who, enrol(table, who, answer.text("skill")))
    else:
        set_quality(
            table, _asked(who.id), table.now.day + WEEK * table.rules.story.growth.weeks_between_asking
        )


def _asked(who_id: str) -> str:
    return f"next asked to study {who_id}"
