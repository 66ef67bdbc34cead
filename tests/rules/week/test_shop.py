import pytest

from offtime.engine.steps import Call
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.item import Item
from offtime.model.now import Week
from offtime.rules.core.kit import from_price_list, give
from tests.playing import Game, traveller


def owning(*wares, **options):
    game = Game(**options)
    with game.arranging() as table:
        who = table.get(Character, "c1")
        for ware in wares:
            give(who, from_price_list(table, ware) if isinstance(ware, str) else ware)
    return game


def curio():
    return Item(id="k", name="glass egg", kind="curio", value=1000)


def test_the_articles_fifty_metres_of_rope_is_one_purchase():
    game = Game(stops=[1]).run("shop.buy_box").answer("buy:rope")
    assert ([item.name for item in game.who.kit], game.cash, game.question) == (["rope"], 9980, None)


def test_box_3_sells_one_thing_to_each_traveller():
    game = (
        Game(traveller(), traveller("c2", "Mira Holt"), stops=[1]).run("shop.buy_box").answer("buy:shotgun")
    )
    assert "Mira" in game.question.prompt
    assert game.answer("buy:tent").question is None
    assert [(it.account, it.amount) for it in game.ledger] == [("c1", -150), ("c2", -200)]
    assert [item.name for item in game.who.kit] == ["shotgun"]


def test_a_related_group_is_a_bundle_and_no_more():
    game = Game().run("shop.buy", who_id="c1")
    with pytest.raises(Refused, match="the most is 4"):
        game.answer("buy:shotgun_load", quantity=5)
    assert game.answer("buy:shotgun_load", quantity=4).cash == 10_000 - 40


@pytest.mark.parametrize(
    ("uwp", "sold", "not_sold"),
    [
        ("A788850-4", "revolver", "automatic_pistol"),
        ("A788854-C", "automatic_pistol", "submachinegun"),
        ("A788855-C", "rifle", "revolver"),
        ("A788858-C", "dagger", "cutlass"),
        ("A788859-C", "cloth", "dagger"),
        ("A788850-F", "battle_dress", "high_passage"),
    ],
)
def test_the_shop_is_limited_by_tech_and_law(uwp, sold, not_sold):
    options = Game(uwp=uwp).run("shop.buy", who_id="c1").options
    assert f"buy:{sold}" in options
    assert f"buy:{not_sold}" not in options


def test_what_the_purse_cannot_meet_is_refused():
    with pytest.raises(Refused, match="costs Cr200, and Judson has Cr199"):
        Game(cash=199).run("shop.buy", who_id="c1").answer("buy:rifle")


@pytest.mark.parametrize(("ware", "price"), [("rifle", 100), ("ablat", 37), ("high_passage", 9000)])
def test_box_4_pays_half_rounded_down_and_nine_tenths_for_a_ticket(ware, price):
    game = owning(ware, "tent").run("shop.sell", who_id="c1").answer("sell:c1:i1")
    assert (game.cash, game.question) == (10_000 + price, None)
    assert [item.name for item in game.who.kit] == ["tent"]


def test_a_broken_thing_fetches_nothing():
    game = owning(Item(id="k", name="rifle", value=200, condition="broken"))
    assert game.run("shop.sell", who_id="c1").answer("sell:c1:k").cash == 10_000
    assert not game.who.kit


def test_a_curio_needs_9_and_then_the_offer_can_be_refused():
    assert owning(curio()).run("shop.sell_box").answer("sell:c1:k", dice=[4, 4]).who.kit
    for choice, cash, kit in (("yes", 11_200, 0), ("no", 10_000, 1)):
        game = owning(curio()).run("shop.sell_box").answer("sell:c1:k", dice=[4, 5, 4, 4]).answer(choice)
        assert (game.cash, len(game.who.kit)) == (cash, kit)


def test_only_a_player_is_told_that_a_curio_found_no_buyer():
    assert "No buyer" in owning(curio()).run("shop.sell_box").answer("sell:c1:k", dice=[1, 1]).journal
    game = owning(curio())
    game.progress.agenda.append(Call("shop.sell_box"))
    game.dice = [1, 1]
    assert "No buyer" not in game.auto_weeks(1).journal
    assert "unsold:k" in game.table.get(Week).declined


def test_the_market_has_no_limit_but_a_curio_is_tried_once():
    game = owning(curio()).run("shop.market_box")
    game.answer("buy:tent", quantity=3).answer("buy:rifle").answer("sell:c1:k", dice=[1, 1])
    assert "sell:c1:k" not in game.options
    game.answer("sell:c1:i1", quantity=2).answer("leave")
    assert game.cash == 10_000 - 600 - 200 + 200
    assert [(item.name, item.quantity) for item in game.who.kit] == [
        ("glass egg", 1),
        ("tent", 1),
        ("rifle", 1),
    ]


@pytest.mark.parametrize("box", ["shop.buy_box", "shop.sell_box", "shop.market_box"])
def test_a_shop_with_nothing_to_do_costs_no_click_unless_asked_for(box):
    assert owning("cloth").run(box).question is None
    assert owning("cloth", stops=[1]).run(box).question


def test_a_need_stops_the_player_once_on_each_world():
    game = owning("cloth", uwp="A778855-C").run("shop.buy_box")
    assert game.question.auto == "buy:filter_mask"
    assert game.answer("leave").run("shop.buy_box").question is None


def test_an_empty_world_has_no_shop():
    assert Game(uwp="X788000-0", stops=[1]).run("shop.market_box").question is None
