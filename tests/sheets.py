"""Reading sheets in tests."""

from offtime.engine.bulk import BulkTable
from offtime.model.settings import Settings
from offtime.rules.sheets.read import read_sheet

HEAD = "Army Major Ode Varrin 7A8695 Age 38 5 terms Cr12,000\n"
MARINE = """\
Marine Capt. Ana Voss    9A9877    Age 30
3 terms                  Cr20,000

Skills: Auto Pistol-2, Cutlass-1, Vacc-1, Vehicle-1, Basket Weaving-1

Benefits: Autopistol, High Psg (x2), lucky coin
"""


def reading(text, **settings):
    return read_sheet(BulkTable(0, Settings(**settings)), text)


def read(text):
    return reading(text).character()


def levels(who):
    return {skill: halves / 2 for skill, halves in who.skills.items()}


def kit(who):
    """By id on the price list or, failing that, by name."""
    held = {}
    for item in who.kit:
        held[item.what or item.name] = held.get(item.what or item.name, 0) + item.quantity
    return held


def careers(who):
    return [(it.career, it.rank, it.terms) for it in who.careers]


def summary(who):
    plain = ("name", "title", "pronoun", "upp", "age", "cash", "tas", "ship", "ship_years_paid", "homeworld")
    return {
        **{it: getattr(who, it) for it in (*plain, "wounds", "alive", "notes")},
        "skills": levels(who),
        "kit": kit(who),
        "careers": careers(who),
        "pension": sum(it.pension for it in who.careers),
    }


def has(who, **expected):
    assert {key: value for key, value in summary(who).items() if key in expected} == expected
    return True
