import pytest

from offtime.rules.core.tasks import skill_throw, task, task_by
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import BY_THE_BOOK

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
    table = Game(switches=BY_THE_BOOK).table
    people = [traveller(upp="333333", skills={"Rifle": 2 * level}) for level in range(1, 14, 2)]
    odds = [100 * task(table, who, "Rifle", difficulty).chance for who in people]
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
    who = traveller(upp="797777", **details)
    assert task(Game(switches=BY_THE_BOOK).table, who, skill, "average").target == target


def test_a_task_is_rolled_low_with_a_half_die():
    game = Game(traveller(skills={"Rifle": 2}))
    game.dice = [3, 3, 4, 3, 3, 5]
    table = game.table
    assert [task(table, game.who, "Rifle", "difficult").succeeds(table) for _ in range(2)] == [True, False]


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
    assert sum(skill_throw(table, kind).succeeds(table) for _ in range(36)) == ways
    assert skill_throw(table, kind).chance == pytest.approx(ways / 36)


@pytest.mark.parametrize("tapers", [False, True])
@pytest.mark.parametrize("level", range(20))
def test_with_real_risk_a_harder_task_is_never_the_surer(level, tapers):
    table, who = Game().table, traveller(skills={"Rifle": level})
    attempts = [task(table, who, "Rifle", it, tapers=tapers).allowing_a_cost(table) for it in PUBLISHED]
    for chances in ([it.chance for it in attempts], [it.chance_with_cost for it in attempts]):
        assert chances == sorted(chances, reverse=True)


@pytest.mark.parametrize(
    ("difficulty", "worst"), [("easy", 1 / 18), ("average", 3 / 36), ("difficult", 10 / 108)]
)
def test_with_real_risk_the_worst_rolls_always_fail(difficulty, worst):
    table, expert = Game().table, traveller(upp="FFFFFF", skills={"Rifle": 12})
    attempt = task(table, expert, "Rifle", difficulty).allowing_a_cost(table)
    assert (attempt.chance, attempt.chance_with_cost) == pytest.approx((1 - worst, 1 - worst))


@pytest.mark.parametrize(("switches", "targets"), [({}, [4, 5]), (BY_THE_BOOK, [4, 4])])
def test_with_real_risk_level_0_is_one_better_than_untrained(switches, targets):
    table, people = Game(switches=switches).table, [traveller(), traveller(skills={"Rifle": 0})]
    assert [task(table, who, "Rifle", "average").target for who in people] == targets


@pytest.mark.parametrize(("switches", "difficulty"), [({}, "difficult"), (BY_THE_BOOK, "average")])
def test_with_real_risk_a_way_that_needs_no_skill_is_harder(switches, difficulty):
    table = Game(switches=switches).table
    attempts = [task_by(table, traveller(), by, "average") for by in ("Dex", "Rifle")]
    assert [it.difficulty for it in attempts] == [difficulty, "average"]


def test_a_miss_by_one_or_two_is_a_success_at_a_cost_as_often_as_is_shown():
    game = Game(traveller(upp="767777", skills={"Rifle": 2}))
    game.dice = [face for one in range(1, 7) for other in range(1, 7) for face in (one, other)]
    table = game.table
    attempt = task(table, game.who, "Rifle", "average").allowing_a_cost(table)
    results = [attempt.throw(table) for _ in range(36)]
    assert [results.count(it) for it in ("won", "cost", "lost")] == [21, 9, 6]
    assert (attempt.chance, attempt.chance_with_cost) == pytest.approx((21 / 36, 30 / 36))
