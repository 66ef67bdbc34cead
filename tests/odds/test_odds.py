import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

from offtime.cli.main import main
from offtime.engine.bulk import BulkTable
from offtime.model.dice import chance
from offtime.model.records import DM, FinishedWeek
from offtime.model.settings import Settings
from offtime.odds.careers import career_odds
from offtime.odds.dice import chances, die_of
from offtime.odds.skills import level_odds, mean, t4_levels
from offtime.odds.week import week_odds
from offtime.rulebook.book import Rulebook, rulebook
from offtime.rules.careers.hybrid import throw_for_levels
from offtime.rules.stories.jobs.patrons import roll_patron
from tests.playing import Game

VISITS = {
    **dict.fromkeys(("1", "2", "16"), "1"),
    "3": "331/407",
    "4": "246/407",
    "5": "287/407",
    "6": "82/407",
    "7": "103/407",
    "8": "2518/2775",
    "9": "373/925",
    "10": "43099/91575",
    "11": "9234/10175",
    "12": "103/2442",
    "13": "4801/7326",
    "14": "4756/10989",
    "15": "9512/32967",
}
MEAN_LEVELS = "7/24 4/9 11/18 29/36 1 29/24 103/72 119/72 17/9 19/9 7/3"


def odds(*words):
    return json.loads(CliRunner().invoke(main, ["odds", *words, "--json"], catch_exceptions=False).stdout)


def test_the_weeks_odds_are_the_fractions_worked_from_the_article():
    week = odds("week")
    assert week["visits"] == VISITS
    assert sum(map(Fraction, week["visits"].values())) == Fraction(7982159, 824175)
    assert (week["happenings"]["event"], week["reached"]["11"]) == ("187/432", "513/814")
    assert week["mean_ships"]["A"] == "14/3"
    assert week["ships"]["E"] == {"0": "31/48", "1": "11/48", "2": "5/48", "3": "1/48"}


def test_every_row_of_chart_d_is_one_in_36_and_no_story_takes_its_place():
    book = rulebook()
    rows = chances(die_of(book.events.chart.dice))
    assert [*rows.values()] == [Fraction(1, 36)] * 36
    assert [row for row in rows if book.plots.on(f"event.{row}")] == []


def test_every_cell_of_chart_c_has_its_own_throw():
    game, lists = Game(), rulebook().jobs.patrons.lists.values()
    for column, row in product(range(6), repeat=2):
        game.dice = [column + 1, row + 1]
        assert roll_patron(game.table, game.who) in [it.rows[row][column] for it in lists]


def test_mean_levels_are_the_fractions_worked_from_the_article():
    means = odds("skills")["mean_levels"]
    assert [means[str(dm)] for dm in range(-4, 7)] == MEAN_LEVELS.split()


@pytest.mark.thorough
def test_over_many_played_weeks_the_boxes_match_the_exact_figures():
    weeks = [it for it in Game().auto_weeks(160).records if isinstance(it, FinishedWeek)]
    visits = Counter(str(visit.box) for week in weeks for visit in week.trail)
    for box, exact in VISITS.items():
        expected = Fraction(exact) * len(weeks)
        assert abs(visits[box] - expected) <= 4 * expected**0.5, box
    assert sum(bool(week.events) for week in weeks) / len(weeks) == pytest.approx(187 / 432, abs=0.12)


@pytest.mark.parametrize("dm", [-2, 0, 3])
def test_thrown_levels_match_the_exact_distribution(dm):
    table = BulkTable(dm, Settings())
    thrown = Counter(Fraction(throw_for_levels(table, [DM("test", dm)]).halves, 2) for _ in range(10_000))
    exact = level_odds(rulebook(), dm)
    assert {level: n / 10_000 for level, n in thrown.items()} == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("notation", ["2D", "3D-1D", "2.5D", "D66", "1Dx50", "2d8+1"])
def test_the_two_ways_to_work_out_a_throw_agree(notation):
    exact = chances(die_of(notation))
    for target in exact:
        assert chance(target, notation) == pytest.approx(sum(p for n, p in exact.items() if n >= target))


def test_house_rules_change_the_odds():
    book = Rulebook({"p": "week.boxes.2.exits = 16\ncareers.hybrid.levels.rows.6-8 = 2"})
    assert sum(week_odds(book).visits.values()) == 3
    assert mean(level_odds(book, 0)) == 1 + Fraction(16, 36)


@pytest.mark.parametrize(
    ("career", "levels"),
    [
        ("army", [5.6, 10.5, 15.3, 20.0, 24.8, 29.6, 34.4]),
        ("marines", [4.5, 8.9, 13.3, 17.7, 22.0, 26.4, 30.7]),
        ("navy", [4.3, 8.6, 13.0, 17.4, 21.8, 26.2, 30.6]),
        ("merchants", [5.1, 9.4, 13.6, 17.8, 22.0, 26.2, 30.4]),
        ("scouts", [4, 8, 12, 16, 20, 24, 28]),
    ],
)
def test_t4s_basic_rate_is_the_references_yardstick(career, levels):
    assert [round(float(t4_levels(rulebook(), career, terms)), 1) for terms in range(1, 8)] == levels


def test_simulated_careers_have_intervals_and_the_hybrid_beats_the_original_throws():
    army = career_odds(Settings(), "army", 100)
    assert army.levels["hybrid"][2].low > army.levels["classic"][2].high
    assert army.chances["ship"].value == 0 < army.chances["ship"].high
    assert army.chances["MCUF"].low < army.chances["MCUF"].value < army.chances["MCUF"].high
    scouts = odds("careers", "--career", "scouts", "--count", "60")["careers"]["scouts"]["chances"]
    assert scouts["SEH"]["value"] == 0 < scouts["ship"]["value"]


def test_any_number_of_workers_gives_the_figures_of_one_whole_sample():
    shared = odds("careers", "--career", "scouts", "--count", "210", "--workers", "2")["careers"]["scouts"]
    whole = career_odds(Settings(), "scouts", 210)
    assert shared["levels"]["classic"]["2"] == whole.levels["classic"][2]._asdict()
    assert shared["chances"]["injury"] == whole.chances["injury"]._asdict()
