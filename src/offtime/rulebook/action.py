"""The schema of `data/action/`: tasks, the law, healing, combat and animals."""

from offtime.rulebook.action_animals import Animals, Wildlife
from offtime.rulebook.action_combat import Combat, Weapons
from offtime.rulebook.schema import Notation, Schema, Sourced


class TrainedOnly(Sourced):
    skills: list[str]


class SkillThrow(Sourced):
    title: str
    skill: str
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
    stakes: dict[str, tuple[int, int]]
    suspect_from: int
    thrown_out: int


class Oracle(Sourced):
    dice: Notation
    strongly: int
    likelihoods: dict[str, int]


class Tasks(Sourced):
    any_skill: str
    difficulties: dict[str, Notation]
    trained_only: TrainedOnly
    throws: dict[str, SkillThrow]
    bribes: Bribes
    gambling: Gambling
    oracle: Oracle


class Care(Sourced):
    stay: Notation
    clinic_fee: int
    hospital_day: int
    clinic_population: int
    hospital_population: int
    hospital_tech: int
    port_hospitals: list[str]
    aid_difficulty: str
    aid_points: Notation


class Drug(Schema):
    name: str
    tl: int
    find: int
    cr: int
    ageless_days: int = 0
    stay_divided_by: int = 1
    """A drug that shortens a stay in hospital also mends a minor wound."""
    days: int = 0
    """For which the taker is out of play."""
    onset: int = 0
    lasts: int = 0
    actions: int = 1
    boost: int = 0
    wounds: int = 0
    """Dice, when it wears off."""
    ends: str = ""


class Drugs(Sourced):
    doses: dict[str, Drug]


class BlackMarket(Sourced):
    price_percent: int
    bribe: int
    fixer: int
    sellers: dict[str, str]
    most_doses: int


class Healing(Sourced):
    rest_days: int
    medic_skills: list[str]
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
    sidearms: list[str]
    invents_a_charge: int
    searches: int
    helpful: int
    gossips: int
    worst_record_dm: int
    repeat_percent: int
    cheek_percent: int
    bribe_percent: int
    charges: dict[str, Charge]
    feelings: dict[str, int]


class Action(Schema):
    tasks: Tasks
    healing: Healing
    law: Law
    combat: Combat
    weapons: Weapons
    animals: Animals
    wildlife: Wildlife
