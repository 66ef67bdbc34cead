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
from offtime.model.character import STATS, Stat
from offtime.model.life import Life
from offtime.model.records import DM

if TYPE_CHECKING:
    from offtime.rulebook.schemas.careers import Careers

Test = Callable[[Life], int]
"""How many times a condition holds."""
Modifiers = Callable[[Life], list[DM]]
"""Those DMs of a throw whose conditions hold."""
LONGEST_CONDITION = 200
_GRADES = {"officer": "O0+", "administrator": "O0+", "enlisted": "E0-E9"}
_GRADE = re.compile(r"([EO]\d+)(?:(\+)|-([EO]\d+))?")
_COMPARISON = re.compile(r"(.+)[ -](\d+)([-+])")
_MEASURES = ("tech", "term", "terms", "rank", "Int+Edu", "branch skill")


class Tests(dict[str, Test]):
    """By condition. Each is read once, when it is first asked for. An empty one always holds."""

    def __init__(self, rules: Careers) -> None:
        super().__init__({"": lambda life: 1})
        self._rules = rules
        self._modifiers: dict[int, tuple[DMs, Modifiers]] = {}
        """By the identity of a table's DMs, which are kept so that nothing else can take it."""

    def __missing__(self, condition: str) -> Test:
        self[condition] = test = self._read(condition)
        return test

    def dms(self, dms: DMs, life: Life) -> list[DM]:
        if not dms:
            return []
        try:
            _, held = self._modifiers[id(dms)]
        except KeyError:
            _, held = self._modifiers[id(dms)] = dms, self.modifiers(dms)
        return held(life)

    def modifiers(self, dms: DMs) -> Modifiers:
        """Most conditions are a characteristic's least score, which is read here without a call."""
        rows = [(*_least_score(it), self[it], DM(it, value)) for it, value in dms.items()]

        def held(life: Life) -> list[DM]:
            found = []
            for stat, least, test, dm in rows:
                if stat:
                    if life.who.scores[stat] >= least:
                        found.append(dm)
                elif times := test(life):
                    found.append(dm if times == 1 else DM(dm.reason, dm.value * times))
            return found

        return held

    def _read(self, condition: str) -> Test:
        first, joined, rest = condition.partition(" or ")
        if joined:
            one, other = self[first], self[rest]
            return lambda life: max(one(life), other(life))
        first, *more = re.split(" and |(?<!-trained) in ", condition, maxsplit=1)
        if more:
            one, other = self[first], self[more[0]]
            return lambda life: (times := one(life)) and times * other(life)
        if condition.startswith("not "):
            one = self[condition[4:]]
            return lambda life: not one(life)
        return _single(_GRADES.get(condition, condition), self._rules)


def names_in(condition: str) -> list[str]:
    """The skills and plain words that a condition relies on, so that the rulebook can check them."""
    parts = re.split(" or | and | in ", condition)
    names = (re.sub(r"^not |[ -]\d+[-+]$| level$", "", part) for part in parts if part)
    built_in = {*STATS, *_GRADES, *_MEASURES, "cross-trained"}
    return [name for name in names if name not in built_in and not re.match(r"[EO]\d|starport ", name)]


@lru_cache(maxsize=1024)
def is_settled_by(condition: str, words: frozenset[str]) -> bool:
    """Whether it asks about nothing but the grade and these plain words."""
    parts = (part.removeprefix("not ") for part in re.split(" or | and | in ", condition) if part)
    return all(part in words or part in _GRADES or _GRADE.fullmatch(part) for part in parts)


def _least_score(condition: str) -> tuple[Stat | None, int]:
    found = _COMPARISON.fullmatch(condition)
    return (found[1], int(found[2])) if found and found[1] in STATS and found[3] == "+" else (None, 0)


def _single(condition: str, rules: Careers) -> Test:
    if found := _GRADE.fullmatch(condition):
        least = grade_of(found[1])
        most = 3 * OFFICER if found[2] else grade_of(found[3] or found[1])
        return lambda life: least <= life.service.grade <= most if life.who.careers else 0
    if found := _COMPARISON.fullmatch(condition):
        return _compared(found[1], int(found[2]), rules, at_least=found[3] == "+")
    if condition.endswith(" level"):
        return _measure(condition.removesuffix(" level"), rules)
    if found := re.fullmatch(r"starport ([A-E])\+", condition):
        worst = found[1]
        return lambda life: "A" <= life.starport <= worst
    if condition.startswith("cross-trained in "):
        branch = condition.removeprefix("cross-trained in ")
        return lambda life: branch in life.posting.qualified and branch == life.service.branch
    return _word(condition)


def _compared(name: str, limit: int, rules: Careers, *, at_least: bool) -> Test:
    if name in STATS:
        if at_least:
            return lambda life: life.who.scores[name] >= limit
        return lambda life: life.who.scores[name] <= limit
    measure = _measure(name, rules)
    if at_least:
        return lambda life: measure(life) >= limit
    return lambda life: measure(life) <= limit


def _measure(name: str, rules: Careers) -> Test:
    if name in STATS:
        return lambda life: life.who.scores[name]
    match name:
        case "tech":
            return lambda life: life.tech
        case "term":
            return lambda life: life.service.terms + 1 if life.who.careers else 0
        case "terms":
            return lambda life: life.service.terms if life.who.careers else 0
        case "rank":
            return lambda life: rules.basic_rank(life.service) if life.who.careers else 0
        case "Int+Edu":
            return lambda life: life.who.scores["Int"] + life.who.scores["Edu"]
        case "branch skill":
            return _best_branch_skill(rules)
    skill = rules.skills.choices[name][0]
    return lambda life: life.who.skills.get(skill, 0) // 2


def _best_branch_skill(rules: Careers) -> Test:
    taught = {
        career: {name: rules.taught[career][branch.skills] for name, branch in corps.branches.items()}
        for career, corps in rules.corps.items()
    }

    def test(life: Life) -> int:
        best, skills = 0, life.who.skills
        if life.who.careers:
            for skill in taught[life.service.career][life.service.branch].intersection(skills):
                if skills[skill] > best:
                    best = skills[skill]
        return best // 2

    return test


def _word(word: str) -> Test:
    def test(life: Life) -> bool:
        if life.who.careers:
            service = life.service
            if word in (service.career, service.force, service.branch):
                return True
            if service.years:
                year = life.year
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
