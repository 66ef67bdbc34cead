"""T4 tasks, and the five skills that keep their own Classic Traveller throws (ruling A53)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Literal

from offtime.engine.table import Name, Table
from offtime.model.character import STATS, Character, Stat
from offtime.model.dice import chance, highest
from offtime.model.injury import Injury
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.rules.core.party import present

Result = Literal["won", "cost", "lost"]


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A throw that has not been made yet. The odds that are shown and the dice both come from here."""

    who: Character
    using: str
    """A skill or a characteristic."""
    difficulty: str = ""
    """Empty for a Classic Traveller throw."""
    title: str = ""
    dice: str = "2D"
    target: int
    under: bool = True
    dms: tuple[DM, ...] = ()
    narrow: int = 0
    """A miss by no more than this succeeds, at a cost."""
    helper: Person | Character | None = None
    """Whoever lends the skill, if it is not the traveller's own."""

    @property
    def chance(self) -> float:
        return self._chance(0)

    @property
    def chance_with_cost(self) -> float:
        return self._chance(self.narrow)

    def _chance(self, slack: int) -> float:
        needed = self.target - sum(dm.value for dm in self.dms)
        return chance(needed + slack if self.under else needed - slack, self.dice, under=self.under)

    def allowing_a_cost(self, table: Table) -> "Attempt":
        """The worst roll is no narrow miss, and nor is a task that could not be tried."""
        room = _surest(table, self.dice) - self.target if self.target > 0 else 0
        return replace(self, narrow=max(0, min(table.rules.action.tasks.risk.narrow_miss, room)))

    def throw(self, table: Table) -> Result:
        name = (
            table.name("task.name", "tasks", difficulty=self.difficulty, skill=self.using)
            if self.difficulty
            else Name(self.title, "task.classic", "tasks")
        )
        roll = table.throw(name, self.target, self.dms, dice=self.dice, under=self.under)
        return "won" if roll else "cost" if roll.margin >= -self.narrow else "lost"

    def succeeds(self, table: Table) -> bool:
        return self.throw(table) != "lost"

    def odds(self, table: Table) -> str:
        who = "of_several" if self.who.id not in table.now.party or table.now.party[1:] else "alone"
        using = f"{self.difficulty} {self.using}" if self.difficulty else self.title
        words = table.say(f"task.odds.{who}", chance=percent(self.chance), who=self.who, using=using)
        if self.chance_with_cost > self.chance:
            return table.say("task.odds.with_cost", odds=words, chance=percent(self.chance_with_cost))
        return words


def is_trained(table: Table, who: Character, skill: str) -> bool:
    """Level 0 counts, and Jack of all Trades gives level 0 in everything."""
    return skill in who.skills or who.level(table.rules.action.tasks.any_skill) > 0


@cache
def _target_for(percent: int, dice: str) -> int:
    return next(it for it in count(1) if 100 * chance(it, dice, under=True) >= percent)


def _surest(table: Table, dice: str) -> int:
    return _highest_target(dice, *table.rules.action.tasks.difficulties.values())


@cache
def _highest_target(dice: str, *ladder: str) -> int:
    """The worst roll fails. More dice make it rarer, but a harder task must not be the surer."""
    target = highest(dice) - 1
    if dice in ladder and (step := ladder.index(dice)):
        most = chance(_highest_target(ladder[step - 1], *ladder), ladder[step - 1], under=True)
        while chance(target, dice, under=True) > most:
            target -= 1
    return target


def task(
    table: Table,
    who: Character,
    skill: str,
    difficulty: str,
    stat: Stat | None = None,
    dm: int = 0,
    *,
    tapers: bool = False,
) -> Attempt:
    """With no skill named, the characteristic alone. Some skills cannot be tried untrained.

    If it `tapers`, then once the odds are good each further point counts for half, so that little is sure.
    """
    rules, real_risk = table.rules.action.tasks, table.switch("action.real_risk")
    dice, level = rules.difficulties[difficulty], who.level(skill)
    trained = is_trained(table, who, skill)
    score = who.current(stat or table.rules.careers.skill_stats.get(skill, "Int"))
    target = score + level if level or not skill else (score + 1) // 2 + (real_risk and trained)
    target = 0 if skill in rules.trained_only.skills and not trained else target + dm
    if real_risk:
        good = _target_for(rules.risk.good_odds_percent, dice) if tapers else target
        target = min(target, max(good, (target + good + 1) // 2), _surest(table, dice))
    return Attempt(who=who, using=skill or stat or "", difficulty=difficulty, dice=dice, target=target)


def harder(table: Table, difficulty: str, steps: int) -> str:
    """Or with `steps` below 0, easier."""
    ladder = [*table.rules.action.tasks.difficulties]
    return ladder[max(0, min(len(ladder) - 1, ladder.index(difficulty) + steps))]


def on_their_feet(table: Table) -> list[Character]:
    """Those here who are neither in hospital nor in need of one."""
    fit = (who for who in present(table) if who.away_until <= table.now.day)
    return [who for who in fit if not (who.wounds and (it := table.find(Injury, who.id)) and it.serious)]


def task_by(
    table: Table, who: Character, by: str, difficulty: str, dm: int = 0, *, tapers: bool = False
) -> Attempt:
    """`by` is a skill or a bare characteristic. A way that needs no skill is harder (ruling A59)."""
    if by not in STATS:
        return task(table, who, by, difficulty, None, dm, tapers=tapers)
    steps = table.rules.action.tasks.risk.harder_with_no_skill * table.switch("action.real_risk")
    return task(table, who, "", harder(table, difficulty, steps), by, dm, tapers=tapers)


def best_task(table: Table, by: Sequence[str], difficulty: str = "average", dm: int = 0) -> Attempt:
    """Whoever here has the best chance, with whichever of these gives it."""
    here = on_their_feet(table) or present(table)
    return max(
        (task_by(table, who, it, difficulty, dm) for who in here for it in by), key=lambda it: it.chance
    )


def skill_throw(
    table: Table, kind: str, who: Character | None = None, dms: Iterable[DM] = (), target: int | None = None
) -> Attempt:
    """`kind` is admin, bribery, streetwise, forgery, casino or private_game. The best here tries it."""
    rule, dms = table.rules.action.tasks.throws[kind], tuple(dms)
    attempts = (
        Attempt(
            who=it,
            using=rule.skill,
            title=rule.title,
            target=target or rule.target,
            under=rule.under,
            dms=(_skill_dm(table, it, kind), *dms),
        )
        for it in ([who] if who else present(table))
    )
    return max(attempts, key=lambda it: it.chance)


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
