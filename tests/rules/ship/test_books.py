import pytest

from offtime.engine.turn import autoplay
from offtime.model.errors import Refused
from offtime.model.ship import Hand, Ship
from offtime.model.thread import Thread
from offtime.rules.core.purse import kept_back
from offtime.rules.ship import costs, crew
from offtime.rules.ship.loads import charter_fee
from tests.playing import Game, new_campaign, traveller
from tests.sailing import aboard, at_box_16, booked, funds, goods, refit, rolls, ship_of


def test_a_free_trader_pays_cr154_500_every_30_days():
    game, paid = aboard(), []
    for days in (29, 1, 29, 1, 60):
        paid.append(len(booked(refit(game, days=days).run("ship.accounts"), "mortgage")))
    assert paid == [0, 1, 1, 2, 4]
    assert set(booked(game, "mortgage")) == {-154_500}
    assert ship_of(game).payments_left == 476


def test_the_references_worked_examples():
    game = aboard()
    table, ship = game.table, ship_of(game)
    assert costs.down_payment(table, 135_071_500) == 27_014_300
    assert costs.instalment(table, 135_071_500) == 562_798
    assert costs.overhaul(table, ship_of(aboard(design="scout"))) == 29_430
    assert costs.jump_fuel(table, ship, 1) == 20
    assert costs.jump_fuel(table, ship, 1) * costs.fuel_at(table, ship, table.world)["refined"] == 10_000
    assert charter_fee(table, ship) == 145_800
    assert sum(crew.salary(table, post, 1) for post in ship.posts) == 15_000
    assert table.rules.ship.goods_by_id["firearms"].cr // table.rules.gear.wares["shotgun"].cr == 200


@pytest.mark.parametrize(
    ("design", "jump", "rooms"),
    [
        ("scout", 2, 3),
        ("free_trader", 1, 6),
        ("Far Trader", 2, 7),
        ("subsidized-merchant", 1, 8),
        ("subsidized-liner", 3, 21),
        ("yacht", 1, 10),
    ],
)
def test_each_standard_ship_can_make_its_jump_with_a_full_crew(design, jump, rooms):
    game = aboard(traveller(skills={"Pilot": 2}), design=design)
    table, ship = game.table, ship_of(game)
    assert (costs.reach(table, ship), crew.spare_staterooms(table, ship)) == (jump, rooms)
    assert not crew.vacancies(table, ship)
    assert ship.crew[0] == Hand(post="pilot", who="c1", hired=False)


def test_an_unknown_design_is_refused_with_the_list(tmp_path):
    with pytest.raises(Refused, match="scout, free-trader, far-trader"):
        new_campaign(tmp_path / "c.offtime", party=0, ship="battleship")


