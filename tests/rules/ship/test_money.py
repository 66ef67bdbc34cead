"""What money buys, and the notice that it draws."""

import pytest

from offtime.model.errors import Refused
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.ship import MetShip, Route
from offtime.model.thread import Deed, Favour, Papers, Venture
from offtime.model.world import World
from offtime.rules.core.cast import remember
from offtime.rules.core.means import notice
from offtime.rules.core.threads import open_threads
from offtime.rules.ship.costs import mortgage, outstanding, reach
from offtime.rules.ship.depth import depth_of
from offtime.rules.ship.meetings import pirate_chance
from tests.playing import FIRST_DAY, Game
from tests.sailing import aboard, at_box_16, booked, funds, goods, refit, ship_of


def rich(balance=10_000_000, **options):
    return refit(aboard(**options), balance=balance)


def test_a_refit_changes_her_figures_and_is_done_once():
    game = rich().run("ship.refit").answer("purifier").run("ship.refit").answer("drive").run("ship.refit")
    ship = ship_of(game)
    assert (ship.rugged, reach(game.table, ship), ship.fuel_tons, ship.hold_tons) == (True, 2, 50, 53)
    assert booked(game, "refit") == [-900_000, -6_000_000]
    assert not {"purifier", "drive"} & set(game.options)


def test_a_refit_needs_the_money_and_the_room():
    game = refit(aboard(), cargo=[goods(quantity=80)]).run("ship.refit")
    assert game.options == ["library", "low_berths", "hold", "leave_it"]
    with pytest.raises(Refused, match="Cr900,000"):
        aboard().run("ship.refit").answer("purifier")


def test_a_ship_is_traded_in_with_her_crew_and_cargo():
    game = refit(rich(13_000_000), cargo=[goods()])
    crew = ship_of(game).crew
    ship = ship_of(game.run("ship.trade_in").answer("far_trader", name="Gull"))
    assert (ship.name, ship.jump, ship.crew, len(ship.cargo)) == ("Gull", 2, crew, 1)
    assert funds(game) == 13_000_000 + 741_600 - 13_235_000
    with pytest.raises(Refused, match="Cr12,493,400"):
        aboard().run("ship.trade_in").answer("far_trader")


def test_paying_a_tenth_of_the_debt_takes_a_tenth_off_each_payment():
    game = rich().run("ship.clear").answer("part", amount=2_966_400)
    table, ship = game.table, ship_of(game)
    assert (mortgage(table, ship), outstanding(table, ship)) == (139_050, 26_697_600)
    with pytest.raises(Refused):
        game.run("ship.clear").answer("part", amount=8_000_000)


def test_a_warehouse_deepens_its_market_and_never_sells_at_a_profit():
    game = rich()
    before = depth_of(game.table, game.table.world).full
    (deed,) = open_threads(game.run("invest.estate").answer("warehouse").table, Deed)
    assert depth_of(game.table, game.table.world).full == before * 1.3
    assert "warehouse" not in game.run("invest.estate").options
    assert "Cr400,000" in game.run("property.sell", thread_id=deed.id, dice=[6, 6]).question.prompt


@pytest.mark.parametrize(("dice", "back", "favours"), [([1, 2], 0, 1), ([4, 5], 15_000, 0)])
def test_a_friends_venture_pays_or_leaves_a_favour_owing(dice, back, favours):
    game = Game(entities=[Person(id="p9", name="Ada Voss", pronoun="she", role="clerk", home="1910")])
    with game.arranging() as table:
        remember(table, table.get(Person, "p9"), 1, "of a kindness")
    with pytest.raises(Refused, match="only Cr10,000"):
        game.run("invest.friend").answer("p9", stake=10_001)
    (venture,) = open_threads(game.answer("p9", stake=10_000).table, Venture)
    game.run("invest.wind_up", thread_id=venture.id, dice=dice)
    assert (game.cash, len(open_threads(game.table, Favour))) == (back, favours)


def test_backing_a_faction_buys_standing_once_a_week_and_annoys_its_rival():
    powers = [
        Faction(id="fa1", name="the Harrow Line", kind="line", hex="1909", standing=1, rival="fa2"),
        Faction(id="fa2", name="the Cinder Ring", kind="syndicate", hex="2010"),
    ]
    game = Game(cash=500_000, entities=powers).run("invest.faction").answer("fa1")
    assert (game.cash, [it.standing for it in game.table.all(Faction)]) == (400_000, [2, -1])
    assert game.run("invest.faction").options == ["fa2", "leave_it"]


def waylaid(balance, worth):
    pirate = MetShip(id="s1", name="Gull", type="scout courier", captain="p9", hex="1910", day=0)
    captain = Person(id="p9", name="Ada Voss", pronoun="she", role="pirate captain", home="1910")
    game = refit(aboard(entities=[pirate, captain]), balance=balance, cargo=[goods("silver", value=worth)])
    return game.run("ship.waylaid", other_id="s1").answer("yield")


def test_a_pirates_price_counts_the_cargo_and_is_taken_in_kind_from_those_who_cannot_pay():
    paid, robbed = waylaid(500_000, 2_000_000), waylaid(180_040, 2_000_000)
    assert (booked(paid, "plunder"), len(ship_of(paid).cargo)) == ([-250_000], 1)
    assert (booked(robbed, "plunder"), ship_of(robbed).cargo) == ([-45_010], [])


def test_a_rich_cargo_draws_pirates_except_to_a_guarded_port():
    laden, empty = refit(aboard(), cargo=[goods(value=1_000_000)]).table, aboard().table
    safe, wild = (empty.get(World, hex) for hex in ("1910", "1911"))
    assert pirate_chance(laden, safe) == pirate_chance(empty, safe)
    assert 1 - pirate_chance(laden, wild) == pytest.approx(0.9 * (1 - pirate_chance(empty, wild)))


def test_officials_count_cargo_as_well_as_money():
    def fee(worth):
        game = refit(aboard(entities=[Papers(id="t9", hex="1910")]), balance=0, cargo=[goods(value=worth)])
        return notice(game.table).seen_as, booked(
            game.run("task.papers", thread_id="t9").answer("pay"), "fee", "c1"
        )

    (_, [usual]), seen = fee(1000), fee(1_000_000)
    assert seen == ("rich", [5 * usual])


@pytest.mark.parametrize(("balance", "default"), [(50_000, "work"), (400_000, "canvass")])
def test_a_rich_owner_does_not_default_to_a_wage(balance, default):
    assert rich(balance).run("options.choose").question.default == default


def test_a_subsidized_ship_has_a_route_that_box_16_shows_and_counts():
    game = aboard(design="subsidized-merchant")
    assert sorted(ship_of(game).route.worlds) == ["1909", "1910", "1911", "2010", "2111"]
    game = at_box_16(refit(game, route=Route(worlds=["1910", "1909"], review=FIRST_DAY + 180)))
    hints = {it.id: it.hint.rpartition(" · ")[2] for it in game.question.options}
    assert (hints["2010"], hints["1909"], game.question.default) == ("Off her route", "On her route", "1909")
    route = ship_of(game.answer("2010").answer()).route
    assert (route.sailings, route.served) == (1, 0)


@pytest.mark.parametrize(("served", "forfeits"), [(7, []), (5, [-2 * 63_144])])
def test_neglect_of_the_route_is_paid_for_at_the_review(served, forfeits):
    route = Route(worlds=["1910", "1909"], review=FIRST_DAY, sailings=10, served=served)
    game = refit(aboard(design="subsidized-merchant"), route=route).run("ship.bills").run("ship.bills")
    assert booked(game, "forfeit") == forfeits
