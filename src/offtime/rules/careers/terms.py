"""Years and terms of service, and re-enlistment."""

from functools import partial
from typing import Protocol

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Move, Year
from offtime.model.life import Life, Term
from offtime.rules.careers import merchants, navy, scouts, soldiers
from offtime.rules.careers.ageing import grow_older
from offtime.rules.careers.disbanding import is_disbanded
from offtime.rules.careers.mustering import muster_out, pension_after
from offtime.rules.careers.service import branch_hint, branch_in_words
from offtime.rules.careers.throws import attempt, natural, odds_of

LEAVE = ""
FRAIL = 3
"""Autoplay leaves rather than face ageing with a physical characteristic this low."""


class Corps(Protocol):
    """What differs between careers."""

    def join(self, table: Table, life: Life, grade: int) -> None:
        """Find a branch and a first grade. `grade` is a commission from a school, or 0."""

    def serve(self, table: Table, life: Life) -> None:
        """Play the year that has just been added to the record."""

    def moves(self, table: Table, life: Life) -> list[str]:
        """Where the character may go on re-enlisting."""


CORPS: dict[str, Corps] = {"soldiers": soldiers, "navy": navy, "scouts": scouts, "merchants": merchants}


def begin_term(table: Table, life: Life) -> None:
    years = table.careers.life.term_years - life.years_lost
    life.term = Term(years_left=years, hands_off=life.insists)
    life.years_lost = 0
    table.then(year)


@step("career.year", dice="careers")
def year(table: Table) -> None:
    life = table.get(Life)
    if is_disbanded(table, life):
        return
    who, service = life.who, life.service
    record = Year(service.terms + 1, "", who.age)
    life.begin_year(record)
    life.term.years_left -= 1
    CORPS[table.careers.services[service.career].corps].serve(table, life)
    record.grade = service.grade
    if (moves := service.moves) and (moves[-1].branch != service.branch or moves[-1].force != service.force):
        moves.append(Move(record.age, service.force, service.branch))
    who.age += 1
    table.then(muster_out if service.ended else year if life.term.years_left > 0 else end_of_term)


@step("career.end_of_term", dice="careers")
def end_of_term(table: Table) -> None:
    life = table.get(Life)
    service = life.service
    service.terms += 1
    life.brownie_points += table.careers.life.brownie_points.term
    grow_older(table, life)
    table.then(reenlist if life.who.alive else muster_out)


@step("career.reenlist", dice="careers")
def reenlist(table: Table) -> None:
    """The throw is made even by those who want to leave, since a 12 keeps them."""
    life = table.get(Life)
    if is_disbanded(table, life):
        return
    rules, service = table.careers, life.service
    if scouts.is_passed_over(service):
        service.ended = "refused"
        table.log("career.term.passed_over", who=life.who, age=life.who.age)
        table.then(muster_out)
        return
    own, retiring = service.branch, service.terms >= rules.life.last_term
    wish = LEAVE if retiring else _wish(table, life)
    service.branch = wish if wish in rules.corps[service.career].branches else own
    roll = attempt(
        table, life, "Re-enlistment", rules.services[service.career].reenlist, "vital" if wish else ""
    )
    forced = natural(roll) >= rules.life.forced_reenlistment
    if not forced and not (wish and roll.margin >= 0):
        service.branch = own
        service.ended = "retired" if retiring else "refused" if wish else "left"
        table.log(f"career.term.{service.ended}", who=life.who, age=life.who.age)
        table.then(muster_out)
        return
    if wish == scouts.NEW_OFFICE:
        scouts.roll_office(table, life)
    if not table.in_bulk:
        outcome = "forced" if not wish else "stayed" if service.branch == own else "moved"
        branch = branch_in_words(table, service)
        table.log(f"career.term.{outcome}", branch=branch, who=life.who, age=life.who.age)
    begin_term(table, life)


def _wish(table: Table, life: Life) -> str:
    """The branch to re-enlist in, or `LEAVE`."""
    rules, service = table.careers, life.service
    moves = CORPS[rules.services[service.career].corps].moves(table, life)
    default = service.branch if _wants_to_stay(table, life) else LEAVE
    if default and moves and table.chance("change of branch", rules.life.autoplay.changes_branch):
        default = table.pick("branch", moves)
    if table.in_bulk:
        return default
    among, option = list(dict.fromkeys([service.branch, *moves, LEAVE])), partial(_option, table, life)
    return table.choose(
        "career.wish", among, option, default=default, who=life.who, terms=service.terms, age=life.who.age
    )


def _option(table: Table, life: Life, wish: str) -> Option:
    rules, service = table.careers, life.service
    if not wish:
        pension = pension_after(table, service)
        return table.option(
            "career.wish.retire" if pension else "career.wish.leave", id="leave", pension=pension
        )
    own, is_branch = service.branch, wish in rules.corps[service.career].branches
    service.branch = wish if is_branch else own
    chance = odds_of(table, life, rules.services[service.career].reenlist)
    service.branch = own
    if wish == own:
        key = "career.wish.stay_and_age" if _faces_ageing(table, life) else "career.wish.stay"
        return table.option(key, id="stay", odds=chance)
    about = branch_hint(table, life, wish) if is_branch else ""
    return table.option(
        "career.wish.move", id=wish, branch=wish if is_branch else wish.lower(), odds=chance, about=about
    )


def _faces_ageing(table: Table, life: Life) -> bool:
    """By the end of another term."""
    rules = table.careers.life
    return life.who.age + rules.term_years >= rules.ageing.begins


def _wants_to_stay(table: Table, life: Life) -> bool:
    who, scores = life.who, life.who.scores
    if life.wanted_terms:
        return life.service.terms < life.wanted_terms
    if min(scores["Str"], scores["Dex"], scores["End"]) < FRAIL and _faces_ageing(table, life):
        return False
    # Those with careers still to come, or behind them, serve as if they were further on.
    served = int(len(life.wanted) > len(who.careers))
    for service in who.careers:
        served += service.terms
    return table.chance("stay on", table.careers.life.autoplay.stays_after_term[:served][-1])
