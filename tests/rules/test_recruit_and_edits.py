import pytest

from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.item import Item
from tests.playing import FIRST_DAY, Game, traveller


def test_an_edit_is_marked_with_what_changed_and_the_ledger_still_sums():
    game = Game(traveller(skills={"Rifle": 1})).run("edit.character")
    game.answer("apply", upp="877777", purse="12,000")
    assert (game.who.upp, game.who.skills, game.cash) == ("877777", {"Rifle": 1}, 12_000)
    assert [line.amount for line in game.ledger] == [2000]
    (entry,) = game.entries
    assert entry.kind == "override"
    assert "UPP 777777" in entry.text
    assert "Rifle" not in entry.text


def test_saving_an_unchanged_sheet_writes_nothing():
    assert not Game().run("edit.character").answer("apply").records


def test_an_item_can_be_edited():
    game = Game(traveller(kit=[Item(id="k", name="rifle", condition="ruined")])).run("edit.item", id="k")
    assert game.answer("apply", condition="working").who.kit[0].condition == "working"
    assert game.entries[0].kind == "override"


def test_a_move_by_decree_takes_effect_as_the_next_week_starts():
    game = Game().run("edit.place")
    with pytest.raises(Refused, match="no world in hex 0101"):
        game.answer("apply", hex="0101")
    assert game.answer("apply", hex="2111").run("edit.move").table.now.hex == "2111"


def test_a_scene_can_change_money_items_wounds_and_days():
    game = Game().run("scene.money").answer("apply", way="lose", amount="0.001 MCr", memo="a bribe")
    game.run("scene.gain_item").answer("apply", name="binoculars", quantity=3)
    game.run("scene.lose_item").answer("apply")
    game.run("scene.days").answer("apply", days=3)
    game.run("scene.wound").answer("apply", dice=[4])
    assert (game.cash, game.who.kit[0].quantity, game.table.now.day) == (9000, 2, FIRST_DAY + 3)
    assert game.who.wounds


def test_companions_can_pool_money_and_kit():
    game = Game(traveller(kit=[Item(id="k", name="tent")]), traveller("c2", "Mira Holt"))
    game.run("party.pay").answer("apply", amount=400).run("party.hand_over").answer("apply")
    assert game.table.now.balances == {"c1": 9600, "c2": 10_400}
    assert [it.name for it in game.table.get(Character, "c2").kit] == ["tent"]


def test_when_the_last_traveller_retires_another_is_asked_for():
    game = Game().run("party.retire").answer("apply")
    assert game.options == ["career", "pasted", "typed"]
