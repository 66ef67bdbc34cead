"""Single years and turning points, against the books' numbers."""

import pytest

from offtime.model.career import Gain, Learning, Service, grade_of
from offtime.model.life import Life, Posting, Term
from tests.careers import Serving, answering
from tests.playing import Game, traveller

COMMAND, SPECIAL, RAID, GARRISON = 1, 6, (1, 1), (3, 4)


@pytest.mark.parametrize(
    ("faces", "medal"), [((2, 3), ""), ((3, 3), "MCUF"), ((4, 5), "MCG"), ((6, 6), "SEH")]
)
def test_an_exact_survival_wounds_and_margins_give_medals(faces, medal):
    year = Serving().play(COMMAND, *RAID, 3, 3, *faces).year
    assert (year.purple_heart, year.combat, year.medal) == (True, True, medal)


def test_a_failed_survival_discharges_with_skills_but_no_roll_for_the_term():
    game = Serving().play(COMMAND, *RAID, 1, 1)
    assert (game.service.ended, game.service.terms, len(game.service.muster)) == ("injured", 1, 1)
    assert game.year.skill_throw and game.character.alive


def test_with_the_death_switch_it_kills():
    game = Serving(switches=["death"]).play(COMMAND, *RAID, 1, 1)
    assert (game.character.alive, game.year.skill_throw, game.service.muster) == (False, None, [])


def test_a_death_in_a_campaign_starts_another_life():
    game = Serving(switches=["death"])
    with game.arranging() as table:
        table.get(Life).joins = True
    game.play(COMMAND, *RAID, 1, 1, begin=None)
    assert (game.question.id, game.table.now.party) == ("career.begin", ["c1"])


def test_brownie_points_mend_a_throw_once_it_is_seen():
    game = Serving(life={"brownie_points": 3}).play(COMMAND, *RAID, 1, 2, 1, 2, brownie_make="yes")
    assert (game.roll("Survival").total, game.year.injured, game.life.brownie_points) == (6, False, 1)


def test_any_number_of_points_may_go_on_a_promotion():
    game = Serving(life={"brownie_points": 5}).play(COMMAND, *GARRISON, 1, 1, brownie_make="yes")
    assert (game.roll("Promotion").total, game.year.promoted) == (7, "Lance Corporal")


def test_points_can_be_kept_for_the_throws_that_end_a_career():
    game = Serving(life={"brownie_points": 9}).play(COMMAND, *RAID, 6, 6, 1, 2, 1, 2, brownie_make=None)
    assert "career.brownie.make" not in game.answer("keep", policy=answering(brownie_make=None)).question.id
    game = Serving(life={"brownie_points": 9, "term": Term(years_left=1, thrifty=True)})
    assert game.play(COMMAND, *RAID, 1, 1, brownie_make=None).options == ["yes", "no"]


def test_a_point_can_save_a_course():
    game = Serving(switches=["rolled_duties"], life={"brownie_points": 1})
    assert not game.play(SPECIAL, 3, 2, 2, brownie_pass="yes").year.failed_course


def test_skills_can_be_left_to_the_dice_until_the_term_ends():
    game = Serving().play(COMMAND, *GARRISON, 1, 1, 6, 6, table=None)
    game.answer("hands_off", policy=answering(table=None, place=None))
    assert (game.question.id, sum(gain.halves for gain in game.year.gains)) == ("career.wish", 3)
    game.answer("stay", dice=[5, 5, COMMAND, *GARRISON, 1, 1, 6, 6], policy=answering(table=None))
    assert game.question.id == "career.table"


def test_an_acquitted_officer_still_throws_for_promotion():
    year = Serving(grade="O1").play(COMMAND, *RAID, 6, 6, 1, 1, 6, 6, 6, 6, caution="2").year
    assert (year.verdict, year.promoted) == ("acquitted", "First Lieutenant")


def test_a_marine_cannot_cross_train_in_the_infantry():
    game = Serving("marines").play(SPECIAL, 1, branch_cross_train=None)
    assert game.options == ["Cavalry", "Artillery", "Support"]


def test_an_apprentice_who_lapses_as_a_term_begins_has_its_seniority():
    game = Serving("merchants", "O0", years=[], life={"posting": Posting(grade_since=16)})
    assert game.play(3, 4, 1, 1).skill_dms == [2, 1]


