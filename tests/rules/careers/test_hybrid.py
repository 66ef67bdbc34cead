"""The article's worked examples and optional rules."""

from fractions import Fraction

import pytest

from offtime.engine.bulk import BulkTable
from offtime.model.career import Service
from offtime.model.character import skill_label
from offtime.model.errors import Refused
from offtime.model.life import Term
from offtime.model.settings import Settings
from offtime.rules.careers.calculator import work_out
from tests.careers import Serving

COMMAND, SPECIAL = 1, 6
RAID, GARRISON = (1, 1), (3, 4)


def worked(**assignment):
    return work_out(BulkTable(1, Settings()), **{"term": 2, "dice": "3 4", **assignment})


@pytest.mark.parametrize(
    ("assignment", "dms"),
    [
        ({"target": 5}, [2]),
        ({"target": 3}, [2]),
        ({"target": 6}, [1]),
        ({"target": 7}, []),
        ({"target": 8}, []),
        ({"target": 9}, [-1]),
        ({"target": 11}, [-1]),
        ({"no_skill": True}, [-2]),
        ({"no_skill": True, "automatic": 1}, [1]),
        ({"term": 1, "automatic": 2}, [1, 2]),
        ({"school": "5," * 10}, [4]),
        ({"school": "4+ 4+", "automatic": 1, "target": 5}, [1, 1]),
        ({"term": 1, "related_terms": 3}, []),
        ({"term": 1, "related_terms": 1}, [1]),
        ({"term": 5, "promoted": "officer"}, [-1, 1]),
        ({"term": 7, "promoted": "nco"}, [-2, 1]),
        ({"term": 12}, [-3]),
    ],
)
def test_dms(assignment, dms):
    assert [dm.value for dm in worked(**assignment).throw.dms] == dms


@pytest.mark.parametrize(
    ("assignment", "mean"),
    [({"no_skill": True}, "11/18"), ({}, "1"), ({"automatic": 3}, "119/72"), ({"automatic": 6}, "7/3")],
)
def test_mean_levels(assignment, mean):
    odds = worked(**assignment).odds
    assert sum(halves / 2 * share for halves, share in odds.items()) == pytest.approx(float(Fraction(mean)))


@pytest.mark.parametrize(
    "bad", [{"term": 0}, {"school": "7"}, {"dice": "3"}, {"dice": "0 7"}, {"target": 5, "no_skill": True}]
)
def test_the_calculator_refuses(bad):
    with pytest.raises(Refused):
        worked(**bad)


def test_half_levels_are_written_as_the_article_says():
    assert [skill_label("Rifle", n) for n in (1, 2, 3)] == ["Rifle-0", "Rifle-1", "Rifle-(1)"]


def test_a_raid_is_plus_two_and_the_skill_is_seen_before_it_is_placed():
    game = Serving().play(COMMAND, *RAID, 6, 6, 1, 2, 1, 2, 2, 2, 6, table="infantry", place=None)
    assert game.options == ["Recon:2", "Perception:2", "Recon:1", "Perception:1"]
    game.answer("Recon:1", dice=[3]).answer("infantry")
    assert game.skill_dms == [2]
    assert game.character.skills == {"Recon": 1, "Heavy Weapons": 1}


def test_automatic_skills_are_filled_first_and_a_shortfall_is_lost():
    game = Serving(terms=0, years=[]).play(3, 3, 6)
    assert game.skill_dms == [1, 2]
    assert game.character.skills == {"Rifle": 2, "Recon": 1}


def test_commando_school_is_plus_four_with_one_level_in_each_skill():
    game = Serving().play(SPECIAL, 3, 6, 6, study=None)
    game.answer("Stealth:2")
    assert not [id for id in game.options if id.startswith("Stealth")]
    game.answer("Recon:1")
    assert "Recon:1" in game.options and "Recon:2" not in game.options
    game.answer("Recon:1").answer("Survival:2")
    assert (game.skill_dms, game.character.skills) == ([4], {"Stealth": 2, "Recon": 2, "Survival": 2})
    assert game.life.posting.qualified == ["Commando"]


@pytest.mark.parametrize(
    ("past", "terms", "dms"), [("navy", 3, [2]), ("navy", 1, [1, 2]), ("marines", 3, [-1, 2])]
)
def test_three_navy_terms_count_as_one_in_the_marines(past, terms, dms):
    assert (
        Serving("marines", terms=0, years=[], earlier=[Service(career=past, terms=terms)]).play().skill_dms
        == dms
    )


def test_an_unrelated_career_starts_afresh():
    assert Serving(terms=0, years=[], earlier=[Service(career="scouts", terms=4)]).play().skill_dms == [1, 2]


