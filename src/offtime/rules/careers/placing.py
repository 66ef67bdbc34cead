"""Putting levels into a skill that has been rolled or chosen."""

from collections.abc import Sequence

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import Gain, levels_in_words
from offtime.model.character import HIGHEST_SCORE, Character, Stat, skill_label
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.skills import RAISES

WHOLE = 2
"""Half levels in a level."""
BROAD_ENOUGH = 2 * WHOLE
"""Where autoplay moves on to another member of a cluster."""


def place(table: Table, life: Life, rolled: str, pool: int = WHOLE, *, may_halve: bool = False) -> Gain:
    """Name the T4 skill and, if the player may, how much of the pool goes into it (ruling B14)."""
    skills = table.careers.skills.choices[rolled]
    chosen = sensible(life, rolled, skills, pool, may_halve)
    if not life.term.hands_off and (len(skills) > 1 or (may_halve and pool >= WHOLE)):
        chosen = _choose(table, life, placings(rolled, skills, pool, may_halve=may_halve), chosen, pool)
    return gain(life, chosen)


def _choose(table: Table, life: Life, among: list[Gain], default: Gain, pool: int) -> Gain:
    return table.choose(
        "career.place",
        among,
        lambda it: placing_option(table, life, it),
        default=default,
        who=life.who,
        rolled=default.rolled or default.skill,
        levels=levels_in_words(pool),
    )


def placing(rolled: str, skill: str, halves: int) -> Gain:
    return Gain(skill, halves, "" if rolled == skill else rolled)


def placings(rolled: str, skills: Sequence[str], pool: int, *, may_halve: bool) -> list[Gain]:
    amounts = (WHOLE, 1) if may_halve and pool >= WHOLE else (min(pool, WHOLE),)
    return [placing(rolled, skill, halves) for halves in amounts for skill in skills]


def sensible(life: Life, rolled: str, skills: Sequence[str], pool: int, may_halve: bool) -> Gain:
    """Finish a half level where there is one, and otherwise take a whole one."""
    skill = _favourite(life, skills) if len(skills) > 2 else skills[0]
    if pool < WHOLE or not may_halve:
        half = pool < WHOLE
    elif skill in RAISES:
        half = skill in life.half_points or _is_capped(life.who, skill)
    else:
        half = life.who.skills.get(skill, 0) % WHOLE == 1
    return Gain(skill, 1 if half else WHOLE, "" if rolled == skill else rolled)


def placing_option(table: Table, life: Life, offered: Gain) -> Option:
    skill, halves = offered.skill, offered.halves
    who = life.who
    if stat := RAISES.get(skill):
        points, half = divmod(
            min(2 * who.scores[stat] + _has_half(life, skill) + halves, 2 * HIGHEST_SCORE), 2
        )
        now, then = f"{stat} {who.scores[stat]}{'½' * _has_half(life, skill)}", f"{stat} {points}{'½' * half}"
    else:
        now = (
            skill_label(skill, who.skills[skill])
            if skill in who.skills
            else table.say("career.place.unskilled")
        )
        then = skill_label(skill, who.skills.get(skill, 0) + halves)
    hint = table.say("career.place.change", now=now, then=then)
    group = table.say("career.place.whole" if halves == WHOLE else "career.place.half")
    return Option(id=f"{skill}:{halves}", label=Gain(skill, halves).name, hint=hint, group=group)


def gain(life: Life, gained: Gain) -> Gain:
    skill = gained.skill
    if skill in RAISES:
        had_half = skill in life.half_points
        if had_half:
            life.half_points.remove(skill)
        points, half = divmod(gained.halves + had_half, 2)
        raise_score(life.who, RAISES[skill], points)
        life.half_points += [skill] * half
    else:
        skills = life.who.skills
        skills[skill] = skills.get(skill, 0) + gained.halves
    return gained


def totalled(gains: list[Gain]) -> list[Gain]:
    """A skill that came up more than once is listed once."""
    if len(gains) < 2 or (len(gains) == 2 and gains[0].skill != gains[1].skill):
        return gains
    totals: dict[tuple[str, str], Gain] = {}
    for it in gains:
        totals.setdefault((it.skill, it.rolled), Gain(it.skill, 0, it.rolled)).halves += it.halves
    return list(totals.values())


def raise_score(who: Character, stat: Stat, points: int) -> Gain:
    who.scores[stat] = min(who.scores[stat] + points, HIGHEST_SCORE)
    return Gain(f"+1 {stat}", WHOLE * points)


def _favourite(life: Life, skills: Sequence[str]) -> str:
    known = life.who.skills
    for skill in skills:
        if known.get(skill, 0) % WHOLE:
            return skill
    for skill in skills:
        if known.get(skill, 0) < BROAD_ENOUGH and not _is_capped(life.who, skill):
            return skill
    return skills[0]


def _has_half(life: Life, skill: str) -> bool:
    return life.who.skills.get(skill, 0) % WHOLE == 1 or skill in life.half_points


def _is_capped(who: Character, skill: str) -> bool:
    return skill in RAISES and who.scores[RAISES[skill]] >= HIGHEST_SCORE
