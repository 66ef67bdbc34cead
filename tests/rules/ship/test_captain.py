"""What a careful captain is advised, and the rules that keep the books honest."""

import pytest

from offtime.engine.turn import autoplay
from offtime.model.person import Person
from offtime.model.ship import MetShip, Ship
from offtime.model.world import World
from offtime.rules.ship.crew import payroll
from tests.playing import Game, traveller
from tests.sailing import BOOK, aboard, at_box_16, booked, funds, goods, refit, rolls, ship_of


@pytest.mark.parametrize(
    ("way", "either", "dms"),
    [("broker0", False, [2, 3]), ("broker4", False, [2, 1, 4]), ("broker4", True, [2, 4])],
)
def test_a_sale_has_only_one_broker(way, either, dms):
    seller = traveller(skills={"Broker": 6, "Administration": 2})
    game = refit(aboard(seller, switches={**BOOK, "ship.broker_or_skill": either}), cargo=[goods()])
    game.run("trade.sell_cargo", dice=[5, 6]).answer(way)
    assert [dm.value for dm in rolls(game, "Actual value")[0].dms] == dms


def test_the_weeks_lot_shows_its_dice():
    game = aboard().run("trade.look", dice=[1, 2, 1, 1, 1, 1, 3, 4])
    assert [(dm.reason, dm.value) for dm in rolls(game, "Actual value")[0].dms] == [("Ri", -3)]
    assert "20 tons of polymers" in game.journal


@pytest.mark.parametrize(("lot", "advised"), [(("fruit", 10, 90), False), (("silver", 2, 90), True)])
def test_a_trifling_speculation_is_not_advised(lot, advised):
    game = at_box_16(aboard(switches=BOOK), [50, 30], bargain=lot).answer("2010")
    assert ("speculation" in game.question.prompt) == advised


@pytest.mark.parametrize(("balance", "cost", "unrefined"), [(400_000, 0, True), (2_000_000, 50_000, False)])
def test_a_rich_ship_sends_for_refined_fuel(balance, cost, unrefined):
    game = at_box_16(refit(aboard(uwp="C788855-C"), fuel=5, balance=balance)).answer("2010")
    game.answer(dice=[1] * 6)
    assert (-sum(booked(game, "fuel")), ship_of(game).unrefined) == (cost, unrefined)


def test_a_ship_that_has_been_round_a_backwater_is_carried_to_a_yard():
    pair = [World(id=hex, name=hex, uwp="E566555-5", pbg="101") for hex in ("1915", "1916")]
    game = aboard(entities=pair).run("travel.arrive", hex="1915", policy=autoplay)
    assert at_box_16(game).question.default == "carrier"
    assert at_box_16(refit(game, payments_left=0)).question.default == "1916"
    at_box_16(refit(game, calls=[("1915", 0)])).answer(policy=autoplay)
    assert (game.table.now.hex, booked(game, "carrier")) == ("1910", [-125_000])


def test_a_bluff_is_not_advised_when_the_run_after_it_is_hopeless():
    talker = traveller(upp="727777", skills={"Pilot": 2, "Fast Talk": 12})
    pirate = MetShip(id="s1", name="Gull", type="patrol cruiser", captain="p0", hex="1910", day=0)
    game = aboard(talker, entities=[pirate])
    with game.arranging() as table:
        table.get(MetShip, "s1").captain = table.all(Person)[0].id
    assert game.run("ship.waylaid", other_id="s1").question.default == "yield"


def test_hands_are_paid_for_the_days_that_they_serve():
    game = refit(aboard(), days=20).run("ship.hiring").answer("dismiss:1").answer("done")
    assert booked(game, "wages") == [-2933]
    at_box_16(game).answer("crew").answer("take0")
    assert payroll(game.table, ship_of(game))[ship_of(game).crew[-1].who] == 1467


def test_the_chief_of_a_section_has_a_tenth_more():
    game = aboard(design="subsidized-liner")
    wages = payroll(game.table, ship_of(game))
    assert [wages[hand.who] for hand in ship_of(game).crew if hand.post == "engineer"] == [4800, 4400, 4400]


def test_the_drives_are_thrown_for_in_a_week_in_port_too():
    game = refit(aboard(uwp="D788855-C"), unrefined=True)
    assert ship_of(game.run("ship.accounts", dice=[6, 6, 1, 1, 3, 4, 1, 1])).faults == ["manoeuvre drive"]


@pytest.mark.parametrize(("dice", "paid"), [([4, 4], []), ([4, 5, 6], [120])])
def test_a_private_message_comes_on_9_or_more(dice, paid):
    assert booked(aboard().run("jump.message", dice=dice), "fee", "c1") == paid


@pytest.mark.parametrize(("dice", "found"), [([1, 2, 1, 2, 2, 2], True), ([1, 2] * 7, False)])
def test_a_stowaway_is_found_on_4_or_more_each_day(dice, found):
    game = aboard().run("jump.stowaway", to="2010", dice=dice, policy=autoplay)
    assert ("chose to let" in game.journal, bool(ship_of(game).searched_until)) == (found, found)
    assert not found or len(rolls(game, "Find a stowaway")) == 3


def test_a_ship_that_is_left_behind_waits_and_runs_up_bills():
    game = aboard().run("ship.lay_up").answer("yes")
    assert game.run("ship.port").question.id.startswith("passage.")
    game.run("travel.arrive", hex="1909", policy=autoplay).run("ship.rejoin")
    assert ship_of(game) is None
    with game.arranging() as table:
        table.now.hex, table.now.day = "1910", table.now.day + 66
    game.run("ship.rejoin")
    assert funds(game) == 400_000 - 2 * 154_500 - 6100
    assert (len(game.table.all(Ship)), len(ship_of(game).crew)) == (1, 4)


def test_a_ship_got_while_choosing_a_passage_is_sailed_instead():
    assert aboard().run("passage.choose", sailings=[]).question.id == "ship.choose"
    assert Game().run("passage.choose", sailings=[]).question.id == "passage.stranded"


def test_looking_on_arrival_does_not_bring_a_second_lot_when_the_week_opens():
    game = aboard().run("travel.arrive", hex="1909", policy=autoplay).run("trade.look").answer("leave")
    game.run("week.open").run("trade.look")
    assert len(rolls(game, "Trade goods")) == 1


def test_with_no_ship_the_purse_must_cover_the_freight_too():
    game = Game(cash=21_100).run("trade.look", dice=[1, 4, 5, 5, 4, 4])
    assert game.question.options[0].fields[0].most == 9
    assert "211% to break even" in game.question.help
