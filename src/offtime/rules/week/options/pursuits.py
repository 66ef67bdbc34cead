"""Training, which takes many weeks."""

from offtime.engine.questions import Field, Option
from offtime.engine.table import Table
from offtime.model.character import Character, skill_label
from offtime.model.now import Week
from offtime.model.thread import Training
from offtime.rules.core.threads import close_thread, open_thread, open_threads


def weeks_to_next_level(table: Table, who: Character, skill: str) -> int:
    """A stored half level halves the effort (ruling B19)."""
    halves_to_go = 2 - who.skills.get(skill, 0) % 2
    return table.rules.jobs.training.weeks_per_half * halves_to_go * (who.level(skill) + 1)


def course_of(table: Table, who: Character) -> Training | None:
    return next((it for it in open_threads(table, Training) if it.character == who.id), None)


def drop_the_ownerless(table: Table) -> None:
    """A course ends when its traveller leaves the party."""
    for course in open_threads(table, Training, lambda it: it.character not in table.now.party):
        close_thread(table, course, "dropped")


def training_options(table: Table, who: Character) -> list[Option]:
    training = table.rules.jobs.training
    if f"train:{who.id}" in table.get(Week).done or table.ledger.balance(who) < training.tuition:
        return []
    course = course_of(table, who)
    studied, field = course.skill if course else "", skill_field(table, who)
    key = "options.retrain" if course else "options.train"
    options = [table.option(key, id="train", fields=[field], cost=training.tuition)] if field.choices else []
    if course:
        slots = {"skill": studied, "left": course.left, "cost": training.tuition}
        options.insert(0, table.option("options.study", id="study", group="", fields=(), **slots))
    return options


def skill_field(table: Table, who: Character) -> Field:
    """What they could take up, and how long each would take."""
    training, course = table.rules.jobs.training, course_of(table, who)
    skills = sorted({*who.skills, *training.skills}, key=lambda it: (_ease(who, it), it))
    weeks = {
        skill: weeks_to_next_level(table, who, skill)
        for skill in skills
        if who.level(skill) < training.highest_level and not (course and skill == course.skill)
    }
    lengths = {length: table.say("options.course", weeks=length) for length in sorted(set(weeks.values()))}
    choices = {skill: f"{_goal(who, skill)}: {lengths[length]}" for skill, length in weeks.items()}
    return table.field("options.skill", "select", choices=choices)


def take_up(table: Table, who: Character, skill: str) -> None:
    study(table, who, enrol(table, who, skill))


def enrol(table: Table, who: Character, skill: str) -> Training:
    if course := course_of(table, who):
        close_thread(table, course, "dropped")
    weeks = weeks_to_next_level(table, who, skill)
    text = table.say("options.course_thread", who=who, goal=_goal(who, skill))
    course = open_thread(table, Training(text=text, character=who.id, skill=skill, left=weeks))
    table.log("options.enrolled", kind="career", who=who, skill=skill, weeks=weeks, thread=course)
    return course


def study(table: Table, who: Character, course: Training) -> None:
    skill = course.skill
    table.get(Week).done.append(f"train:{who.id}")
    memo = table.say("options.tuition", skill=skill)
    table.ledger.debit(who, table.rules.jobs.training.tuition, kind="training", memo=memo)
    learn(table, who, course)


def learn(table: Table, who: Character, course: Training) -> None:
    skill = course.skill
    course.left = left = course.left - 1
    if left <= 0:
        goal = _goal(who, skill)
        who.skills[skill] = (who.level(skill) + 1) * 2
        close_thread(table, course, "done")
        table.log("options.learned", kind="career", who=who, goal=goal, thread=course)


def _goal(who: Character, skill: str) -> str:
    return skill_label(skill, (who.level(skill) + 1) * 2)


def _ease(who: Character, skill: str) -> int:
    """Half-learned skills first, then those held, then new ones."""
    return 2 if skill not in who.skills else 1 - who.skills[skill] % 2
