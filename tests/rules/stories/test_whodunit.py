"""A mystery is a question until near its end, and its answer is somebody who has been met."""

import re

import pytest

from offtime.model.person import Person
from offtime.model.story import Story
from offtime.rulebook.prose import first_name
from offtime.rules.core.circle import is_jailed
from offtime.rules.stories.casting import cast_roles
from offtime.rules.stories.conditions import Truths
from offtime.rules.stories.goals import goals
from tests.rules.stories.jobbing import played_out
from tests.rules.stories.test_goal_shapes import PLOTS, go_to, goal_in
from tests.rules.stories.test_own_words import stated, to_the_kept_question
from tests.rules.stories.test_storylines import moved

TRAITS = {"mourner": "dry cough", "gainer": "click", "finder": "steel hand"}
SOUNDS = {"mourner": "two dry coughs", "gainer": "a click at every", "finder": "metal on metal"}


def suspect(game, role):
    return game.table.get(Person, goal_in(game).cast.id_of(role, Person))


def done_by(role):
    game = stated()
    name = suspect(game, role).name
    with game.arranging() as table:
        (goal,) = goals(table)
        goal.cast.picks["culprit"], goal.cast.words["culprit"] = role, name
        goal.wakes, goal.due, goal.ticks = None, None, {}
    return game


def investigated(game, pips):
    for pip in range(1, pips + 1):
        played_out(played_out(moved(game, progress=pip)).run("clock.run", days=7))
    return game


def charging(game, role, **counts):
    return to_the_kept_question(go_to(game, "suspicion", **counts).answer(role))


def at_the_furnace(evidence):
    return go_to(done_by("gainer"), "furnace", evidence=evidence)


def test_nothing_before_the_last_pip_depends_on_who_did_it():
    games = [investigated(done_by(role), 5) for role in TRAITS]
    assert len({it.journal for it in games}) == 1
    for role, trait in TRAITS.items():
        assert suspect(games[0], role).name in games[0].journal
        assert trait in games[0].journal


@pytest.mark.parametrize("role", SOUNDS)
def test_the_last_pip_has_a_clue_that_fits_only_the_culprit(role):
    game = done_by(role)
    with game.arranging() as table:
        goals(table)[0].counts["progress told"] = 7
    journal = played_out(moved(game, progress=8)).journal
    assert [it for it, sound in SOUNDS.items() if sound in journal] == [role]


def test_the_ways_of_accusing_give_nothing_away():
    offers = [go_to(done_by(role), "suspicion").question.options for role in TRAITS]
    assert offers[0] == offers[1] == offers[2]


@pytest.mark.parametrize("role", TRAITS)
def test_the_culprit_is_named_in_the_finale_and_jailed_afterwards(role):
    game = done_by(role)
    culprit = suspect(game, role)
    charging(game, role).answer("stock")
    assert goal_in(game).kept["The truth"].startswith(f"It was {culprit.name}.")
    assert "charged the right person" in game.journal
    played_out(played_out(game.answer("publish", dice=[1, 1, 1])).run("clock.run", days=14))
    assert is_jailed(game.table, game.table.get(Person, culprit.id))
    assert f"the freedom of {culprit.name}" not in game.journal


def test_a_false_charge_is_among_the_costs():
    game = done_by("finder")
    innocent = suspect(game, "gainer")
    played_out(charging(game, "gainer").answer("stock").answer("keep"))
    assert f"a false charge against {innocent.name}" in game.journal


def test_the_players_own_truth_leaves_the_suspects_alone():
    game = done_by("finder")
    charging(game, "gainer").answer("own", words="It was the mate")
    played_out(played_out(game.answer("publish", dice=[1, 1, 1])).run("clock.run", days=14))
    assert not re.search("wrong person|would be tried|pleaded guilty", game.journal)


def test_evidence_can_win_the_case_without_the_file():
    assert "evidence" not in at_the_furnace(1).options
    assert "without the file" in at_the_furnace(2).answer("evidence").journal


