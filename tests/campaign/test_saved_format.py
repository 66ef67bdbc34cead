"""The guard on the save format: an addition passes, and anything else needs an upgrade."""

from dataclasses import make_dataclass
from typing import Literal

import pytest

from offtime.campaign import file
from offtime.campaign.upgrades.chain import FORMAT_VERSION, tables_of
from offtime.engine.entities import from_json
from offtime.model.character import Character
from offtime.model.errors import Unreadable
from tools.saved_format import facts, pinned, shape_facts

NAME, MOOD = ("name", str), ("mood", Literal["calm", "sore"], "calm")


def test_whatever_a_campaign_may_hold_can_still_be_read():
    assert pinned() - facts() == set(), "add these to the upgrade, then run: python -m tools.saved_format"


@pytest.mark.parametrize(
    ("fields", "passes"),
    [
        ([NAME, MOOD, ("age", int, 0)], True),
        ([NAME, ("mood", Literal["calm", "sore", "glad"], "calm")], True),
        ([NAME, ("age", int), MOOD], False),
        ([("title", str), MOOD], False),
        ([("name", int), MOOD], False),
        ([NAME], False),
        ([NAME, ("mood", Literal["calm", "sore"], "sore")], False),
        ([NAME, ("mood", Literal["calm", "glad"], "calm")], False),
    ],
)
def test_only_an_addition_passes(fields, passes):
    before, after = ({*shape_facts("thing", make_dataclass("Thing", it))} for it in ([NAME, MOOD], fields))
    assert (before <= after) == passes


def test_an_upgraded_file_has_the_tables_of_a_new_one(campaign):
    upgraded = file.in_memory()
    upgraded.executescript(tables_of(FORMAT_VERSION))
    assert file._definitions(upgraded) == file._definitions(campaign.db)


@pytest.mark.parametrize("more", ['"rank": 1', '"kit": [{"id": "i1", "name": "key", "colour": "red"}]'])
def test_an_unknown_field_is_refused_however_deep(more):
    with pytest.raises(Unreadable):
        from_json(Character, f'{{"id": "c1", "name": "Ana", "scores": {{}}, {more}}}')
