import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offtime.engine.turn import autoplay
from offtime.model.errors import Refused
from offtime.model.market import Ashore, Bargain, Market
from offtime.model.story import Story, Tip
from offtime.model.world import World
from offtime.rules.core.worlds import trade_codes
from offtime.rules.ship.loads import fillings
from offtime.rules.ship.market import traffic_throws
from offtime.rules.ship.prices import purchase_price
from tests.playing import SHARED, Game, traveller
from tests.sailing import BOOK, aboard, at_box_16, booked, funds, goods, refit, rolls, ship_of, until

REFERENCE = SHARED / "rules" / "worlds-trade-ships.md"


def world(uwp, id="1909", **details):
    return World(id=id, name="Yonder", uwp=uwp, **details)


def dms(origin, to):
    throws = traffic_throws(Game().table, origin, to)
    return {kind: sum(dms.values()) for kind, (_, dms) in throws.items()}


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference is not part of the project")
def test_the_trade_goods_match_the_reference():
    rows = re.findall(
        r"^\| ([1-6]{2}) \| [^|]+ \| ([\d,]+) \| (.+) \| (.+) \| (\S+) \|$",
        REFERENCE.read_text("utf-8"),
        re.M,
    )
    assert len(rows) == 36
    for d66, price, buy, sell, quantity in rows:
        ours = Game().table.rules.ship.trade.goods[int(d66)]
        written = [" ".join(f"{code}{dm:+}" for code, dm in it.items()) for it in (ours.buy, ours.sell)]
        assert (f"{ours.cr:,}", *written, ours.quantity) == (price, buy, sell, quantity)


def test_the_published_freight_example():
    game = aboard(uwp="A788655-C", entities=[world("C566343-9")])
    with game.arranging() as table:
        table.add(Market(hex="1910", week=1, done=["bargain"]))
    game.run("ship.port", dice=[4, 1, 2, 3, 4, 5, 1, 6, 6, 6, 1])
    # Five major lots, then 1 + 3 - 4 + 3 minor ones, and no incidental.
    assert game.table.get(Market).traffic["1909"].lots == [50, 40, 30, 30, 30, 30, 20, 10]


def test_every_destination_dm_applies_at_once():
    origin = world("A788855-C")
    amber = dms(origin, world("A788955-9", zone="A"))
    assert (amber["minor"], amber["high"], "major" in amber) == (1 + 3, 3 - 6 + 3, False)
    assert dms(origin, world("X788455-C", zone="R")) == {"high": -3 - 12}


def test_digits_past_h_are_read_and_unknown_ones_give_no_dm():
    assert dms(world("A788F55-K"), world("A788655-H"))["major"] == 19 - 17
    assert set(dms(world("A788855-C"), world("???????-?")).values()) == {0}
    assert dms(world("A788055-C"), world("A788955-1")) == {}


def test_an_unknown_world_can_be_traded_with():
    game = refit(aboard(entities=[world("???????-?")]), cargo=[goods(origin="1910")]).run("ship.port")
    assert "unsurveyed" in game.question.options[0].facts["Risks"]
    game.answer("1909").answer(policy=autoplay)
    assert game.table.world.surveyed
    assert game.run("ship.accounts", policy=autoplay).question is None


@pytest.mark.parametrize(
    ("start", "near"), [("1910", "1809 1810 1909 1911 2009 2010"), ("2010", "1910 1911 2009 2011 2110 2111")]
)
def test_each_world_in_range_is_listed_once_from_odd_and_even_columns(start, near):
    worlds = [world("B566643-8", f"{x}{y:02}") for x in range(17, 23) for y in range(8, 13)]
    game = aboard(entities=worlds)
    with game.arranging() as table:
        table.now.hex = start
    assert at_box_16(game).options == [*near.split(), "stay"]


def test_looking_twice_in_a_week_rolls_once():
    game = aboard().run("trade.look").answer("leave")
    bargain = game.table.get(Market).bargain
    first = game.run("ship.port").question
    assert game.answer("1909").answer("back").question == first
    assert game.table.get(Market).bargain == bargain


@pytest.mark.parametrize(
    ("population", "d66", "id"),
    [
        ("9", [1, 3], "aluminium"),
        ("9", [6, 6], "vacc_suits"),
        ("5", [2, 3], "liquor"),
        ("5", [1, 1], "textiles"),
        ("6", [2, 3], "aluminium"),
    ],
)
def test_population_shifts_the_tens_die(population, d66, id):
    assert Game(uwp=f"A788{population}55-C").run("trade.look", dice=d66).table.get(Market).bargain.goods == id


