import pytest

from offtime.engine.turn import autoplay
from offtime.model.now import Week
from offtime.rules.core import kit
from tests.playing import EMPTY_JUMPS, Game
from tests.sailing import aboard, at_box_16, booked, funds, goods, refit, rolls, ship_of, until


def troubled(game):
    with game.arranging() as table:
        table.get(Week).cargo_trouble = True
    return game


def test_each_new_lot_is_thrown_for_and_a_destination_problem_waits_for_arrival():
    game = at_box_16(troubled(refit(aboard(packs=EMPTY_JUMPS), cargo=[goods()])), [30, 20, 10]).answer("2010")
    # An 8 is safe; a 9 and a 3 is here, and is damage of 50%; a 9 and a 4 is at the destination.
    game.answer(dice=[4, 4, 4, 5, 3, 4, 5, 4, 3, 5])
    assert (len(rolls(game, "Trouble with")), len(rolls(game, "Cargo complication"))) == (3, 1)
    assert [(lot.sound, lot.trouble_ahead) for lot in ship_of(game).cargo[1:]] == [
        (100, False),
        (50, False),
        (100, True),
    ]
    game.answer(dice=[1, 1, 3, 1], policy=autoplay)
    assert [entry.hex for entry in game.entries for it in entry.rolls if it.name == "Cargo complication"] == [
        "1910",
        "2010",
    ]
    assert booked(game, "freight") == [30_000 + 10_000 + 9000]


def test_the_trouble_waits_while_the_ship_stays():
    assert at_box_16(troubled(aboard()), [30]).answer("stay").table.get(Week).cargo_trouble


def test_with_no_cargo_it_falls_on_the_baggage_at_either_end():
    game = troubled(Game()).run("cargo.embark", to="1909", dice=[4, 5, 4])
    assert not rolls(game, "Cargo complication")
    game.run("travel.arrive", hex="1909", dice=[2, 5, 5])
    assert "baggage" in game.question.prompt
    assert game.cash == 10_000 - 50


@pytest.mark.parametrize("lot_id", ["l-liquor", ""])
@pytest.mark.parametrize("throw", [[1, 1], [6, 6]])
@pytest.mark.parametrize("die", range(1, 7))
def test_every_complication_changes_something(die, throw, lot_id):
    def state():
        return game.table.now.day, funds(game), ship_of(game).cargo, game.who.kit

    game = refit(aboard(), cargo=[goods()])
    with game.arranging() as table:
        kit.give(table.get(type(game.who), "c1"), kit.from_price_list(table, "shotgun"))
    before = state()
    game.run("cargo.complication", lot_id=lot_id, dice=[die, *throw], policy=autoplay)
    assert state() != before


@pytest.mark.parametrize(("dice", "lots"), [([6, 6], 1), ([1, 1], 0)])
def test_contesting_a_claim_keeps_or_loses_the_lot(dice, lots):
    game = refit(aboard(), cargo=[goods()])
    game.run("cargo.complication", lot_id="l-liquor", dice=[5], policy=until("cargo.claim"))
    assert len(ship_of(game.answer("contest", dice=dice)).cargo) == lots


@pytest.mark.parametrize(("bought_first", "throws"), [(True, 1), (False, 2)])
def test_goods_that_were_aboard_before_the_event_are_exempt(bought_first, throws):
    game = at_box_16(aboard() if bought_first else troubled(aboard()), [30], bargain=("liquor", 5, 100))
    game.run("trade.buy").answer("take")
    troubled(game).run("ship.port").answer("2010").answer(dice=[1] * 4)
    assert len(rolls(game, "Trouble with")) == throws