def test_what_was_gathered_still_counts_when_the_file_is_burnt():
    journal = at_the_furnace(0).answer("swear").journal
    assert "showed the official account to be false" in journal
    assert "no proof" not in journal


def test_no_lead_supposes_a_disaster():
    game = stated(part="was_there")
    with game.arranging() as table:
        goals(table)[0].counts["witnesses"] = 2
    holds = Truths(game.table, Story(parent=goal_in(game).id, listed=False)).holds
    disaster = re.compile("families|calling for help|come through it|worst of it|wreck|lost somebody")
    leads = PLOTS.fitting("lead.affair", holds)
    assert len(leads) > 8
    assert [id for id, it in leads.items() if disaster.search(it.model_dump_json())] == []


@pytest.mark.parametrize("id", ["mystery_empty_ship", "mystery_citation", "mystery_survey"])
def test_an_offered_mystery_keeps_its_answer_until_the_seventh_pip(id):
    learnt = PLOTS[id].tracks["progress"].learnt
    assert [pip for pip, it in learnt.items() if "{second}" in it.says] == ["7"]


def test_earlier_culprits_give_no_hint_of_the_next():
    game, roles = stated(), PLOTS["own_mystery"].cast
    with game.arranging() as table:
        (goal,) = goals(table)
        drawn = []
        for _ in range(30):
            del goal.cast.picks["culprit"]
            cast_roles(table, goal, {"culprit": roles["culprit"]})
            drawn.append(goal.cast.picks["culprit"])
    assert {*drawn} == {*TRAITS}
    assert any(len({*drawn[n : n + 3]}) == 1 for n in range(28))


def test_a_culprit_whom_the_player_has_renamed_is_unmasked_by_the_new_name():
    game = done_by("gainer")
    old = suspect(game, "gainer")
    game.run("edit.person", id=old.id).answer("save", name="Ysolde Marr")
    charging(game, "gainer").answer("stock")
    assert goal_in(game).kept["The truth"].startswith("It was Ysolde Marr.")
    assert old.name not in str(goal_in(game).cast)


def test_a_dead_culprit_is_not_arrested():
    game = done_by("finder")
    game.run("edit.person", id=suspect(game, "finder").id).answer("dies")
    played_out(charging(game, "finder").answer("stock").answer("publish", dice=[1, 1, 1]))
    assert "past arresting" in game.journal
    assert "would be tried" not in game.journal


def test_a_renamed_foe_takes_the_new_name_in_the_goal_but_a_namesake_does_not():
    game = stated()
    foe = suspect(game, "foe")
    first = first_name(foe)
    with game.arranging() as table:
        goals(table)[0].text = f"Ask {first} Other why {foe.name} hid {first}’s file"
    game.run("edit.person", id=foe.id).answer("save", name="Ysolde Marr")
    assert goal_in(game).text == f"Ask {first} Other why Ysolde Marr hid Ysolde’s file"


@pytest.mark.parametrize(
    ("was", "text", "now"),
    [
        ("Judson Pike", "Judson must find Judson Pike", "Judson must find Ysolde Marr"),
        ("Anna Pike", "Ask Anna about Anna Pike", "Ask Anna about Ysolde Marr"),
        ("Major Teague", "Ask Anna Teague why Teague ran", "Ask Anna Teague why Ysolde ran"),
        ("Zed", "Ask Zed Other about Zed", "Ask Zed Other about Ysolde"),
    ],
)
def test_a_new_name_passes_over_others_in_the_story_who_share_a_part_of_the_old_one(was, text, now):
    game = stated()
    foe = suspect(game, "foe")
    game.run("edit.person", id=suspect(game, "finder").id).answer("save", name="Anna Teague")
    game.run("edit.person", id=foe.id).answer("save", name=was)
    with game.arranging() as table:
        goals(table)[0].text = text
    game.run("edit.person", id=foe.id).answer("save", name="Ysolde Marr")
    assert goal_in(game).text == now
