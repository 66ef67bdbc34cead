"""The Army and the Marines."""

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.references import SPECIAL
from offtime.rules.careers.duties import roll_duty, special_duty
from offtime.rules.careers.honours import resolve
from offtime.rules.careers.learning import learn
from offtime.rules.careers.ranks import set_grade
from offtime.rules.careers.service import INITIAL_TRAINING, open_branches, pick_branch, post_to
from offtime.rules.careers.throws import consult


def join(table: Table, life: Life, grade: int) -> None:
    service = life.service
    if not service.branch:
        arms = table.careers.services[service.career].first_branches
        service.branch = pick_branch(table, life, [arm for arm in open_branches(table, life) if arm in arms])
    set_grade(table, life, grade or 1)


def serve(table: Table, life: Life) -> None:
    corps, service = table.careers.soldiers, life.service
    arm = corps.branches[service.branch]
    if len(service.years) == 1:
        post_to(table, life, INITIAL_TRAINING)
        learn(table, life, automatic=corps.training)
        return
    post = _aides_choice(table, life) if life.posting.aide else consult(table, life, corps.charts[arm.post])
    if post in ("Command", "Staff"):
        if service.officer:
            life.year.post = "command" if post == "Command" else "staff"
        resolve(table, life, corps, consult(table, life, corps.charts[arm.assignment]))
    else:
        special_duty(table, life, corps, roll_duty(table, life, corps) if post == SPECIAL else post)


def moves(table: Table, life: Life) -> list[str]:
    """An officer needs no cross-training to change arm."""
    return life.posting.qualified + (open_branches(table, life) if life.service.officer else [])


def _aides_choice(table: Table, life: Life) -> str:
    corps = table.careers.soldiers
    life.posting.aide = False
    duties = [
        name for name in corps.charts["special_officer"].rows.values() if corps.duties[name].does != "attache"
    ]
    among = ["Command", *duties]

    def option(name: str) -> Option:
        duty = corps.duties.get(name)
        hint = table.say("career.branch.teaches", skills=duty.skills + duty.automatic) if duty else ""
        return Option(id=name, label=name, hint=hint)

    return table.choose("career.aide", among, option, default=table.pick("aide", among), who=life.who)
