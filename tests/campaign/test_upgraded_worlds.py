"""Worlds as 0.1.0 saved them from other tools' files."""

import json
import zlib

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.upgrades.worlds import world_decoded
from offtime.model.world import World
from tests.campaigns import tamper
from tests.released import entities, released


@pytest.mark.parametrize(
    ("saved", "changed"),
    [
        ({"bases": "Y"}, {}),
        ({"bases": "Y", "pbg": "102"}, {"bases": "D"}),
        ({"bases": "Z"}, {"bases": "KM"}),
        ({"bases": "2"}, {"bases": "NS"}),
        ({"bases": "F", "allegiance": "So"}, {"bases": "K"}),
        ({"bases": "G", "allegiance": "Va"}, {"bases": "K"}),
        ({"bases": "G", "allegiance": "Na"}, {}),
        ({"bases": "P", "allegiance": "Dr"}, {"bases": "K"}),
        ({"bases": "NS", "pbg": "700", "remarks": "Ri"}, {}),
        ({"bases": "NONE"}, {"bases": ""}),
        ({"bases": "SG"}, {"bases": "S", "pbg": "??1"}),
        ({"remarks": "NSG Ri"}, {"bases": "NS", "remarks": "Ri", "pbg": "??1"}),
        ({"remarks": "Poor. G", "pbg": "500"}, {"remarks": "Poor.", "pbg": "501"}),
        ({"remarks": "Site G"}, {}),
    ],
)
def test_only_what_is_unambiguous_is_mended(saved, changed):
    world = {"id": "0101", "name": "Pell", "uwp": "C552366-7", **saved}
    assert World(**world_decoded(dict(world))) == World(**world | changed)


def test_a_saved_campaigns_worlds_get_their_bases(tmp_path):
    path = released("staged.offtime", tmp_path)
    hex, saved = next(iter(entities(path, "world").items()))
    data = zlib.compress(json.dumps(saved | {"bases": "Z"}).encode()).hex()
    tamper(path, f"UPDATE versions SET json = x'{data}' WHERE key = 'world:{hex}'")
    with Campaign.open(path) as campaign:
        world = campaign.look().get(World, hex)
    assert (world.bases, world.naval_base) == ("KM", True)
