"""The parts of an upgrade, on small made-up data."""

import tomllib

from offtime.campaign.upgrades.packs import upgraded_packs
from offtime.campaign.upgrades.upgrade import Upgrade

TENT = "gear.counters.survival.wares.tent"


def upgraded(*packs, moved=None):
    texts = upgraded_packs(dict(enumerate(packs)), 1, Upgrade(moved=moved or {}))
    return [tomllib.loads(text) for text in texts.values()]


def test_restating_the_rulebook_is_kept_where_it_undoes_an_earlier_pack():
    cheap, usual = f"{TENT}.cr = 5", f"{TENT}.cr = 200"
    assert upgraded(usual) == [{}]
    assert upgraded(cheap, usual) == [tomllib.loads(cheap), tomllib.loads(usual)]


def test_a_table_that_replaces_another_is_kept_whole():
    pack = f'{TENT} = {{ replace = true, name = "tent", cr = 200 }}'
    assert upgraded(pack) == [tomllib.loads(pack)]


def test_a_moved_key_is_followed():
    assert upgraded("a.x.rash = true\nb.x.rash = 1", moved={"a.*.rash": "c.*.reckless"}) == [
        {"c": {"x": {"reckless": True}}, "b": {"x": {"rash": 1}}}
    ]


def test_a_pack_that_never_loaded_is_left_for_the_player_to_see():
    assert upgraded_packs({"bad": "= 3"}, 1, Upgrade()) == {"bad": "= 3"}