def test_wages_rise_with_skill_fall_for_two_posts_and_reach_the_travellers_purse():
    game = aboard(traveller(skills={"Pilot": 6}))
    assert crew.payroll(game.table, ship_of(game))["c1"] == 7200
    game.run("ship.hiring").answer("appoint:c1", post="steward").answer("done")
    refit(game, days=30).run("ship.accounts")
    assert booked(game, "wages", "c1") == [(7200 + 3000) * 3 // 4]
    assert crew.skill_dm(game.table, ship_of(game), "pilot") == 0


@pytest.mark.parametrize(("days", "cost"), [(0, 100), (6, 100), (7, 200), (21, 1600)])
def test_berthing_is_the_same_however_often_it_is_settled(days, cost):
    game = aboard().run("ship.accounts")
    assert sum(booked(refit(game, days=days).run("ship.accounts"), "berthing")) == -cost


def test_the_money_lasts_as_many_weeks_as_is_said():
    game = aboard()
    said, weeks = costs.weeks_of_money(game.table, ship_of(game)), 0
    while funds(refit(game, days=7).run("ship.accounts")) >= 0:
        weeks += 1
    assert said == weeks == 12


def test_box_2_costs_nothing_without_ship_or_goods():
    game = Game().run("ship.accounts")
    assert (game.question, game.records) == (None, [])


def overdrawn(**options):
    game = refit(aboard(**options), balance=0, days=30).run("ship.accounts")
    assert game.question is None
    return game


def test_arrears_open_a_thread_that_closes_when_they_are_made_good():
    game = overdrawn()
    assert [it.kind for it in game.table.all(Thread, "open")] == ["debt"]
    refit(game, balance=1000).run("ship.accounts")
    assert [it.status for it in game.table.all(Thread)] == ["done"]


def test_a_ship_that_stays_in_arrears_is_repossessed_and_the_partys_goods_come_ashore():
    game = refit(overdrawn(), days=45, cargo=[goods(origin="1910")]).run("ship.accounts")
    assert game.options == ["plead", "surrender", "skip"]
    game.answer("plead", dice=[1, 1]).answer()
    assert (ship_of(game), funds(game), game.table.all(Thread, "open")) == (None, 0, [])
    assert "10 tons of liquor" in game.run("cargo.embark", to="1909").journal


def test_purses_can_save_the_ship():
    game = refit(aboard(cash=900_000), balance=0, days=30).run("ship.accounts").answer("no")
    refit(game, days=45).run("ship.accounts").answer("no")
    owed, purse = -funds(game), game.cash
    game.answer("pay")
    assert (funds(game), game.cash) == (0, purse - owed)


def test_owners_who_can_spare_it_pay_in_before_the_bank_or_the_crew_hear():
    game = refit(aboard(cash=500_000), balance=0, days=30).run("ship.accounts", policy=autoplay)
    assert funds(game) == sum(crew.payroll(game.table, ship_of(game)).values())
    assert booked(game, "transfer", "c1") == [-sum(booked(game, "transfer"))]
    assert not game.table.all(Thread)
    assert "distrusted" not in game.journal


def test_paying_in_never_takes_a_travellers_last_weeks_of_upkeep():
    game = aboard()
    kept = kept_back(game.table, game.who)
    short = refit(aboard(cash=kept + 5099), balance=-5000).run("ship.accounts")
    assert short.question is None
    game = refit(aboard(cash=kept + 5100), balance=-5000).run("ship.accounts").answer()
    assert (game.cash, funds(game)) == (kept, 0)


def test_an_owner_who_will_not_pay_in_is_not_asked_again_until_pay_day():
    game = refit(aboard(cash=900_000), balance=-5000).run("ship.accounts").answer("no")
    assert refit(game, days=7).run("ship.accounts").question is None
    assert refit(game, days=23).run("ship.accounts").question.id == "ship.pay_in"


@pytest.mark.parametrize(("late", "said"), [(7, False), (12, True)])
def test_a_payment_more_than_a_week_late_draws_a_word(late, said):
    lines = refit(aboard(), days=30 + late).run("ship.accounts").entries
    assert any(f"{late} days late" in it.changes for it in lines) == said


def test_a_party_that_is_the_whole_crew_is_not_said_to_pay_wages():
    game = aboard(traveller(skills={"Pilot": 2}), design="scout")
    assert "The party drew Cr6,000 in wages" in refit(game, days=30).run("ship.accounts").journal


def test_a_ship_that_skips_pays_no_mortgage_and_must_dodge_the_bank_at_each_landing():
    game = refit(overdrawn(), days=45).run("ship.accounts").answer("skip")
    owed, payments = ship_of(game).withheld, booked(game, "mortgage")
    refit(game, days=30, balance=100_000).run("ship.accounts")
    assert (booked(game, "mortgage"), ship_of(game).withheld) == (payments, owed + 154_500)
    refit(game, home="1920", calls=[("1910", game.table.now.day - 50)], berthed=None).run(
        "jump.dock", dice=[5, 6]
    )
    assert [dm.value for dm in rolls(game, "Escape")[0].dms] == [2, -2]
    assert ship_of(game.answer("streetwise", dice=[1, 1])) is None


def test_paying_the_banks_agent_makes_the_ship_respectable():
    game = refit(aboard(), withheld=300_000, berthed=None).run("jump.dock", dice=[1, 1]).answer("pay")
    assert (ship_of(game).withheld, funds(game)) == (0, 100_000)


def test_a_mustering_out_ship_is_offered_once_and_then_waits_in_the_menu():
    game = Game(traveller(ship="free_trader", ship_years_paid=10)).run("ship.accounts").answer("later")
    assert game.run("ship.accounts").question is None
    game.run("ship.claim").answer("take", name="The Beowulf")
    assert (ship_of(game).name, ship_of(game).payments_left, game.who.ship) == ("Beowulf", 360, "")


def test_buying_needs_the_down_payment_and_selling_at_once_loses_most_of_it():
    with pytest.raises(Refused, match="Cr7,416,000"):
        Game().run("ship.buy").answer("free_trader")
    game = Game(cash=7_416_000).run("ship.buy").answer("free_trader")
    assert (game.cash, ship_of(game).hold_tons) == (0, 82)
    game.run("ship.sell").answer("yes")
    assert (game.cash, funds(game), ship_of(game)) == (741_600 - 100, 0, None)


def test_clearing_the_mortgage_ends_the_payments_and_does_not_age_the_ship():
    game = aboard()
    assert game.run("ship.clear").options == ["part", "no"]
    worth = costs.resale(game.table, ship_of(game))
    refit(game, balance=30_000_000).run("ship.clear").answer("yes")
    refit(game, days=30).run("ship.accounts")
    assert (booked(game, "mortgage"), costs.resale(game.table, ship_of(game))) == ([-29_664_000], worth)


def test_transfers_go_both_ways_but_never_overdraw():
    game = aboard().run("ship.transfer").answer("draw", amount="Cr50,000")
    game.run("ship.transfer").answer("deposit", amount=1000)
    assert (game.cash, funds(game)) == (59_000, 351_000)
    with pytest.raises(Refused, match="has only Cr59,000"):
        game.run("ship.transfer").answer("deposit", amount=59_001)


def test_a_ship_with_no_pilot_cannot_sail_until_one_signs_on():
    game = at_box_16(aboard().run("ship.hiring").answer("dismiss:0").answer("done"))
    assert (game.options, game.question.default) == (["stay", "crew"], "crew")
    assert "1909" in game.answer().answer().options


def test_a_typed_in_ship_is_crewed_and_sails():
    figures = {"name": "Patience", "tons": 400, "fuel_tons": 90, "jump": 2, "posts": "Pilot and 2 engineers"}
    game = Game().run("ship.type_in").answer("add", price="60 MCr", **figures)
    assert ship_of(game).posts == ["pilot", "engineer", "engineer"]
    assert costs.mortgage(game.table, ship_of(game)) == 250_000
    assert game.run("ship.port", policy=autoplay).table.now.hex != "1910"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hold_tons": 9}, "10 tons of cargo"),
        ({"fuel": 31}, "only 30 tons"),
        ({"fuel_tons": 24}, "at least 25 tons"),
        ({"hold_tons": 171}, "bigger than"),
        ({"turrets": 3}, "hardpoint"),
        ({"posts": "pilot, cook"}, "“cook” is not a crew post"),
        ({"posts": "medic"}, "needs a pilot"),
        ({"bills_due": "001-0005"}, "a year behind"),
        ({"name": "x" * 61}, "too long"),
    ],
)
def test_an_impossible_edit_is_refused(change, message):
    game = refit(aboard(), cargo=[goods()]).run("ship.edit")
    with pytest.raises(Refused, match=message):
        game.answer("save", **change)


def test_an_edit_changes_only_what_was_changed():
    game = aboard()
    before = vars(ship_of(game))
    assert game.run("ship.edit").answer("save", turrets=1).table.get(Ship) == Ship(**before | {"turrets": 1})


def test_the_overhaul_is_advised_when_due_and_puts_everything_right():
    game = at_box_16(refit(aboard(), days=360, faults=["jump drive"]))
    assert game.question.default == "overhaul"
    day = game.table.now.day
    ship = ship_of(game.answer())
    assert (booked(game, "overhaul"), ship.faults, ship.overhaul_due) == ([-37_080], [], day + 14 + 365)


@pytest.mark.parametrize(("spare", "stake"), [(10_000, 5000), (2_000_000, 400_000)])
def test_a_new_owner_opens_the_ships_account(spare, stake):
    game = Game(cash=7_416_000 + spare).run("ship.buy").answer("free_trader")
    assert (funds(game), game.cash) == (stake, spare - stake)
