"""The schema of `data/action/`: tasks, the law, healing, combat and animals."""

from typing import Annotated

from pydantic import Field, PositiveInt

from offtime.rulebook.references import (
    FILLED,
    Difficulty,
    Divisor,
    Skill,
    StarportClass,
    WeaponId,
    having,
    one_of,
    worded,
)
from offtime.rulebook.schema import Notation, Schema, Sourced
from offtime.rulebook.schemas.action_animals import Animals, Wildlife
from offtime.rulebook.schemas.action_combat import Combat, Weapons

_DIFFICULTIES = ("easy", "average", "difficult", "formidable", "staggering", "impossible")
_THROWS = ("admin", "bribery", "streetwise", "forgery", "casino", "private_game")
_CHARGES = (
    "invented",
    "papers",
    "brawling",
    "drugs",
    "weapon",
    "contraband",
    "bribery",
    "resisting",
    "killing",
)
ThrowId = Annotated[str, one_of("throw", lambda _: _THROWS)]
DrugId = Annotated[str, one_of("drug", lambda book: book.action.healing.drugs.doses)]


class TrainedOnly(Sourced):
    skills: list[Skill]


class SkillThrow(Sourced):
    title: str
    skill: Skill
    target: int
    under: bool = False
    per_level: int = 1
    unskilled: int = 0
    two_fails: bool = False


class Bribes(Sourced):
    friendly_from: int
    friendly: int
    reported_on: int


class Gambling(Sourced):
    stakes: Annotated[dict[ThrowId, tuple[int, int]], having("casino", "private_game")]
    suspect_from: int
    thrown_out: int


class Oracle(Sourced):
    dice: Notation
    strongly: int
    likelihoods: Annotated[dict[Annotated[str, worded("task.likelihood.{}")], int], having("even")]


class Risk(Sourced):
    """For the switch `real_risk`."""

    usual: Difficulty
    narrow_miss: int
    harmless: list[Skill]
    most_edge: int
    full_trail_dm: int
    progress_a_dm: PositiveInt
    full_worth_to: int
    good_odds_percent: Annotated[int, Field(ge=1, le=100)]
    harder_with_no_skill: int
    harder_from_fee: int
    harder_from_power: int
    harder_at_a_finale: int
    tasks_remembered: PositiveInt
    same_skill_dm: int


class Tasks(Sourced):
    any_skill: Skill
    difficulties: Annotated[dict[str, Notation], having(*_DIFFICULTIES)]
    trained_only: TrainedOnly
    throws: Annotated[dict[ThrowId, SkillThrow], having(*_THROWS)]
    bribes: Bribes
    gambling: Gambling
    oracle: Oracle
    risk: Risk


class Care(Sourced):
    stay: Notation
    clinic_fee: int
    hospital_day: int
    clinic_population: int
    hospital_population: int
    hospital_tech: int
    port_hospitals: list[StarportClass]
    aid_difficulty: Difficulty
    aid_points: Notation


class Drug(Schema):
    name: str
    tl: int
    find: int
    cr: int
    ageless_days: int = 0
    stay_divided_by: Divisor = 1
    """A drug that shortens a stay in hospital also mends a minor wound."""
    days: int = 0
    """For which the taker is out of play."""
    onset: int = 0
    lasts: int = 0
    actions: int = 1
    boost: int = 0
    wounds: int = 0
    """Dice, when it wears off."""
    ends: DrugId = ""


class Drugs(Sourced):
    doses: dict[Annotated[str, worded("healing.effect.{}", "healing.taken.{}")], Drug]


class BlackMarket(Sourced):
    price_percent: int
    bribe: int
    fixer: int
    sellers: Annotated[dict[str, str], having("streetwise", "bribery", "fixer")]
    most_doses: int


class Healing(Sourced):
    rest_days: int
    medic_skills: Annotated[list[Skill], FILLED]
    doctor: int
    care: Care
    drugs: Drugs
    black_market: BlackMarket


class Charge(Schema):
    fine: int
    dm: int = 0
    jail: Notation | None = None
    recorded: bool = False


class Law(Sourced):
    record_years: int
    officer: str
    patrol: int
    sidearms: Annotated[list[WeaponId], FILLED]
    invents_a_charge: int
    searches: int
    helpful: int
    gossips: int
    worst_record_dm: int
    repeat_percent: int
    cheek_percent: int
    bribe_percent: int
    charges: Annotated[dict[Annotated[str, worded("law.offence.{}")], Charge], having(*_CHARGES)]
    feelings: Annotated[dict[Annotated[str, worded("law.memory.{}")], int], having("resisted")]


class Action(Schema):
    tasks: Tasks
    healing: Healing
    law: Law
    combat: Combat
    weapons: Weapons
    animals: Animals
    wildlife: Wildlife
