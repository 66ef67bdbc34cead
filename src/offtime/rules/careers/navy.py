"""The three navies."""

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.references import SPECIAL
from offtime.rules.careers.duties import qualify, roll_duty, special_duty
from offtime.rules.careers.honours import resolve
from offtime.rules.careers.learning import learn
from offtime.rules.careers.ranks import set_grade
from offtime.rules.careers.service import INITIAL_TRAINING, open_branches, pick_branch, post_to, take_duty
from offtime.rules.careers.throws import consult, odds, roll_until, throw


def join(table: Table, life: Life, grade: int) -> None:
    rules, service = table.careers, life.service
    set_grade(table, life, grade or 1)
    if service.branch:
        return
    if rules.holds(rules.navy.chooses_branch, life):
        service.branch = pick_branch(table, life, open_branches(table, life))
    else:
        chart = "branch_officer" if service.officer else "branch_enlisted"
        service.branch = consult(table, life, rules.navy.charts[chart])


def serve(table: Table, life: Life) -> None:
    navy, service, posting = table.careers.navy, life.service, life.posting
    if len(service.years) == 1:
        life.year.post = "staff" if service.officer else ""
        post_to(table, life, INITIAL_TRAINING)
        learn(table, life, automatic=navy.training)
        return
    repeat, posting.retained = posting.retained, ""
    if posting.aide:
        assignment = _aides_choice(table, life)
    else:
        _seek_command(table, life)
        assignment = repeat or consult(table, life, navy.charts[navy.branches[service.branch].assignment])
    if assignment == SPECIAL:
        _special_duty(table, life)
        return
    resolve(table, life, navy, assignment)
    may_repeat = not repeat and life.term.years_left and not service.ended
    if may_repeat and table.throw("Retention", navy.retention, dice="1D"):
        posting.retained = assignment
        table.log("career.retained", who=life.who)


def moves(table: Table, life: Life) -> list[str]:
    return life.posting.qualified


def _seek_command(table: Table, life: Life) -> None:
    rules, service = table.careers, life.service
    if not service.officer:
        return
    target, dms = rules.branch(service).command, rules.dms(rules.navy.command_dms, life)
    leanings = life.term.leanings

    def option(seeks: int) -> Option:
        return table.option(f"career.command.{'seek' if seeks else 'staff'}", odds=odds(table, target, dms))

    if "Command" not in leanings:
        leanings["Command"] = table.choose("career.command", (1, 0), option, default=1, who=life.who)
    life.year.post = (
        "command" if leanings["Command"] and throw(table, life, "Command", target, dms, "minor") else "staff"
    )


def _special_duty(table: Table, life: Life) -> None:
    rules, service = table.careers, life.service
    navy = rules.navy
    life.year.post = ""
    name = roll_duty(table, life, navy, navy.oldest_candidate)
    if service.officer and navy.duties[name].does == "cross_train":
        _year_in_another_branch(table, life, name)
        return
    special_duty(table, life, navy, name)
    if life.year.commissioned and not life.year.failed_course:
        others = (
            open_branches(table, life) if rules.holds(navy.chooses_branch, life) else life.posting.qualified
        )
        among = list(dict.fromkeys([service.branch, *others]))
        service.branch = pick_branch(table, life, among, "commissioned", default=service.branch)


def _year_in_another_branch(table: Table, life: Life, duty: str) -> None:
    rules, service = table.careers, life.service
    navy, own = rules.navy, service.branch
    take_duty(table, life, duty)
    service.branch = roll_until(table, life, navy.charts["branch_officer"], [own])
    table.log("career.seconded", who=life.who, branch=service.branch)
    _seek_command(table, life)
    chart = navy.charts[rules.branch(service).assignment]
    resolve(table, life, navy, roll_until(table, life, chart, [SPECIAL]))
    if not service.ended:
        life.brownie_points += rules.life.brownie_points.special_duty
        qualify(table, life, service.branch)
    service.branch = own


def _aides_choice(table: Table, life: Life) -> str:
    life.posting.aide = False
    assignments = table.careers.branch(life.service).assignments

    def option(name: str) -> Option:
        if name == SPECIAL:
            return Option(id=name, label=name)
        year = assignments[name]
        rises = None if year.enlisted_only else year.promotion
        chances = {
            "survival": odds(table, year.survival or 0),
            "promotion": table.say("career.odds.none") if rises is None else odds(table, rises),
        }
        return Option(id=name, label=name, hint=table.say("career.aide.odds", **chances))

    name = table.choose("career.aide", [SPECIAL, *assignments], option, default=SPECIAL, who=life.who)
    if name != SPECIAL:
        life.year.post = (
            "command" if table.confirm("career.aide.command", default=True, who=life.who) else "staff"
        )
    return name
