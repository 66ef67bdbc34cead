"""What cuts a ship's freight and passengers, what a long jump adds, and the payment that hangs on them."""

import pytest

from offtime.campaign.outlook import outlook
from offtime.engine.turn import autoplay
from offtime.model.market import Traffic
from offtime.model.thread import Trouble
from offtime.model.world import World
from offtime.rules.core.cast import attitude
from offtime.rules.ship.bookings import thin
from offtime.rules.ship.crew import in_person
from tests.playing import FIRST_DAY
from tests.sailing import BOOK, aboard, at_box_16, booked, refit, ship_of

CROWD = {"high": 4, "middle": 9, "low": 30}


def trouble(**figures):
    return Trouble(id="t90", hex="1910", name="the mutiny", due=FIRST_DAY + 30, **figures)


def left(game, to="2010"):
    """Of 240 tons and a crowd, of which a free trader could take 80 tons, 6 in staterooms and 20 sleepers."""
    traffic = Traffic(lots=[40] * 6, passengers={**CROWD})
    thin(game.table, ship_of(game), game.table.get(World, to), traffic)
    return sum(traffic.lots), [*traffic.passengers.values()]


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({"prices": 1, "ships": 1}, (240, [4, 9, 30])),
        ({"ships": -2}, (56, [3, 1, 14])),
        ({"word": "strike", "ships": -1}, (48, [2, 2, 12])),
        ({"freight": -100}, (0, [4, 9, 30])),
    ],
)
def test_a_trouble_cuts_what_she_could_have_carried_however_busy_the_port(figures, expected):
    assert left(aboard(entities=[trouble(**figures)])) == expected


def test_box_16_says_once_what_a_trouble_has_cut():
    asked = aboard(entities=[trouble(ships=-2)]).run("ship.port").question
    assert "freight and passengers −30% for the mutiny" in asked.help
    assert "mutiny" not in str(asked.options)


def test_shuttling_thins_that_run_alone_for_a_time_and_only_under_lean_trade():
    calls = [(hex, FIRST_DAY - 14 * n) for n, hex in zip((4, 3, 2, 1), ["1910", "2010"] * 2, strict=True)]
    game = refit(aboard(), calls=calls)
    assert (left(game), left(game, "1909")[0]) == ((68, [3, 2, 17]), 240)
    rows = {it.id: it.hint for it in game.run("ship.port").question.options}
    assert ("−16% for 2 recent trips" in rows["2010"], "%" in rows["1909"]) == (True, False)
    assert [left(refit(game, days=28))[0] for _ in range(2)] == [74, 240]
    assert left(refit(aboard(switches=BOOK), calls=calls))[0] == 240
    assert left(refit(aboard(design="subsidized-merchant"), calls=calls))[0] == 240


@pytest.mark.parametrize(
    ("design", "switches", "premium"),
    [("far-trader", {}, [35_000]), ("far-trader", BOOK, []), ("subsidized-liner", {}, [])],
)
def test_a_long_jump_pays_a_private_owner_more_and_box_16_foresees_it(design, switches, premium):
    game = at_box_16(aboard(design=design, switches=switches), [50])
    shown = next(it.facts["Freight"] for it in game.question.options if it.id == "2111")
    game.answer("2111").answer("lift", dice=[1] * 6, policy=autoplay)
    assert booked(game, "premium") == premium
    kept = sum(sum(booked(game, kind)) for kind in ("freight", "premium", "commission", "subsidy"))
    assert shown == f"Cr{kept:,} (50 t)"


def test_box_16_counts_the_likely_dead_and_one_choice_leaves_the_sleepers_behind():
    game = at_box_16(aboard(), [40], CROWD)
    # With Medical-2, a sleeper of End 7 or more dies on 3 throws in 36, and a frailer one on 6.
    assert "about 2 sleepers will die" in game.question.help
    game.answer("2010").answer("awake", dice=[1] * 6, policy=autoplay)
    assert booked(game, "fares") == [4 * 10_000 + 2 * 8_000]


@pytest.mark.parametrize(("dead", "loyalty", "sleepers"), [(2, 0, 30), (3, -1, 16)])
def test_a_bad_trip_shakes_the_medic_and_keeps_passengers_away_for_a_month(dead, loyalty, sleepers):
    game = aboard(packs={"fatal": "[week.fares]\nrevival = 14"})
    for _ in range(2):
        refit(game, passengers={"low": dead}, berthed=None).run("jump.dock", policy=autoplay)
        assert attitude(game.table, in_person(game.table, ship_of(game), "medic")) == loyalty
    assert left(game) == (240, [*([4, 9] if dead < 3 else [3, 2]), sleepers])
    assert left(refit(game, days=30))[1][2] == 30


def test_the_outlook_has_the_next_payment_and_whether_the_account_can_meet_it():
    game = aboard()
    assert "can meet it" in outlook(game.table).payment.text
    payment = outlook(refit(game, balance=100_000).table).payment
    assert (payment.is_short, "on 032-1105, and is about Cr" in payment.text) == (True, True)
    assert outlook(aboard(design="scout").table).payment is None


@pytest.mark.parametrize(("switches", "payments"), [({}, 1), (BOOK, 3)])
def test_under_lean_trade_payments_missed_in_a_misjump_go_to_the_end_of_the_mortgage(switches, payments):
    game = refit(aboard(switches=switches), days=65, posted_overdue=True).run("ship.bills")
    refit(game, days=30).run("ship.bills")
    assert (booked(game, "mortgage"), ship_of(game).payments_left) == ([-154_500] * payments, 480 - payments)


@pytest.mark.parametrize(("owed", "called_in"), [(150_000, False), (160_000, True)])
def test_under_lean_trade_the_bank_bears_with_one_payment_behind(owed, called_in):
    game = refit(aboard(), balance=-owed, bills_due=FIRST_DAY + 99).run("ship.bills")
    assert ("writ was served" in refit(game, days=45, berthed=None).run("ship.bills").journal) == called_in
