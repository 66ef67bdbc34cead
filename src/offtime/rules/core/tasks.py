"""T4 tasks, and the five skills that keep their own Classic Traveller throws (ruling A53)."""

from collections.abc import Iterable

from offtime.engine.table import Name, Table
from offtime.model.character import Character, Stat
from offtime.model.dice import chance
from offtime.model.records import DM, Roll


def is_trained(table: Table, who: Character, skill: str) -> bool:
    """Level 0 counts, and Jack of all Trades gives level 0 in everything."""
    return skill in who.skills or who.level(table.rules.action.tasks.any_skill) > 0


def task_target(table: Table, who: Character, skill: str, stat: Stat | None = None, dm: int = 0) -> int:
    """With no skill named, the characteristic alone. 0 if the skill cannot be tried untrained."""
    if skill in table.rules.action.tasks.trained_only.skills and not is_trained(table, who, skill):
        return 0
    score = who.current(stat or table.rules.careers.skill_stats.get(skill, "Int"))
    level = who.level(skill)
    return (score + level if level or not skill else (score + 1) // 2) + dm


def task(
    table: Table, who: Character, skill: str, difficulty: str, stat: Stat | None = None, dm: int = 0
) -> Roll:
    """True on success. `difficulty` is easy, average, difficult, formidable, staggering or impossible."""
    name = table.name("task.name", "tasks", difficulty=difficulty, skill=skill or stat)
    dice = table.rules.action.tasks.difficulties[difficulty]
    return table.throw(name, task_target(table, who, skill, stat, dm), dice=dice, under=True)


def task_chance(
    table: Table, who: Character, skill: str, difficulty: str, stat: Stat | None = None, dm: int = 0
) -> float:
    """From 0 to 1."""
    dice = table.rules.action.tasks.difficulties[difficulty]
    return chance(task_target(table, who, skill, stat, dm), dice, under=True)


def skill_throw(
    table: Table, who: Character, kind: str, dms: Iterable[DM] = (), target: int | None = None
) -> Roll:
    """True if it goes the traveller's way.

    `kind` is admin, bribery, streetwise, forgery, casino or private_game.
    """
    rule = table.rules.action.tasks.throws[kind]
    dms = [_skill_dm(table, who, kind), *dms]
    return table.throw(
        Name(rule.title, f"task.{kind}", "tasks"), target or rule.target, dms, under=rule.under
    )


def skill_chance(
    table: Table, who: Character, kind: str, dms: Iterable[DM] = (), target: int | None = None
) -> float:
    rule = table.rules.action.tasks.throws[kind]
    total = _skill_dm(table, who, kind).value + sum(dm.value for dm in dms)
    return chance((target or rule.target) - total, under=rule.under)


def bribe_dm(table: Table, reaction: int) -> DM:
    rules = table.rules.action.tasks.bribes
    return DM(table.say("task.friendly"), rules.friendly * (reaction >= rules.friendly_from))


def is_reported(table: Table) -> bool:
    """Thrown when a bribe has been refused."""
    return bool(
        table.throw(table.name("task.reported"), table.rules.action.tasks.bribes.reported_on, under=True)
    )


def percent(odds: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    return f"{odds:.0%}" if odds in (0, 1) else f"{min(max(odds, 0.01), 0.99):.0%}"


def _skill_dm(table: Table, who: Character, kind: str) -> DM:
    rule = table.rules.action.tasks.throws[kind]
    if not is_trained(table, who, rule.skill):
        return DM(table.say("task.unskilled"), rule.unskilled)
    bonus = who.level(rule.skill) * rule.per_level
    # A natural 2 loses whatever the DM, so skill stops just short of covering it.
    return DM(rule.skill, min(bonus, rule.target - 3) if rule.two_fails else bonus)
