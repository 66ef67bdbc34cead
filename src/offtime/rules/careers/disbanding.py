"""A change of house rules in mid-career can take a service, a branch or a school out of the rulebook.

In bulk the rules never change, so there is nothing to look for.
"""

from offtime.engine.table import Table
from offtime.model.life import Life


def is_disbanded(table: Table, life: Life) -> bool:
    """If the present service has gone, the character leaves it as they stand, and the rest is queued."""
    if table.in_bulk:
        return False
    rules, service = table.careers, life.service
    has_force = rules.career_of.get(service.force) == service.career
    if has_force and service.branch in rules.corps[service.career].branches:
        forget_what_has_gone(table, life)
        return False
    service.ended = service.ended or "left"
    table.log("lost.service", who=life.who, service=service.branch if has_force else service.force)
    table.then_named(table.careers.life.at_the_end)
    return True


def has_closed(table: Table, life: Life, name: str) -> bool:
    """If the force or career that was applied to has gone, the character chooses again."""
    rules = table.careers
    if name in rules.career_of or name in rules.services:
        forget_what_has_gone(table, life)
        return False
    table.log("lost.enlistment", who=life.who, service=name)
    table.then_named(table.careers.life.between_careers)
    return True


def forget_what_has_gone(table: Table, life: Life) -> None:
    if table.in_bulk:
        return
    rules, posting = table.careers, life.posting
    life.bound_for = [it for it in life.bound_for if it in rules.services]
    life.wanted = [it for it in life.wanted if it in rules.services]
    if not life.bound_for:
        life.commission = 0
    if life.who.careers and (corps := rules.corps.get(life.service.career)):
        posting.qualified = [it for it in posting.qualified if it in corps.branches]
        branch = corps.branches.get(life.service.branch)
        if not branch or posting.retained not in branch.assignments:
            posting.retained = ""