@pytest.mark.parametrize(
    ("grade", "used", "dms"), [("E1", False, [-2]), ("E2", False, [1, -2]), ("E4", True, [-2])]
)
def test_only_the_first_promotion_to_an_nco_grade_counts(grade, used, dms):
    game = Serving(grade=grade, life={"term": Term(years_left=1, nco_promoted=used)})
    assert game.play(COMMAND, *GARRISON, 6, 6).year.promoted and game.skill_dms == dms


@pytest.mark.parametrize(
    ("grade", "rank", "counts"), [("E2", "Able Spacehand", False), ("E3", "Petty Officer Third Class", True)]
)
def test_the_navys_ncos_are_its_petty_officers(grade, rank, counts):
    year = Serving("navy", grade).play(1, 1, 6, 6, 3, 3, 6, 6).year
    assert year.promoted == rank
    assert any("NCO" in dm.reason for dm in year.skill_throw.dms) == counts


@pytest.mark.parametrize(("terms", "dms"), [(1, [1]), (2, [1, 1])])
def test_a_scout_offices_skill_dm_goes_on_the_throw_for_levels(terms, dms):
    game = Serving("scouts", "E0", terms=terms).play(4, 4, 6, 6)
    assert (game.year.assignment, game.skill_dms) == ("Mission", dms)


@pytest.mark.parametrize(
    ("faces", "failed", "medal"), [((2, 2), True, ""), ((2, 3), False, ""), ((6, 6), False, "MCUF")]
)
def test_a_rolled_course_can_be_failed(faces, failed, medal):
    game = Serving(switches=["rolled_duties"]).play(SPECIAL, 3, *faces, 1, 1)
    assert (game.year.failed_course, game.year.medal) == (failed, medal)
    assert game.life.posting.qualified == ([] if failed else ["Commando"])
    assert game.life.brownie_points == 1 + (not failed) + bool(medal)


def test_a_rolled_specialist_school_has_trainings_promotion_and_plus_one():
    game = Serving(switches=["rolled_duties"]).play(SPECIAL, 2, 3, 4, 3, 3)
    assert (game.roll("Promotion").target, game.year.promoted, game.skill_dms) == (6, "Lance Corporal", [1])


def test_an_attache_is_promoted_outright_and_learns_nothing():
    game = Serving(grade="O1").play(SPECIAL, 6, 1)
    assert (game.service.rank, game.year.skill_throw, game.character.scores["Soc"]) == (
        "First Lieutenant",
        None,
        8,
    )


def test_the_attache_variant_throws_at_plus_three_even_if_already_promoted():
    game = Serving(grade="O1", switches=["attache"], life={"term": Term(years_left=1, promoted=True)})
    game.play(SPECIAL, 6, 1, 1, 1, 4, 4, study="Diplomacy:2")
    assert (game.roll("Promotion").total, game.year.promoted) == (6, "First Lieutenant")
    assert (game.skill_dms, game.character.skills) == ([1, -2], {"Diplomacy": 2})


def test_roll_under_turns_nine_up_into_five_down_and_moves_the_target():
    game = Serving(upp="777767", switches=["roll_under"]).play(COMMAND, 5, 5, 6, 6, 4, 5, 4, 4)
    decoration = game.roll("Decoration")
    assert (decoration.target, decoration.total, decoration.under, game.year.medal) == (5, 5, True, "MCUF")
    assert not game.roll("Throw for skill levels").under
    game = Serving(switches=["roll_under"]).play(COMMAND, *GARRISON, 3, 3)
    assert (game.roll("Promotion").target, game.roll("Promotion").total, game.service.grade) == (8, 8, 2)


@pytest.mark.parametrize(
    ("older", "t4"), [("Persuasion", "Fast Talk"), ("Environ", "Perception"), ("Navigation", "Astrogation")]
)
def test_older_skills_have_t4_names(older, t4):
    assert t4 in BulkTable(1, Settings()).rules.careers.skills.choices[older]


def test_the_published_army_example_under_the_original_throws():
    game = Serving(
        upp="6662A7",
        branch="Artillery",
        terms=0,
        years=[],
        switches=["classic_skills"],
        life={"term": Term(years_left=4)},
    )
    game.play(6, *(3, 4, 4, 4, 4), *(3, 4, 4, 3, 3), *(3, 4, 5, 1, 2, 5, 5, 3), table="nco")
    assert (game.service.rank, game.character.skills) == (
        "Corporal",
        {"Rifle": 2, "Computer": 2, "Tactics": 2},
    )
    game.answer("stay", dice=[4, 5]).answer("0", dice=[SPECIAL, 5, SPECIAL, 6, 5, 3, 5])
    years = game.service.years
    assert [year.assignment for year in years[:6]] == [
        *("Initial Training", "Garrison", "Garrison", "Training", "Recruiting", "Officer Candidate School")
    ]
    assert [gain.skill for year in years[4:6] for gain in year.gains] == [
        "Fast Talk",
        "Leadership",
        "Computer",
        "Forward Observer",
    ]
    assert years[5].promoted == "Second Lieutenant"
