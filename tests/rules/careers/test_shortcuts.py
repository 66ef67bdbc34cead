"""Whatever is skipped or remembered for speed changes no life."""

import json

import pytest

from offtime.engine.bulk import BulkTable
from offtime.engine.table import Table
from offtime.model.settings import Settings
from offtime.rulebook.schemas.careers import stations
from offtime.rules.careers import generate
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.json_shape import character_json, character_line

HOUSE_RULES = """
[careers.soldiers.charts]
command.open_to = "command or Commando School or Leader-1+"
nco.open_to = "not officer and not Garrison"
nco.dms = { "Int 8+" = 1, combat = 1 }
army_life.optional_dms = { "E5+" = 1, "Raid" = 2 }
marine_life.optional_dms = { "Rifle-2+" = 1, graduate = 2 }
"""


class LongWayRound(BulkTable):
    """The same dice, but every question is put, and every throw is read by the general rule."""

    in_bulk = False
    choose, roll, roll_on, look_up = Table.choose, Table.roll, Table.roll_on, Table.look_up


def crowd(settings, *careers):
    return [roll_character(seed, settings, careers) for seed in range(80)]


@pytest.mark.parametrize("switches", [(), ("classic_skills", "rolled_duties", "roll_under")])
def test_bulk_work_gives_the_lives_that_asking_every_question_gives(switches, monkeypatch):
    settings = Settings(switches={f"careers.{name}": True for name in switches})
    quick = crowd(settings)
    monkeypatch.setattr(generate, "CareerTable", LongWayRound)
    assert crowd(settings) == quick


@pytest.mark.parametrize("career", ["army", "marines", "navy", "scouts"])
def test_a_station_remembers_nothing_that_differs_between_its_holders(career, monkeypatch):
    remembered = crowd(Settings(packs={"remembered": HOUSE_RULES}), career)
    monkeypatch.setattr(stations, "is_settled_by", lambda condition, words: False)
    assert crowd(Settings(packs={"asked afresh": HOUSE_RULES}), career) == remembered


def test_a_line_written_in_bulk_is_the_json_that_is_saved():
    for who in crowd(Settings()):
        assert json.loads(character_line(who)) == character_json(who)
