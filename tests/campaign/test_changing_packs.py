"""Adding, replacing, removing and putting back the packs of a campaign in play."""

from dataclasses import replace

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.house_rules import MOST_FORMER_PACKS, with_former_pack, with_packs, without_pack
from offtime.campaign.upgrades.lots import lots_with_terms
from offtime.model.errors import Refused
from offtime.model.settings import FormerPack, Settings
from offtime.model.ship import Ship
from offtime.rules.ship.hold import goods_in
from tests.campaigns import exported, offtime
from tests.packs import PACKS
from tests.playing import new_campaign
from tests.released import released

TENT = "gear.counters.survival.wares.tent.cr = {}"
ROW_77 = "events.chart.rows.77 = { title = 'x', scenes = ['x'] }"


def settings_of(file):
    with Campaign.open(file) as campaign:
        return campaign.settings


def test_a_removal_and_a_replacement_can_be_taken_back(path, tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    for price, pack in enumerate((first, second)):
        pack.write_text(TENT.format(price), encoding="utf-8")
    offtime("rules", "add", path, first, second)
    both = [*settings_of(path).packs.items()]
    assert "first.toml was removed" in offtime("rules", "remove", path, "first.toml").output
    assert "first.toml has an earlier copy" in offtime("rules", "list", "--campaign", path).output
    assert "These can be put back: first.toml." in offtime("rules", "restore", path, "frist").output
    offtime("rules", "restore", path, "first.toml")
    assert ([*settings_of(path).packs.items()], settings_of(path).former_packs) == (both, {})

    first.write_text(TENT.format(9), encoding="utf-8")
    assert "first.toml was replaced" in offtime("rules", "add", path, first).output
    offtime("rules", "restore", path, "first.toml")
    assert [*settings_of(path).packs.items()] == both
    assert settings_of(path).former_packs["first.toml"].text == TENT.format(9)


def test_only_so_many_former_packs_are_kept():
    former = {str(n): FormerPack(text="") for n in range(MOST_FORMER_PACKS)}
    kept = without_pack(Settings(packs={"p": ""}, former_packs=former), "p").former_packs
    assert [*kept] == [*former, "p"][1:]


@pytest.mark.thorough
def test_a_pack_that_another_relies_on_stays():
    settings = Settings(packs={"arms": PACKS["arms"], "more": "week.wants.weapons = ['zapper']"})
    with pytest.raises(Refused, match=r"relies on that one.*\nmore: week.wants.weapons: there is no ware"):
        without_pack(settings, "arms")


def test_a_pack_that_passed_an_older_check_bars_nothing(path, tmp_path):
    old = Settings(packs={"a": ROW_77, "b": "action.wildlife.kg_per_credit = 0"})
    assert [*with_packs(old, [("c", TENT.format(1).encode())]).packs] == ["a", "b", "c"]
    assert with_former_pack(without_pack(old, "a"), "a") == old
    with Campaign.open(path) as campaign:
        campaign.configure(old)
    (json := tmp_path / "c.json").write_text(exported(path), encoding="utf-8")
    assert offtime("import", json, tmp_path / "copy.offtime").exit_code == 0


def test_a_removed_pack_stays_out_of_an_export(path):
    with Campaign.open(path) as campaign:
        campaign.configure(without_pack(Settings(packs={"p": "# Not for sharing"}), "p"))
    assert "Not for sharing" not in exported(path)


def test_each_of_two_unreadable_packs_can_be_removed(campaign):
    campaign.configure(Settings(packs={"a": "week.upkeep = 3", "b": "not TOML"}))
    for name in "ab":
        campaign.change_packs(lambda settings, name=name: without_pack(settings, name))
    assert campaign.settings.packs == {}


def test_the_open_question_shows_the_new_price_and_redo_is_kept(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "c.offtime")) as campaign:
        campaign.aside(None, "shop.anyway")
        turn = campaign.turn
        campaign.answer(None, "leave")
        campaign.undo()
        campaign.change_packs(lambda settings: replace(settings, packs={"p": TENT.format(7)}))
        (tent,) = (it for it in campaign.question.options if it.id == "buy:tent")
        assert (tent.hint.split()[0], campaign.turn) == ("Cr7", turn)
        assert campaign.history.after(turn)


def test_a_lot_from_format_1_outlasts_its_goods(tmp_path):
    file = released("mid-step.offtime", tmp_path)
    with Campaign.open(file) as campaign:
        while not (lots := [it for it in campaign.look().get(Ship).cargo if it.kind == "goods"]):
            campaign.undo()
        was = goods_in(campaign.look(), lots[0])
        campaign.change_packs(lambda settings: replace(settings, packs={"p": PACKS["goods"]}))
        now = goods_in(campaign.look(), lots[0])
        assert (now.name, now.cr, now.sell, now.item_tons) == (was.name, was.cr, was.sell, was.item_tons)
        campaign.auto_weeks(2)


def test_a_packs_lot_from_format_1_is_worth_what_it_cost():
    lot = {"kind": "goods", "goods": "salt", "tons": 8, "quantity": 4, "value": 1000}
    assert lots_with_terms({"cargo": [{**lot}]}) == {"cargo": [{**lot, "cr": 250, "by_item": True}]}
