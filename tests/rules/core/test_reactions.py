import pytest

from offtime.model.career import Service
from offtime.rules.core.cast import remember, stranger
from offtime.rules.core.reactions import Reaction, attacks, react
from tests.playing import Game, traveller

CROWDED = "A788955-C"
VETERAN = {"careers": [Service(career="army", terms=5)]}


def reaction(game, dice, feeling=0, **how):
    with game.arranging() as table:
        table.script = list(dice)
        person = stranger(table, "clerk")
        if feeling:
            remember(table, person, feeling, "Judson had been there")
        return react(table, person, **how)


@pytest.mark.parametrize(
    ("details", "uwp", "business", "total"),
    [
        ({}, "A788855-C", False, 7),
        (VETERAN, "A788855-C", False, 8),
        ({"careers": [Service(career="army", terms=4)]}, "A788855-C", False, 7),
        ({"careers": [Service(career="merchants", terms=6)]}, "A788855-C", False, 7),
        ({}, CROWDED, False, 6),
        ({"skills": {"Administration": 2, "Bribery": 5}}, "A788855-C", True, 9),
        ({"skills": {"Bribery": 4}}, "A788855-C", False, 7),
    ],
)
def test_the_books_dms(details, uwp, business, total):
    assert reaction(Game(traveller(**details), uwp=uwp), [3, 4], business=business).total == total


@pytest.mark.parametrize(
    ("dice", "feeling", "expected"),
    [
        ([1, 1], 3, (2, "violent")),
        ([6, 6], -3, (12, "genuinely friendly")),
        ([1, 2], -3, (3, "hostile")),
        ([5, 6], 3, (12, "genuinely friendly")),
        ([3, 4], -2, (5, "hostile")),
    ],
)
def test_naturals_ignore_dms_and_other_totals_stay_within_3_to_12(dice, feeling, expected):
    assert reaction(Game(), dice, feeling) == expected


@pytest.mark.parametrize(("total", "least"), [(2, 2), (3, 5), (4, 8), (5, 11), (6, 13)])
def test_who_attacks(total, least):
    table = Game().table
    for thrown in range(2, 13):
        table.script = [thrown // 2, thrown - thrown // 2]
        assert attacks(table, Reaction(total, "")) == (thrown >= least)
