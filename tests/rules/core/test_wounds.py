from random import Random

import pytest

from offtime.model.injury import Injury
from offtime.rules.core.wounds import aftermath, body_of, first_blood, later_wound, wound
from tests.playing import Game, traveller


def body(*scores):
    return dict(zip(("Str", "Dex", "End"), scores, strict=True))


@pytest.mark.parametrize(
    ("dice", "chosen", "left"),
    [
        ([1, 1, 1], ["Str"], (4, 7, 7)),
        ([6, 3, 4], ["Str", "End", "Dex"], (0, 3, 5)),
        ([6, 6, 6], ["Dex", "Str", "Str", "End"], (0, 0, 3)),
    ],
)
def test_first_blood_in_the_books(dice, chosen, left):
    scores, chosen = body(7, 7, 7), list(chosen)
    first_blood(scores, dice, lambda _: chosen.pop(0))
    assert (scores, chosen) == (body(*left), [])


def test_a_later_wound_is_spread_to_keep_the_victim_standing():
    scores = body(4, 7, 6)
    later_wound(scores, [3, 6, 5])
    assert scores == body(1, 1, 1)


def test_wounds_take_exactly_their_points_and_never_go_below_zero():
    random = Random(1)
    for _ in range(2000):
        scores = body(*(random.randint(1, 15) for _ in range(3)))
        first, second = ([random.randint(1, 6) for _ in range(random.randint(0, 5))] for _ in range(2))
        expected = max(0, sum(scores.values()) - sum(first + second))
        first_blood(scores, first, random.choice)
        later_wound(scores, second)
        assert min(scores.values()) >= 0
        assert sum(scores.values()) == expected


@pytest.mark.parametrize(
    ("wounded", "after", "serious"),
    [((4, 8, 8), (6, 8, 8), False), ((0, 5, 8), (4, 6, 8), False), ((0, 0, 3), (1, 1, 3), True)],
)
def test_after_a_fight_minor_wounds_rise_halfway_and_serious_ones_to_one(wounded, after, serious):
    game = Game(traveller(upp="888777"))
    with game.arranging() as table:
        who = table.get(type(game.who), "c1")
        aftermath(table, who, body_of(who), body(*wounded))
    assert body_of(game.who) == body(*after)
    assert game.table.get(Injury, "c1").serious == serious


def test_a_new_wound_does_not_heal_an_old_one():
    game = Game(traveller(wounds=body(4, 4, 4)))
    with game.arranging() as table:
        wound(table, table.get(type(game.who), "c1"), [2])
    assert sorted(body_of(game.who).values()) == [2, 3, 3]
