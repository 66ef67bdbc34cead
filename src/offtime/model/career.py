"""A character's service record."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from offtime.model.records import DM

OFFICER = 10
"""Grades are one ladder: 0 for no rank, 1 to 9 for E1 to E9, then 10 for O0, 11 for O1 and so on."""
Verdict = Literal[
    "", "acquitted", "dismissed", "reprimanded", "reduced", "jailed", "dishonoured", "condemned"
]
Ending = Literal["", "left", "refused", "retired", "injured", "killed", "aged", "dishonoured", "condemned"]
_AMOUNTS = {1: "half a {}", 2: "a {}", 3: "a {} and a half", 4: "two {}s", 6: "three {}s", 8: "four {}s"}


@cache
def grade_of(code: str) -> int:
    return int(code[1:]) + (OFFICER if code[0] == "O" else 0)


def skill_levels(halves: int) -> int | float:
    return halves / 2 if halves % 2 else halves // 2


def levels_in_words(halves: int) -> str:
    """`½ level`, `1 level` or `1½ levels`."""
    return f"{_with_half(halves)} level{'s' * (halves > 2 or not halves)}"


def _with_half(halves: int) -> str:
    return "½" if halves == 1 else f"{halves // 2}{'½' * (halves % 2)}"


@dataclass(slots=True)
class SkillThrow:
    """One throw on the Skill Levels Gained table."""

    dice: list[int]
    dms: list[DM]
    halves: int

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(dm.value for dm in self.dms)

    @property
    def levels(self) -> str:
        return levels_in_words(self.halves)


@dataclass(slots=True)
class Gain:
    """Half levels placed in a T4 skill, or in a characteristic if `skill` is such as `+1 Str`.

    With none, the skill is known at level 0. Fewer than none are a loss.
    """

    skill: str
    halves: int
    rolled: str = ""
    """The name on the table, where that differs (ruling B35)."""

    @property
    def name(self) -> str:
        """Another form of the same name, as Admin is of Administration, is not worth showing."""
        older = f" ({self.rolled})" if self.rolled[:3] not in ("", self.skill[:3]) else ""
        amount = f" {'+' if self.halves > 0 else '−'}{_with_half(abs(self.halves))}" if self.halves else "-0"
        return f"{self.skill.removeprefix('+1 ')}{amount}{older}"


@dataclass(slots=True)
class Learning:
    """Gains as the journal tells them: `a level each of Rifle and Recon, and half a point of Str`."""

    gains: list[Gain]

    @property
    def name(self) -> str:
        totals: Counter[str] = Counter()
        for gain in self.gains:
            totals[gain.skill] += gain.halves
        by_amount: dict[str, list[str]] = {}
        for skill, halves in totals.most_common():
            unit = "point" if skill.startswith("+1 ") else "level"
            amount = _AMOUNTS.get(halves, f"{_with_half(halves)} {{}}s").format(unit)
            by_amount.setdefault(amount, []).append(skill.removeprefix("+1 "))
        parts = [f"{amount}{' each' * (len(of) > 1)} of {_listed(of)}" for amount, of in by_amount.items()]
        return _listed(parts, ", and " if any(" and " in part for part in parts) else " and ")


def _listed(names: list[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(names[:-1]), names[-1]]))


@dataclass(slots=True)
class Aged:
    """The throws for ageing at one age."""

    age: int
    losses: list[Gain]
    crisis: bool = False


@dataclass(slots=True)
class Rival:
    """Somebody who was given a post that the character had all but won."""

    name: str
    pronoun: Literal["she", "he", "they"]


@dataclass(slots=True)
class Year:
    term: int
    assignment: str
    age: int = 0
    grade: int = 0
    """At the year's end."""
    post: Literal["", "command", "staff"] = ""
    duty: str = ""
    """The special duty or school, if there was one."""
    skill_throw: SkillThrow | None = None
    gains: list[Gain] = field(default_factory=list)
    award: Gain | None = None
    """What came with the post and not from a throw: an attache's Soc."""
    promoted: str = ""
    """The new title, if a grade was gained."""
    commissioned: bool = False
    passed_over: str = ""
    """The title of a senior post that was narrowly missed."""
    failed_exam: str = ""
    """The title that a merchant sat for."""
    rival: Rival | None = None
    """Who was given that post instead. A career has one at most."""
    medal: str = ""
    combat: bool = False
    """It earned a combat ribbon; in command, a command ribbon too."""
    wounded: bool = False
    purple_heart: bool = False
    injured: bool = False
    """The survival throw was failed."""
    failed_course: bool = False
    verdict: Verdict = ""
    bonus: int = 0
    aged: tuple[Aged, ...] = ()
    """What fell due once the year was over."""

    @property
    def title(self) -> str:
        return self.assignment if self.duty in ("", self.assignment) else f"{self.assignment} ({self.duty})"


@dataclass(slots=True)
class MusterRoll:
    table: Literal["cash", "benefit"]
    result: str = ""
    gain: Gain | None = None
    """If it raised a characteristic, or was taken as a skill."""


@dataclass(slots=True)
class Course:
    """A school attended before a career."""

    school: str
    outcome: Literal["failed", "graduated", "honours"]
    age: int = 0
    """On entering."""
    gains: list[Gain] = field(default_factory=list)


@dataclass(slots=True)
class Move:
    """Where a character served from an age onwards."""

    age: int
    force: str
    branch: str


@dataclass(kw_only=True, slots=True)
class Service:
    """One career."""

    career: str
    terms: int = 0
    """Completed terms."""
    rank: str = ""
    """The title. A field scout has none."""
    pension: int = 0
    """Credits a year."""
    grade: int = 0
    force: str = ""
    """Which navy or merchant line."""
    branch: str = ""
    """The arm, branch, office or department."""
    moves: list[Move] = field(default_factory=list)
    """The first posting, and each change of force or branch."""
    drafted: bool = False
    refused_by: str = ""
    """The force that was the character's first choice, if it turned them down."""
    ended: Ending = ""
    bounty: int = 0
    years: list[Year] = field(default_factory=list)
    muster: list[MusterRoll] = field(default_factory=list)

    @property
    def officer(self) -> bool:
        return self.grade >= OFFICER

    @property
    def rival(self) -> Rival | None:
        return next((year.rival for year in self.years if year.rival), None)

    def code(self, grade: int) -> str:
        """A grade as this career writes it: `E4`, `O2` or `IS-12`."""
        if not grade:
            return ""
        if self.career == "scouts":
            return f"IS-{grade - (grade > OFFICER)}"
        return f"O{grade - OFFICER}" if grade >= OFFICER else f"E{grade}"
