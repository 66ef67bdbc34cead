"""What a year has in common in every career: the posting, survival, and moving between branches."""

from collections.abc import Sequence

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.character import Character
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.prose import capital, with_article
from offtime.rulebook.schemas.careers.corps import Assignment
from offtime.rules.careers.throws import percent, spread, throw

INITIAL_TRAINING = "Initial Training"


def post_to(table: Table, life: Life, assignment: str) -> None:
    """Begin the year's story. A house rule's new assignment gets plain words."""
    life.year.assignment = assignment
    if table.in_bulk:
        return
    who, service = life.who, life.service
    key = f"career.year.{assignment}"
    key = key if table.rules.text(key) else "career.year.other"
    table.log(key, kind="year", who=who, age=who.age, assignment=assignment, branch=service.branch)


def career_title(table: Table, service: Service) -> str:
    """A typed-in character may have a career that the rulebook does not."""
    career = table.careers.services.get(service.career)
    return career.title if career else capital(service.career)


def ship_name(table: Table, who: Character) -> str:
    names = (name.lower() for name, id in table.careers.muster.ships.items() if id == who.ship)
    return next(names, who.ship.replace("_", " "))


def force_in_words(table: Table, force: str) -> str:
    """`the Army`, but `a fledgling line`."""
    line = table.careers.services["merchants"].forces.get(force)
    return with_article(force.lower()) if line and line.size != "free" else f"the {force}"


def branch_in_words(table: Table, service: Service, branch: str = "") -> str:
    """Such as `the Survey office`, or `the infantry`. By default, the present one."""
    branch = branch or service.branch
    if table.rules.text(key := f"career.branch.called.{branch}"):
        return table.phrase(key)
    return f"the {branch} {table.careers.corps[service.career].branches_are}"


def school_in_words(name: str) -> str:
    return f"the {name}" if name.endswith("Academy") else name.lower()


def take_duty(table: Table, life: Life, duty: str) -> None:
    life.year.duty = duty
    life.posting.attended.append(duty)


def survives(
    table: Table,
    life: Life,
    assignment: Assignment,
    dms: list[DM],
    *,
    purple_heart: bool = False,
) -> bool:
    """False if the career ends here, in injury or with the switch in death."""
    if assignment.survival is None:
        return True
    who, year = life.who, life.year
    roll = throw(table, life, "Survival", assignment.survival, dms, "vital")
    margin = roll.margin
    if margin > 0 and year.combat:
        table.log("career.unhurt", who=who)
    elif margin == 0:
        year.wounded, year.purple_heart = True, purple_heart
        table.log("career.purple_heart" if purple_heart else "career.wounded", who=who)
    elif margin < 0:
        year.injured = True
        who.alive = not table.switch("careers.death")
        life.service.ended = "injured" if who.alive else "killed"
        table.log("career.injured" if who.alive else "career.killed", who=who)
    return margin >= 0


def open_branches(table: Table, life: Life) -> list[str]:
    rules = table.careers
    branches = rules.corps[life.service.career].branches
    return [name for name, branch in branches.items() if rules.holds(branch.open_to, life)]


def pick_branch(table: Table, life: Life, among: Sequence[str], why: str = "join", default: str = "") -> str:
    default = default or table.pick("branch", among)
    return table.choose(
        f"career.branch.{why}",
        among,
        lambda name: Option(id=name, label=name, hint=branch_hint(table, life, name)),
        default=default,
        who=life.who,
    )


def branch_hint(table: Table, life: Life, name: str) -> str:
    """What it teaches and, where its own chart decides that, how dangerous it is."""
    rules = table.careers
    corps = rules.corps[life.service.career]
    branch = corps.branches[name]
    choices = rules.skills.choices
    rows = corps.charts[branch.skills].rows.values()
    skills = list(dict.fromkeys(choices[row][0] if len(choices[row]) == 1 else row for row in rows))
    if not branch.assignment:
        return table.say("career.branch.teaches", skills=skills)
    years = spread(corps.charts[branch.assignment], 0)
    targets = {it: branch.assignments[it].survival or 0 for it in years if it in branch.assignments}
    risk = round(sum(years[it] * (100 - percent(target)) for it, target in targets.items()) / 100)
    return table.say("career.branch.teaches_and_risks", skills=skills, risk=risk)
