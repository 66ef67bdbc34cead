"""The conditions in career tables, which also serve as the reasons shown beside their DMs.

    Edu 8+, Int 7-, Int+Edu 17+    characteristics; also tech, term and rank (Book 1's, 0 to 6)
    E5, O4+, E3-E9                 grades; also officer, administrator and enlisted
    Pilot-2+, branch skill-2+      whole levels, in the first T4 skill that the name maps to
    Pilot level, rank level        counts that many times; also terms level
    starport C+                    the homeworld's, or better
    cross-trained in Cavalry
    Raid, command, graduate        a career, force, branch, assignment, post, credential or school attended

Join them with `not`, `and` (or `in`) and `or`, which bind in that order.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from offtime.model.career import OFFICER, grade_of
from offtime.model.character import STATS
from offtime.model.life import Life

if TYPE_CHECKING:
    from offtime.rulebook.schemas.careers import Careers

Test = Callable[[Life, "Careers"], int]
LONGEST_CONDITION = 200
_GRADES = {"officer": "O0+", "administrator": "O0+", "enlisted": "E0-E9"}
_MEASURES: dict[str, Test] = {
    "tech": lambda life, _: life.tech,
    "term": lambda life, _: life.service.terms + 1 if life.who.careers else 0,
    "terms": lambda life, _: life.service.terms if life.who.careers else 0,
    "rank": lambda life, rules: rules.basic_rank(life.service) if life.who.careers else 0,
    "Int+Edu": lambda life, _: life.who.scores["Int"] + life.who.scores["Edu"],
    "branch skill": lambda life, rules: rules.best_branch_skill(life) if life.who.careers else 0,
}


@lru_cache(maxsize=2048)
def test_of(condition: str) -> Test:
    """How many times a condition holds. An empty one always does."""
    if not condition:
        return lambda life, rules: 1
    first, joined, rest = condition.partition(" or ")
    if joined:
        one, other = test_of(first), test_of(rest)
        return lambda life, rules: max(one(life, rules), other(life, rules))
    first, *more = re.split(" and |(?<!-trained) in ", condition, maxsplit=1)
    if more:
        one, other = test_of(first), test_of(more[0])
        return lambda life, rules: (times := one(life, rules)) and times * other(life, rules)
    if condition.startswith("not "):
        one = test_of(condition[4:])
        return lambda life, rules: not one(life, rules)
    return _single(_GRADES.get(condition, condition))


def names_in(condition: str) -> list[str]:
    """The skills and plain words that a condition relies on, so that the rulebook can check them."""
    parts = re.split(" or | and | in ", condition)
    names = (re.sub(r"^not |[ -]\d+[-+]$| level$", "", part) for part in parts if part)
    built_in = {*STATS, *_GRADES, *_MEASURES, "cross-trained"}
    return [name for name in names if name not in built_in and not re.match(r"[EO]\d|starport ", name)]


def _single(condition: str) -> Test:
    if found := re.fullmatch(r"([EO]\d+)(?:(\+)|-([EO]\d+))?", condition):
        least = grade_of(found[1])
        most = 3 * OFFICER if found[2] else grade_of(found[3] or found[1])
        return lambda life, _: bool(life.who.careers) and least <= life.who.careers[-1].grade <= most
    if found := re.fullmatch(r"(.+)[ -](\d+)([-+])", condition):
        return _compared(found[1], int(found[2]), at_least=found[3] == "+")
    if condition.endswith(" level"):
        return _measure(condition.removesuffix(" level"))
    if found := re.fullmatch(r"starport ([A-E])\+", condition):
        worst = found[1]
        return lambda life, _: "A" <= life.starport <= worst
    if condition.startswith("cross-trained in "):
        branch = condition.removeprefix("cross-trained in ")
        return lambda life, _: branch in life.posting.qualified and branch == life.service.branch
    return _word(condition)


def _compared(name: str, limit: int, *, at_least: bool) -> Test:
    if name in STATS and at_least:
        return lambda life, _: life.who.scores[name] >= limit
    measure = _measure(name)
    if at_least:
        return lambda life, rules: measure(life, rules) >= limit
    return lambda life, rules: measure(life, rules) <= limit


def _measure(name: str) -> Test:
    if name in STATS:
        return lambda life, _: life.who.scores[name]
    return _MEASURES.get(name) or (lambda life, rules: life.who.level(rules.skills.choices[name][0]))


def _word(word: str) -> Test:
    def test(life: Life, _: Careers) -> bool:
        if life.who.careers:
            service = life.who.careers[-1]
            if word in (service.career, service.force, service.branch):
                return True
            if service.years:
                year = service.years[-1]
                if word in (year.assignment, year.post) or (year.combat and word == "combat"):
                    return True
        return word in life.credentials or word in life.posting.attended

    return test


def _readable(condition: str) -> str:
    if len(condition) > LONGEST_CONDITION:
        raise ValueError(f"a condition is at most {LONGEST_CONDITION} characters long")
    return condition


Condition = Annotated[str, AfterValidator(_readable)]
DMs = dict[Condition, int]
