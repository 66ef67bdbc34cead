import pytest

from offtime.rules.core.tasks import skill_chance, skill_throw, task, task_chance, task_target
from tests.playing import Game, traveller

PUBLISHED = {
    "easy": [33.3, 66.7, 94.4, 100, 100, 100, 100],
    "average": [16.7, 41.7, 72.2, 91.7, 100, 100, 100],
    "difficult": [3.7, 17.6, 42.6, 71.3, 90.7, 99.1, 100],
    "formidable": [1.9, 9.3, 25.9, 50.0, 74.1, 90.7, 98.1],
    "staggering": [0.2, 2.3, 10.0, 26.5, 50.0, 73.5, 90.0],
    "impossible": [0.1, 1.2, 5.4, 15.9, 33.6, 55.6, 76.1],
}


@pytest.mark.parametrize("difficulty", PUBLISHED)
def test_task_odds_for_targets_4_to_16(difficulty):
    table = Game().table
    people = [traveller(upp="333333", skills={"Rifle": 2 * level}) for level in range(1, 14, 2)]
    odds = [100 * task_chance(table, who, "Rifle", difficulty) for who in people]
    assert odds == pytest.approx(PUBLISHED[difficulty], abs=0.051)


@pytest.mark.parametrize(
    ("skill", "details", "target"),
    [
        ("Rifle", {"skills": {"Rifle": 5}}, 11),
        ("Rifle", {"skills": {"Rifle": 1}}, 5),
        ("Rifle", {}, 5),
        ("Rifle", {"skills": {"Rifle": 2}, "wounds": {"Dex": 4}}, 6),
        ("Pilot", {}, 0),
        ("Pilot", {"skills": {"Pilot": 1}}, 5),
        ("Pilot", {"skills": {"Jack of all Trades": 6}}, 5),
    ],
)
def test_the_target_is_characteristic_plus_level_or_half_the_characteristic(skill, details, target):
    assert task_target(Game().table, traveller(upp="797777", **details), skill) == target


def test_a_task_is_rolled_low_with_a_half_die():
    game = Game(traveller(skills={"Rifle": 2}))
    game.dice = [3, 3, 4, 3, 3, 5]
    table = game.table
    assert [bool(task(table, game.who, "Rifle", "difficult")) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("kind", "skills", "ways"),
    [
        ("admin", {}, 6),
        ("admin", {"Administration": 1}, 21),
        ("admin", {"Administration": 2}, 30),
        ("admin", {"Jack of all Trades": 4}, 21),
        ("bribery", {}, 0),
        ("bribery", {"Bribery": 2}, 21),
        ("streetwise", {}, 1),
        ("forgery", {}, 10),
        ("forgery", {"Forgery": 4}, 30),
        ("casino", {}, 10),
        ("casino", {"Gambling": 20}, 35),
        ("private_game", {"Gambling": 2}, 21),
    ],
)
def test_skill_throws_win_as_often_as_their_odds_say(kind, skills, ways):
    game = Game(traveller(skills=skills))
    game.dice = [face for one in range(1, 7) for other in range(1, 7) for face in (one, other)]
    table = game.table
    assert sum(bool(skill_throw(table, game.who, kind)) for _ in range(36)) == ways
    assert skill_chance(table, game.who, kind) == pytest.approx(ways / 36)