def test_a_merchant_recruits_dm_is_for_the_new_term_and_gives_way_to_a_commission():
    def reasons(*examination):
        year = Serving("merchants", terms=0, years=[]).play(2, 3, *examination).year
        return year.promoted, [dm.reason for dm in year.skill_throw.dms]

    assert reasons(1, 1) == ("", ["term 1", "skill gained on 6+", "new term as an enlisted merchant"])
    assert reasons(6, 6) == ("Steward", ["term 1", "promoted as an officer", "skill gained on 6+"])


def test_gains_are_told_in_words_and_listed_without_echoes():
    gains = [Gain("Rifle", 2, "Gun Combat"), Gain("+1 Str", 1), Gain("Vac Suit", 2, "Vacc Suit")]
    assert Learning(gains).name == "a level each of Rifle and Vac Suit, and half a point of Str"
    assert Learning([*gains[:1], Gain("Rifle", 1)]).name == "a level and a half of Rifle"
    assert [gain.name for gain in gains] == ["Rifle +1 (Gun Combat)", "Str +½", "Vac Suit +1"]


@pytest.mark.parametrize(
    ("caution", "switches", "verdict"),
    [("0", [], ""), ("1", [], "reduced"), ("0", ["literal_court_martial"], "reduced")],
)
def test_a_court_martial_follows_playing_safe(caution, switches, verdict):
    game = Serving(grade="E5", switches=switches).play(COMMAND, 5, 6, 6, 6, 3, 3, 2, 1, caution=caution)
    assert (game.year.assignment, game.year.verdict) == ("Internal Security", verdict)
    assert game.service.grade == (4 if verdict else 5)


def test_a_dishonourable_discharge_costs_three_rolls_the_pension_and_any_later_career():
    game = Serving(terms=5).play(COMMAND, *RAID, 6, 6, 1, 1, 3, 2, caution="2")
    assert (game.service.ended, len(game.service.muster), game.service.pension) == ("dishonoured", 2, 0)
    assert (game.character.age, game.question) == (24, None)


def test_a_draftee_rolls_officer_training_again_in_the_first_term():
    assert Serving(terms=0, drafted=True).play(SPECIAL, 6, 5).year.assignment == "Recruiting"
    assert Serving(terms=1, drafted=True).play(SPECIAL, 6).service.rank == "Second Lieutenant"


def test_an_old_hand_is_asked_to_teach_only_under_the_original_throws():
    old_hand = {"skills": {"Survival": 4}, "life": {"posting": Posting(attended=["Commando School"])}}
    game = Serving(switches=["classic_skills"], **old_hand).play(SPECIAL, 3)
    assert game.character.skills == {"Survival": 4, "Instruction": 2}
    game = Serving(**old_hand).play(SPECIAL, 3)
    assert (game.year.assignment, game.skill_dms) == ("Commando School", [4])


def test_a_marines_blade_is_a_cutlass():
    game = Serving("marines").play(COMMAND, 3, 4, 1, 1, 4, 4, 6, 4, 4, table="marine_life")
    assert [(gain.skill, gain.rolled) for gain in game.year.gains] == [("Long Blade", "Cutlass")]


def test_the_navy_retains_on_a_six_and_medals_help_promotion():
    game = Serving("navy", switches=["classic_skills"], life={"term": Term(years_left=2)})
    game.play(1, 1, 6, 6, 5, 5, 2, 2, 1, 1, 6, 6, 6, 1, 1)
    assert [year.assignment for year in game.service.years[1:]] == ["Battle", "Battle"]
    assert (game.service.years[1].medal, game.roll("Promotion").total) == ("MCG", 6)


def test_a_planetary_navy_has_no_grade_above_commodore():
    game = Serving("navy", "O7", force="Planetary Navy").play(6, 6, 1, 1, 6, 6, 1, 2, 6, 6)
    assert (game.year.assignment, game.service.grade) == ("Battle", grade_of("O7"))


def test_a_second_transfer_binds_a_scout_to_the_bureaucracy():
    game = Serving("scouts", "E0", terms=2).play(6, 6, 6, 6, 3, 4, 3, 4, 1, 1, transfer="no")
    assert (game.service.branch, game.service.code(game.service.grade)) == ("Operations", "IS-3")


