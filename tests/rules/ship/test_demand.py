"""Demand, which is known from afar only as a range, and the gamble at box 16."""

import pytest

from offtime.engine.turn import autoplay
from offtime.model.market import Demand, Exchange
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.world import World
from offtime.rules.core.cast import remember
from offtime.rules.ship.demand import report_on
from offtime.rules.ship.loads import best_load, forecast, gamble, safe_load
from offtime.rules.ship.market import market
from offtime.rules.ship.outlook import Outlook
from tests.playing import FIRST_DAY, Game, traveller
from tests.sailing import BOOK, aboard, at_box_16, booked, goods, refit, rolls, ship_of


def wanting(hex, dm=0, slant=50, id="liquor", glut=False):
    return Exchange(id=hex, demand={id: Demand(dm, FIRST_DAY + 60, slant, glut)})


def report(game, hex="1909"):
    return report_on(game.table, "liquor", game.table.get(World, hex))


def test_a_report_always_holds_the_truth_and_a_better_one_lies_within_it():
    for dm, slant in ((dm, slant) for dm in (-3, 0, 2, 3) for slant in (0, 37, 99)):
        sellers = (traveller(skills={"Trader": halves}) for halves in (0, 2, 4, 6))
        ranges = [set(report(Game(it, entities=[wanting("1909", dm, slant)])).dms) for it in sellers]
        assert ranges[0] >= ranges[1] >= ranges[2] >= ranges[3] >= {dm}
        assert len(ranges[3]) == 3


def test_a_friend_and_a_rumour_narrow_it_and_distance_widens_it():
    markets = [wanting("1909"), wanting("2111")]
    assert [report(Game(entities=markets), hex).dms for hex in ("1909", "2111")] == [
        range(-3, 3),
        range(-3, 4),
    ]
    talk = Story(id="t9", occasion="rumour", listed=False, cast=Cast(keys={"world": "world:1909"}))
    game = Game(
        entities=[*markets, talk, Person(id="p9", name="Ada Voss", pronoun="she", role="clerk", home="1909")]
    )
    assert report(game)[:2] == (range(-2, 2), ("a rumour",))
    with game.arranging() as table:
        remember(table, table.get(Person, "p9"), 2, "of a kindness")
    assert report(game)[:2] == (range(-1, 2), ("Ada Voss", "a rumour"))


def test_the_demand_that_was_reported_is_the_dm_of_the_sale():
    game = refit(aboard(entities=[wanting("1910", 3)]), cargo=[goods()]).run("trade.sell_cargo")
    assert "demand +3" in game.question.help
    assert ("demand", 3) in rolls(game.answer("broker0"), "Actual value")[0].dms


def test_demand_is_settled_once_and_changes_when_it_has_run_its_course():
    game = at_box_16(aboard(), bargain=("liquor", 10, 50))
    first = game.table.get(Exchange, "1909").demand
    assert at_box_16(refit(game, days=59)).table.get(Exchange, "1909").demand == first
    assert (
        at_box_16(refit(game, days=1)).table.get(Exchange, "1909").demand["liquor"].until == FIRST_DAY + 120
    )


def test_a_range_leaves_out_a_tenth_of_the_sales_at_each_end():
    table = Game(switches=BOOK).table
    # Liquor has +2 here, and 2D is 4 to 10 in five throws of six.
    assert Outlook(table, table.rules.ship.goods_by_id["liquor"], table.world, 0).between(1000) == (900, 1700)


@pytest.mark.parametrize(("way", "bought"), [("lift", False), ("gamble", True)])
def test_box_16_offers_a_safe_run_and_a_gamble(way, bought):
    game = at_box_16(aboard(), [40, 30], bargain=("liquor", 30, 50))
    facts = next(it.facts for it in game.question.options if it.id == "2010")
    assert (facts["Safe run"], "Profit" in facts, "staking" in facts["Gamble"]) == ("Cr56,400", False, True)
    asked = game.answer("2010").question
    assert (asked.default, asked.auto, "Demand for liquor on Cinder" in asked.options[1].hint) == (
        "lift",
        "gamble",
        True,
    )
    game.answer(way, dice=[1] * 6, policy=autoplay)
    assert [f"Cr{-it:,}" in facts["Gamble"] for it in booked(game, "cargo")] == [True] * bought


def test_a_long_shot_is_offered_but_autoplay_leaves_it():
    asked = (
        at_box_16(refit(aboard(), balance=100_000), [40], bargain=("liquor", 30, 70)).answer("2010").question
    )
    assert (asked.options[1].id, asked.auto) == ("gamble", "lift")


@pytest.mark.parametrize(("glut", "bid"), [(False, 120), (True, 36)])
def test_a_glut_is_seen_only_on_arrival_and_cuts_the_bid(glut, bid):
    assert report(Game(entities=[wanting("1909", glut=glut)])).glut == 20
    game = refit(aboard(entities=[wanting("1910", glut=glut)]), cargo=[goods()]).run("trade.sell_cargo")
    assert ("glut" in game.question.help) == glut
    assert [*market(game.answer("broker0", dice=[3, 4]).table).bids.values()] == [bid]


def test_even_a_master_trader_with_goods_at_half_price_can_do_worse_than_the_safe_run():
    master = traveller(skills={"Trader": 6, "Broker": 6})
    game = at_box_16(aboard(master, entities=[wanting("2010", 1)]), [40, 40], bargain=("liquor", 5, 50))
    table, ship = game.table, ship_of(game)
    to = table.get(World, "2010")
    bet = gamble(table, ship, best_load(table, ship, to))
    assert bet["bad"] < forecast(table, ship, safe_load(table, ship, to)).net < bet["good"]


def test_a_glut_that_has_been_seen_is_counted_on_until_it_lapses():
    game = refit(aboard(), cargo=[goods()])
    with game.arranging() as table:
        for hex in ("1910", "1911"):
            table.add(Exchange(id=hex, demand={"liquor": Demand(0, table.now.day + 60, 50, glut=True)}))
    game.run("trade.sell_cargo").answer("keep")
    with game.arranging() as table:
        table.now.hex = "2010"

    def chances():
        return [report_on(game.table, "liquor", game.table.get(World, it)).glut for it in ("1910", "1911")]

    assert chances() == [100, 20]
    refit(game, days=60)
    assert chances() == [20, 20]
