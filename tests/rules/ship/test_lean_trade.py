"""Markets that are only so deep (ruling A58)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offtime.model.errors import Refused
from offtime.model.faction import Faction
from offtime.model.market import Demand, Exchange
from offtime.model.person import Person
from offtime.model.ship import Lot
from offtime.model.thread import Favour, Trouble
from offtime.model.world import World
from offtime.rules.ship.depth import Depth, depth_of
from offtime.rules.ship.hold import cargo
from offtime.rules.ship.market import market
from tests.playing import FIRST_DAY, Game
from tests.sailing import BOOK, aboard, at_box_16, booked, goods, refit, rolls, ship_of

MILLION = {"deep": "[ship.trade.depth]\nby_population = [1000000]\nport_percent.A = 100\ntech_percent = 40"}
"""A pack under which the first world's market is Cr1,000,000 deep."""


def depth(game):
    return depth_of(game.table, game.table.world)


def bid(game, lot, percent=100):
    """At the question of whether to take this bid."""
    with game.arranging() as table:
        cargo(table).append(lot)
        market(table).broker, market(table).bids = 0, {lot.id: percent}
    return game.run("trade.sell_cargo")


def test_depth_rises_with_population_port_and_tech_level():
    table = Game().table
    uwps = ("E788455-5", "E788755-5", "B788755-5", "B788755-C")
    depths = [depth_of(table, World(id="0101", name="Yonder", uwp=it)).full for it in uwps]
    assert depths == sorted(set(depths))


@pytest.mark.parametrize("shipless", [False, True])
def test_a_sale_as_big_as_the_market_makes_half_of_the_bid(shipless):
    game = Game(packs=MILLION) if shipless else aboard(packs=MILLION)
    bid(game, goods("pharmaceuticals", 10)).answer("yes")
    assert booked(game, "cargo", "c1" if shipless else "ship") == [500_000]
    assert depth(game) == Depth(1_000_000, 500_000)


def test_by_the_book_a_market_is_bottomless():
    game = bid(aboard(switches=BOOK), goods("gems", 50), 400)
    assert game.options == ["yes", "no"]
    assert booked(game.answer("yes"), "cargo") == [200_000_000]


def test_a_market_recovers_over_months():
    game = bid(aboard(packs=MILLION), goods("pharmaceuticals", 10)).answer("yes")
    assert [depth(refit(game, days=45)).left for _ in range(3)] == [750_000, 1_000_000, 1_000_000]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(10**4, 10**7), st.integers(0, 10**8), st.integers(0, 10**8))
def test_selling_in_parts_gains_nothing_and_no_sale_outruns_the_market(full, first, second):
    fresh = Depth(full, full)
    paid = fresh.pays(first)
    paid += Depth(full, full - paid).pays(second)
    assert abs(paid - fresh.pays(first + second)) <= 2
    assert paid <= full


def test_part_of_a_lot_can_be_sold_and_the_rest_keeps_its_share_of_the_cost():
    game = bid(aboard(packs=MILLION), goods("pharmaceuticals", 30, value=1_500_000))
    # The fifth ton would add Cr47,619, and cost Cr50,000.
    assert (game.question.default, game.question.options[1].fields[0].default) == ("part", "4")
    with pytest.raises(Refused):
        game.answer("part", quantity=30)
    game.answer("part", quantity=10)
    (kept,) = ship_of(game).cargo
    assert (booked(game, "cargo"), kept.quantity, kept.tons, kept.value) == ([500_000], 20, 20, 1_000_000)


def test_favours_and_standing_there_deepen_a_market_and_are_named():
    friends = [
        Person(id=f"p9{n}", name=f"Ada {at}", pronoun="she", role="clerk", home=at)
        for n, at in enumerate(("1910", "1909"))
    ]
    favours = [Favour(id=f"t9{n}", person=it.id) for n, it in enumerate(friends)]
    powers = [
        Faction(id=f"fa{at}", name=f"the {at} Line", kind="line", hex=at, standing=3)
        for at in ("1910", "1909")
    ]
    game = refit(aboard(packs=MILLION, entities=[*friends, *favours, *powers]), cargo=[goods()])
    assert depth(game).full == 1_550_000
    assert "Ada 1910 (+25%) and the 1910 Line (+30%)" in game.run("trade.sell_cargo").question.help


@pytest.mark.parametrize("switches", [{}, BOOK])
def test_a_trouble_moves_prices_for_buyer_and_seller(switches):
    hoarding = Trouble(id="t9", name="the hoarding", hex="1910", prices=2, due=FIRST_DAY + 3)
    game = refit(aboard(entities=[hoarding], switches=switches), cargo=[goods()])
    game.run("trade.look").answer("leave").run("trade.sell_cargo")
    assert "the hoarding +2" in game.question.help
    thrown = rolls(game.answer("broker0"), "Actual value")
    assert [("the hoarding", 2) in it.dms for it in thrown] == [True, True]


@pytest.mark.parametrize(("design", "commission"), [("free-trader", 6400), ("subsidized-merchant", 3200)])
def test_agents_take_a_part_of_what_she_keeps_and_box_16_allows_for_it(design, commission):
    game = at_box_16(aboard(design=design), [40, 40])
    shown = next(it.facts["Freight"] for it in game.question.options if it.id == "2010")
    refit(
        game, cargo=[Lot(id="l1", name="boots", tons=80, value=80_000)], bound_for="1910", berthed=None
    ).run("jump.dock")
    assert (shown, booked(game, "commission")) == (f"Cr{commission * 92 // 8:,} (80 t)", [-commission])


@pytest.mark.parametrize(("switches", "capital"), [({}, 40_000), (BOOK, 400_000)])
def test_a_lean_campaign_starts_with_less(switches, capital):
    assert booked(Game(switches=switches).run("ship.start_with", design="free-trader"), "opening") == [
        capital
    ]


def test_the_journal_has_the_percentage_that_a_lump_would_fetch():
    game = refit(aboard(packs=MILLION), cargo=[goods("pharmaceuticals", 10)])
    with game.arranging() as table:
        market(table).broker = 0
        table.add(Exchange(id="1910", demand={"pharmaceuticals": Demand(0, FIRST_DAY + 60, 50)}))
    game.run("trade.sell_cargo").answer("broker0", dice=[1, 2])
    bid, slide = game.entries[-1].changes
    assert (bid, "Opened at 100%" in slide) == ("Bid: 50% of a book value of Cr1,000,000", True)
