"""What must hold for everybody, over a seeded crowd."""

import json
import re
from random import Random

import pytest

from offtime.engine.bulk import BulkTable
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.rulebook.book import Rulebook, rulebook
from offtime.rules.careers import generate
from offtime.rules.careers.character_json import read_character
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.json_shape import character_json
from offtime.rules.careers.sheet import sheet_text, years_of
from tests.careers import Serving
from tests.playing import Game

RULES = rulebook().careers
SWITCHES = [id for id in rulebook().switches if id.startswith("careers.")]


def settings(*switches):
    return Settings(switches=dict.fromkeys(switches, True))


@pytest.fixture(scope="module")
def crowd():
    return [roll_character(seed, settings(*SWITCHES[seed % 14 :][:1])) for seed in range(700)]


def test_the_limits_hold(crowd):
    for who in crowd:
        assert all(1 <= score <= 15 for score in who.scores.values())
        assert set(who.skills) <= set(RULES.skill_stats)
        assert sum(roll.table == "cash" for service in who.careers for roll in service.muster) <= 3
        for service in who.careers:
            earned = service.terms + (RULES.basic_rank(service) + 1) // 2
            assert (
                len(service.muster) == earned
                if service.ended in ("left", "injured")
                else len(service.muster) <= earned
            )
            assert bool(service.pension) <= (service.career != "scouts" and service.terms >= 5)
            assert not (service.drafted and any(it.grade >= 10 for it in service.years if it.term == 1))
        for year in years_of(who):
            if year.skill_throw:
                assert sum(gain.halves for gain in year.gains) == year.skill_throw.halves


def test_careers_vary_in_kind_and_length(crowd):
    firsts = [who.careers[0] for who in crowd]
    assert {it.force for it in firsts} == set(RULES.career_of)
    assert {it.terms for it in firsts} >= set(range(8))
    assert {course.school for who in crowd for course in who.schooling} == set(RULES.schools)


def every_assignment():
    for career in ("marines", "navy", "scouts", "merchants"):
        corps = RULES.corps[career]
        names = {name for branch in corps.branches.values() for name in branch.assignments}
        yield career, names | corps.duties.keys() - {"Attache or Aide"}


@pytest.mark.parametrize(("career", "names"), list(every_assignment()))
def test_every_assignment_and_school_is_reached(career, names):
    left = set(names)
    for seed in range(3000):
        left -= {
            it
            for year in years_of(roll_character(seed, Settings(), [career]))
            for it in (year.assignment, year.duty)
        }
        if not left - {"Department Test"}:
            break
    assert left <= {"Department Test"}


def test_a_department_test_needs_no_prerequisite():
    game = Serving("merchants", "O1", upp="777797").play(6, 6, 6, 2, 3, 6, 6)
    assert (game.year.duty, game.year.promoted) == ("Department Test", "Assistant Purser")


@pytest.mark.parametrize("switch", SWITCHES)
def test_every_switch_changes_lives_but_for_roll_under(switch):
    differs = any(
        roll_character(n, settings(switch), ["marines"]) != roll_character(n, Settings(), ["marines"])
        for n in range(40)
    )
    assert differs == (switch != "careers.roll_under")


@pytest.mark.parametrize("seed", range(15))
def test_any_answers_lead_to_a_traveller_and_a_clean_journal(seed):
    random = Random(seed)

    def at_random(question, turn):
        assert len({option.id for option in question.options}) == len(question.options) > 0
        return question.read(random.choice(question.options).id)

    game = Game(seed=seed, switches=dict.fromkeys(random.sample(SWITCHES, 2), True))
    game.run("career.begin", careers=[list(RULES.services)[seed % 5]], policy=at_random)
    assert game.table.get(Character, game.table.now.party[-1]).careers
    assert not re.search(r"[{}]|  | \.|\ba [AEIO]", game.journal)


def test_careers_and_terms_are_met_or_refused(monkeypatch):
    who = roll_character(1, Settings(), ["navy", "marines"], terms=2, living=True)
    assert [(it.career, it.terms) for it in who.careers] == [("navy", 2), ("marines", 2)]
    monkeypatch.setattr(generate, "MOST_TRIES", 5)
    for careers, terms in ((["army"], 99), (["pirates"], 0), (["army", "navy"], 8), (["army"], 8)):
        with pytest.raises(Refused):
            roll_character(1, Settings(), careers, terms=terms)


@pytest.mark.parametrize("seed", range(5))
def test_a_long_order_is_met_career_by_career(seed):
    who = roll_character(seed, Settings(), ["marines", "navy", "marines"], terms=4)
    assert [(it.career, it.terms) for it in who.careers] == [("marines", 4), ("navy", 4), ("marines", 4)]
    ages = [year.age for year in years_of(who)]
    assert ages == list(range(ages[0], who.age))
    assert sum(roll.table == "cash" for it in who.careers for roll in it.muster) <= 3


def test_more_terms_than_a_life_holds_are_refused_without_a_try():
    with pytest.raises(Refused, match="28 terms in all"):
        generate.check_request(Settings(), ["army"] * 4, 7)


@pytest.mark.parametrize(
    "pack",
    [
        '[careers.soldiers.charts.nco.rows]\n3 = "Knitting"',
        '[careers.soldiers.charts.infantry_unit.rows]\n9 = "Parade"',
        '[careers.navy.branches.Flight]\nskills = "flying"',
        '[careers.services.army.reenlist]\ndms = { "Luck 8+" = 1 }',
    ],
)
def test_a_table_cannot_point_at_a_missing_entry(pack):
    with pytest.raises(ValueError, match="which is missing"):
        _ = Rulebook({"house": pack}).careers


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        ("[careers.life.draft.rows]\n" + "\n".join(f'{n} = "Other"' for n in range(1, 6)), "the draft"),
        ("[careers.life]\nforced_reenlistment = 0", "forced_reenlistment"),
    ],
)
def test_a_table_cannot_make_a_career_endless(pack, cause):
    with pytest.raises(ValueError, match=cause):
        _ = Rulebook({"house": pack}).careers


def test_sheets_read_cleanly_and_json_comes_back_whole(crowd):
    for who in crowd[:120]:
        assert not re.search(r"[{}]|\w \.|None", sheet_text(BulkTable(0, Settings()), who))
        back = read_character(json.loads(json.dumps(character_json(who))))
        assert vars(back) == vars(who) | {"id": ""}
