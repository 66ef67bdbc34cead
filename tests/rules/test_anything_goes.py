"""The rules under a player who does anything at any time."""

import pytest

from offtime.engine.steps import THROW_KINDS
from tests.monkey import Monkey
from tests.playing import Game, traveller

ADA = {"id": "c2", "name": "Ada Quill", "pronoun": "they"}


@pytest.mark.parametrize(
    ("seed", "uwp", "cash", "own_dice"),
    [(1, "X000000-0", -500, []), (2, "A8879AF-F", 900_000, []), (3, "B200500-B", 0, [*THROW_KINDS])],
)
def test_no_answer_or_aside_breaks_a_week(seed, uwp, cash, own_dice):
    game = Game(traveller(), traveller(**ADA), cash=cash, uwp=uwp, seed=seed, own_dice=own_dice)
    Monkey(game, seed).play(weeks=4)


@pytest.mark.parametrize(
    ("step", "args"),
    [
        ("shop.buy", {}),
        ("shop.sell", {}),
        ("event.two_piles", {}),
        ("property.consider", {"place": "shed", "price": 10, "rent": 1}),
        ("healing.seek", {"drug_id": "slow_drug"}),
    ],
)
def test_a_traveller_who_has_left_does_not_act(step, args):
    game = Game(traveller(), traveller(**ADA)).run("party.retire").answer("apply", who="c2")
    before = game.journal
    assert (game.run(step, who_id="c2", **args).question, game.journal) == (None, before)


def test_an_aside_that_no_longer_applies_is_dropped():
    assert Game().run("scene.lose_item").question is None


def test_no_wording_comes_twice_in_a_week_while_there_is_another():
    with Game().arranging() as table:
        ways = table.rules.text("chance.patron.none")
        assert sorted(table.say("chance.patron.none") for _ in ways) == sorted(ways)