def test_the_purchase_dms_of_every_trade_code_apply():
    game = Game(uwp="A666655-C")
    assert set(trade_codes(game.table, game.table.world)) == {"Ag", "Ni", "Ri"}
    # Textiles: 12, less 7 for Ag and 3 for Ni.
    game.run("trade.look", dice=[1, 1, 2, 2, 2, 6, 6])
    assert game.table.get(Market).bargain == Bargain(goods="textiles", quantity=30, percent=40, whole=30)
    assert trade_codes(game.table, world("A788899-C")) == ["Ri"]


def test_the_price_follows_the_quantity_and_part_of_a_lot_costs_more():
    bargain = Bargain(goods="liquor", quantity=20, percent=80, whole=20)
    assert [purchase_price(Game().table, bargain, n) for n in (20, 10, 1)] == [160_000, 80_800, 8080]


def test_goods_sold_by_the_item_take_up_their_tonnage():
    game = at_box_16(aboard(), bargain=("all_terrain_vehicles", 6, 50))
    game.run("trade.look").answer("take", quantity=6)
    assert (ship_of(game).free_tons, booked(game, "cargo")) == (22, [-90_000])


def selling(*party, **options):
    return refit(aboard(*party, switches=BOOK, **options), cargo=[goods()])


def test_a_sale_adds_codes_skill_and_broker_and_is_reckoned_on_the_base_price():
    game = selling(traveller(skills={"Administration": 2, "Streetwise": 4}), uwp="A666655-C")
    game.run("ship.accounts", dice=[3, 4])
    assert game.options == ["broker3", "broker2", "broker1", "broker0", "keep"]
    game.answer("broker3", dice=[4, 4]).answer("yes")
    assert sorted(dm.value for dm in rolls(game, "Actual value")[0].dms) == [-3, 1, 2, 3]
    assert (booked(game, "cargo"), booked(game, "broker"), ship_of(game).cargo) == ([150_000], [-22_500], [])


@pytest.mark.parametrize(
    ("port", "dice", "best"),
    [
        ("A", [6, 6], 0),
        ("A", [5, 6], 4),
        ("B", [5, 6], 3),
        ("C", [5, 6], 2),
        ("E", [5, 6], 1),
        ("A", [1, 1], 1),
    ],
)
def test_chart_b_fails_only_on_a_natural_12(port, dice, best):
    game = selling(traveller(skills={"Bribery": 4}), uwp=f"{port}788855-C").run("ship.accounts", dice=dice)
    assert game.options[0] == f"broker{best}"


def test_a_refused_price_stands_for_the_week_and_the_broker_is_paid_once():
    game = selling().run("ship.accounts", dice=[1, 1]).answer("broker1", dice=[1, 1])
    bid = game.question.prompt
    assert game.answer("no").run("trade.sell_cargo").question.prompt == bid
    assert (booked(game, "broker"), booked(game, "cargo")) == ([-4000], [])


def test_goods_are_not_sold_where_they_were_bought():
    assert refit(aboard(), cargo=[goods(origin="1910")]).run("ship.accounts").question is None


def test_a_true_rumour_moves_the_price_without_showing_in_the_forecast():
    tip = Story(id="t9", kind="rumour", listed=False, hex="1910", tip=Tip("shortage", "1910", "liquor"))
    tipped, plain = (selling(entities=it).run("ship.accounts", dice=[3, 3]) for it in ([tip], []))
    assert tipped.question == plain.question
    rumour = tipped.table.rules.rumours.worth.shortage_dm
    assert rolls(tipped.answer("broker0", dice=[3, 4]), "Actual value")[0].total == 7 + 2 + rumour


def test_a_party_with_no_ship_buys_ships_and_sells():
    game = Game(cash=200_000, switches=BOOK).run("trade.look", dice=[1, 3, 2, 2, 3]).answer("take")
    with game.run("cargo.embark", to="1909").arranging() as table:
        table.now.hex = "1909"
    game.run("ship.accounts", dice=[3, 3]).answer("broker0", dice=[6, 6]).answer("yes")
    assert [it.amount for it in game.ledger] == [-80_000, -10_000, 150_000]
    assert game.table.get(Ashore).cargo == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 60), max_size=8), st.integers(0, 200))
def test_the_freight_chosen_is_the_fullest_that_fits(lots, room):
    sums = {sum(some) for n in range(len(lots) + 1) for some in combinations(lots, n)}
    made = fillings(lots, room)
    assert set(made) == {tons for tons in sums if tons <= room}
    assert all(sum(chosen) == tons for tons, chosen in made.items())


def loading(game=None):
    waiting = {"high": 4, "middle": 9, "low": 25}
    return at_box_16(game or aboard(), [60, 40, 40, 5], waiting, ("liquor", 30, 150)).answer("2010")