def test_a_special_mission_adds_an_automatic_skill():
    game = Serving("scouts", "E0").play(5, 5, 6, 6, 2, 2, 2)
    assert (game.skill_dms, game.character.skills) == ([1, 1], {"Bribery": 2})


@pytest.mark.parametrize(("skills", "rank"), [({"Steward": 3}, ""), ({"Steward": 4}, "Assistant Purser")])
def test_an_examination_needs_whole_levels(skills, rank):
    assert Serving("merchants", "O1", skills=skills).play(2, 3, 6, 6, 6, 6).year.promoted == rank


def test_a_fledgling_line_transfers_down_to_the_free_traders():
    game = Serving("merchants", "O0", force="Fledgling Line").play(1, 1, 3, 4, 1, 1, 6, 6, 6, 6, 4)
    assert (game.service.force, game.service.rank, game.year.bonus) == ("Free Traders", "4th Officer", 10_000)


def test_a_twelve_compels_another_term():
    game = Serving().play(6, 6, step="career.reenlist", wish="leave", caution=None, table=None, study=None)
    assert "held for another term" in game.journal


def test_an_ageing_crisis_leaves_one_point_or_kills():
    for crisis, alive in (((4, 4), True), ((1, 1), False)):
        game = Serving(upp="177777", life={"brownie_points": -1})
        with game.arranging() as table:
            table.get(Life).who.age = 34
        game.play(1, 1, 6, 6, 6, 6, *crisis, step="career.end_of_term")
        assert (game.character.scores["Str"], game.character.alive) == (1, alive)


def test_a_colonel_of_six_terms_has_nine_rolls_and_a_pension():
    game = Serving(grade="O6", terms=6).play(*[6] * 9, step="career.muster_out", muster="raised")
    assert (len(game.service.muster), game.service.pension, game.character.scores["Soc"]) == (9, 6000, 15)


def test_a_free_trader_captain_keeps_the_ship_and_repeats_pay_it_off():
    game = Serving("merchants", "O5", force="Free Traders", branch="Free Trader")
    who = game.play(6, 6, 1, 1, step="career.muster_out", muster="raised").character
    assert (who.ship, who.ship_years_paid) == ("free_trader", 20)
    assert who.scores["End"] == 9


def test_a_repeated_weapon_may_be_a_skill():
    who = (
        Serving(terms=2, skills={"Rifle": 2}).play(4, 4, step="career.muster_out", muster="benefit").character
    )
    assert ([item.what for item in who.kit], who.skills) == (["rifle"], {"Rifle": 4})


def test_the_published_naval_doctor_is_a_lieutenant_at_twenty_six():
    life = Life(who=traveller("c2", upp="777AAA", age=18), wanted=["navy"])
    game = (
        Game(entities=[life]).run("career.path").answer("Naval Academy", dice=[6, 6, 6, 6, 4, 6, 6, 1, 1, 1])
    )
    game.answer("Medical School", dice=[6] * 6).answer("Imperial Navy", policy=answering(table=None))
    who = game.table.get(Life).who
    assert (who.age, who.careers[0].rank, who.careers[0].branch, who.level("Medical")) == (
        26,
        "Lieutenant",
        "Medical",
        4,
    )


def test_failing_an_academy_means_the_draft_and_a_short_term():
    life = Life(who=traveller("c2", age=18))
    game = Game(entities=[life]).run("career.path").answer("Military Academy", dice=[6, 6, 1, 1])
    life = game.answer("Infantry", policy=lambda *_: None).table.get(Life)
    assert (life.service.career, life.service.drafted, life.who.age - len(life.service.years)) == (
        "army",
        True,
        19,
    )
    assert life.term.years_left + len(life.service.years) == 3


def test_the_drafts_sixth_result_is_thrown_again_and_a_later_career_has_no_draft():
    game = Game(entities=[Life(who=traveller("c2"))]).run("career.path").answer("Marines", dice=[1, 1, 6, 3])
    assert "Infantry" in game.options
    veteran = Life(who=traveller("c2", careers=[Service(career="army")]), joins=False)
    game = Game(entities=[veteran]).run("career.path").answer("Marines", dice=[1, 1])
    assert (game.question, game.table.find(Life)) == (None, None)
