"""The service record adds up to the sheet, and holds what a life turned on."""

from collections import Counter
from dataclasses import replace

import pytest

from offtime.engine.bulk import BulkTable
from offtime.model.career import Gain
from offtime.model.life import Life
from offtime.model.person import Person
from offtime.model.settings import Settings
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.sheet import reckoning, sheet_text
from offtime.rules.careers.tally import gains_in_order, tally
from offtime.rules.careers.turning_points import turning_points
from tests.careers import Serving
from tests.playing import Game

TABLE = BulkTable(0, Settings())
COMMAND, SPECIAL, RAID, GARRISON = 1, 6, (1, 1), (3, 4)


def written(who):
    return " ".join(sheet_text(TABLE, who).split())


def kinds(service):
    return [it.kind for it in turning_points(service)]


@pytest.mark.parametrize("switch", ["", "classic_skills", "attache"])
def test_the_years_add_up_to_the_sheet(switch):
    for seed in range(200):
        who = roll_character(seed, Settings(switches={f"careers.{switch}": True}))
        lapsed, unrecorded = tally(who)
        halves = Counter()
        for gain in [*gains_in_order(who), *lapsed]:
            halves[gain.skill] += gain.halves
        scores = {stat: score + halves.pop(f"+1 {stat}", 0) / 2 for stat, score in who.youth.scores.items()}
        assert (scores, dict(halves), unrecorded) == (who.scores, who.skills, [])


def test_what_has_changed_in_play_is_set_apart():
    who = roll_character(1, Settings(), ["army"], terms=2)
    who.scores["Str"] -= 1
    who.skills |= {"Dance": 2, "Art": 0}
    assert reckoning(TABLE, who)["Since then"] == "Str −1, Art-0, Dance +1"


def test_a_record_with_no_youth_still_accounts_for_every_skill():
    who = roll_character(1, Settings(), ["army"], terms=2)
    from_home = {it.skill: it.halves for it in who.youth.gains if it.halves}
    assert {
        it.skill: it.halves for it in tally(replace(who, youth=None)).unrecorded if it.halves
    } == from_home


def test_picked_background_skills_are_on_the_record():
    game = Game().run("career.begin").answer().answer("pick")
    game.answer(skill1="Pistol", skill2="Pistol", skill3="Stealth", skill4="Broker")
    assert "Pistol +2, Stealth +1, Broker +1" in written(game.table.get(Life).who)


def test_a_year_shows_its_throws_total():
    game = Serving().play(COMMAND, *RAID, 6, 6, 1, 2, 1, 2, 2, 3)
    assert "Raid; threw 7;" in written(game.character)


def test_ageing_shows_what_was_really_lost():
    game = Serving(upp="177777", life={"brownie_points": -1})
    with game.arranging() as table:
        table.get(Life).who.age = 34
    game.play(1, 1, 3, 3, 4, 4, 4, 4, step="career.end_of_term")
    assert game.year.aged[0].losses == [Gain("+1 Dex", -2)]
    assert "Age 34 Ageing; a crisis; Dex −1" in written(game.character)


def test_an_attaches_soc_is_on_the_record():
    assert "Soc +1 (Attache)" in written(Serving(grade="O1").play(SPECIAL, 6, 1).character)


@pytest.mark.parametrize(
    ("grade", "faces", "post"),
    [("E6", (2, 3), "Leading Sergeant"), ("E6", (2, 2), ""), ("E5", (2, 3), "")],
)
def test_a_senior_post_missed_by_one_goes_to_a_rival(grade, faces, post):
    game = Serving(grade=grade).play(COMMAND, *GARRISON, *faces)
    assert (game.roll("Promotion").margin < 0, game.year.passed_over) == (True, post)
    assert kinds(game.service) == (["rival", "passed_over"] if post else [])
    assert (f"passed over for {post}; the post went to" in written(game.character)) == bool(post)


def test_a_career_has_one_rival_who_is_there_when_play_begins():
    first = Serving(grade="E6").play(COMMAND, *GARRISON, 2, 3).year
    game = Serving(grade="E6", years=[first]).play(COMMAND, *GARRISON, 2, 3)
    assert (game.year.passed_over, game.year.rival) == ("Leading Sergeant", None)
    game = Game(replace(game.character, id="c1")).run("lives.begin", character="c1")
    (rival,) = [it for it in game.table.all(Person) if it.tie == "old rival"]
    assert (rival.name, rival.pronoun) == (first.rival.name, first.rival.pronoun)


def test_a_failed_examination_is_on_the_record():
    game = Serving("merchants", "O1", skills={"Steward": 4}).play(2, 3, 6, 6, 1, 1)
    assert "failed the examination for Assistant Purser" in written(game.character)


def test_a_raid_that_ends_in_a_wound_and_a_trial_gives_both():
    game = Serving(grade="O1").play(COMMAND, *RAID, 2, 2, 1, 1, 6, 6, 1, 1, caution="2")
    assert kinds(game.service) == ["court_martial", "wound", "command", "action"]
    assert "Raid; in command; wounded; court martial: acquitted" in written(game.character)


def test_a_benefit_that_comes_up_again_is_not_told_in_the_same_words():
    game = Serving("army", terms=3, ended="left")
    game.play(2, 2, 2, step="career.muster_out", muster="benefit")
    lines = [entry.text for entry in game.entries if "+1 Int" in entry.text]
    assert len(set(lines)) == 3
    assert ["another" in line for line in lines] == [False, True, True]


def test_the_journal_tells_of_the_education_that_college_gives():
    game = Serving()
    with game.arranging() as table:
        table.get(Life).who.careers.clear()
    game.play(step="career.path", path=None).answer("College", dice=(6, 6, 6, 6))
    game.answer("no", dice=(4, 1, 1))
    assert "two points of Edu" in game.journal


def test_an_ageing_check_that_is_made_late_is_told_at_the_age_reached():
    game = Serving(life={"brownie_points": -1})
    with game.arranging() as table:
        table.get(Life).who.age = 36
    game.play(6, 6, 6, 6, 6, 6, 4, 4, step="career.end_of_term")
    assert ("36" in game.journal, "34" in game.journal) == (True, False)