def test_the_suggested_load_earns_what_the_comparison_said():
    game = loading(aboard(switches=BOOK))
    facts = next(it.facts for it in game.answer("back").question.options if it.id == "2010")
    assert (facts["Freight"], facts["Passengers"]) == (
        "Cr80,000 (80 t)",
        "Cr76,000 (4 high, 2 middle, 20 low)",
    )
    assert facts["Profit"] == "Cr134,000"
    game.answer("2010").answer(dice=[3, 3, 3, 1, 1], policy=autoplay)
    assert funds(game) == 400_000 + 134_000 - 100
    assert (game.table.now.hex, ship_of(game).fuel, ship_of(game).cargo) == ("2010", 5, [])


def test_cheap_goods_displace_freight_but_leave_a_months_bills_in_the_bank():
    game = at_box_16(aboard(switches=BOOK), [40, 40], bargain=("liquor", 80, 50)).answer("2010")
    assert "40 tons of freight and 42 tons of liquor" in game.question.prompt
    game = at_box_16(
        refit(aboard(switches=BOOK), balance=180_000), [40, 40], bargain=("liquor", 80, 50)
    ).answer("2010")
    assert "liquor" not in game.question.prompt


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"lots": "60, 40"}, "100 tons"),
        ({"quantity": 3}, "83 tons"),
        ({"lots": "5 5"}, "not that many lots of 5 tons"),
        ({"lots": "all"}, "not a list of lots"),
        ({"lots": "-5"}, "not a list of lots"),
        ({"middle": 3}, "room for 6"),
        ({"high": 5}, "the most is 4"),
        ({"low": 21}, "the most is 20"),
        ({"lots": "", "quantity": 27}, "the most is 26"),
    ],
)
def test_a_load_that_does_not_fit_is_refused(change, message):
    with pytest.raises(Refused, match=message):
        loading().answer("change", **change)


@pytest.mark.parametrize("typed", ["60, 5", "5 60", "60t + 5t", "60 and 5 Tons"])
def test_the_player_may_change_the_load(typed):
    game = loading().answer("change", lots=typed, quantity=10, low=0, dice=[3, 3, 3, 1, 1], policy=autoplay)
    assert (booked(game, "freight"), booked(game, "fares")) == ([65_000], [56_000])
    assert [lot.tons for lot in ship_of(game).cargo] == [10]


def test_mail_needs_a_subsidy_a_turret_and_a_gunner_and_the_government_takes_half():
    gunner = traveller(skills={"Gunnery": 2})
    game = aboard(gunner, design="subsidized-merchant").run("ship.hiring").answer("appoint:c1", post="gunner")
    assert "mail" not in at_box_16(game).answer("2010").question.prompt
    at_box_16(refit(game, turrets=1)).answer("2010").answer(dice=[1, 1], policy=autoplay)
    assert (booked(game, "mail"), booked(game, "subsidy")) == ([25_000], [-12_500])


def test_a_charter_takes_the_whole_ship():
    game = at_box_16(aboard().run("ship.charter", dice=[6, 6]), [40])
    game.answer("charter").answer(dice=[1, 1], policy=autoplay)
    assert (booked(game, "charter"), booked(game, "freight")) == ([145_800], [])


def test_papers_hold_the_ship_until_they_are_put_right():
    game = aboard().run("event.papers", policy=until("event.papers")).answer("later")
    assert at_box_16(game).options == ["stay", "clear"]
    assert "1909" in game.answer("clear").answer("pay").options


def test_the_captain_shuns_red_zones_and_dry_worlds_and_follows_paid_work():
    bad = [world("A788955-5", "1909", zone="R"), world("E700955-5", "1911", pbg="100")]
    assert at_box_16(aboard(entities=bad)).question.default == "2010"
    job = Story(id="t9", kind="job", text="", hex="1909", fee=200_000)
    assert at_box_16(aboard()).question.default != "1909"
    assert at_box_16(aboard(entities=[job])).question.default == "1909"


def test_goods_are_not_suggested_for_a_world_with_nobody_to_buy_them():
    game = at_box_16(aboard(entities=[world("X788000-0")]), bargain=("liquor", 10, 40))
    assert [option.facts["Gamble"] == "—" for option in game.question.options[:3]] == [
        True,
        False,
        False,
    ]


def test_the_weeks_freight_and_passenger_dice_stay_out_of_the_journal():
    game = Game().run("ship.start_with", design="free-trader").run("ship.port")
    assert any("lots" in roll.name for roll in game.progress.rolls)
    assert not [roll for entry in game.entries for roll in entry.rolls if "lots" in roll.name]
