"""An offered goal ends on what was learnt, at a cost, and never on one throw."""

import pytest

from offtime.model.story import Story
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import slots_in
from tests.rules.stories.test_goal_prizes import begun

GOALS = rulebook().plots.on("goal")
each_goal = pytest.mark.parametrize("goal", GOALS.values(), ids=[*GOALS])


def ways_in(goal, *scenes):
    return [way for name in scenes for way in goal.scenes[name].ways.values()]


def reads_a_truth(outcome):
    return any(
        term.startswith(("first=", "second=", "third=")) for it in outcome.every() for term in it.needs
    )


def costs(outcome):
    """Whichever truths were drawn, and in a way that the reckoning counts."""
    ruins = [
        role
        for role, fate in outcome.fate.items()
        if role != "foe" and fate in ("falls", "jailed", "dies") and outcome.feel.get(role, 0) >= 0
    ]
    lowers = any(it < 0 for it in (outcome.soc, *outcome.standing.values()))
    return bool(outcome.loss or outcome.wound or outcome.law or outcome.days or lowers or ruins)


@each_goal
def test_every_ending_settles_a_truth_and_has_a_question_of_its_own(goal):
    bargains = [way.won for way in ways_in(goal, "face") if way.won.end != "open"]
    for outcome in (*bargains, goal.scenes["won"].does):
        assert reads_a_truth(outcome), outcome.says
        assert outcome.ask, outcome.says
    for scene in (goal.scenes["lost"], goal.scenes["gone"]):
        assert reads_a_truth(scene.does), scene.text
        assert scene.ask, scene.text


@each_goal
def test_an_early_end_settles_only_what_has_been_told(goal):
    for name in ("lost", "gone"):
        for case in filter(lambda it: it.needs, goal.scenes[name].does.every()):
            assert any(term.startswith("count.progress") for term in case.needs), case.says


@each_goal
def test_the_winning_throw_names_its_lever_whichever_was_learnt(goal):
    (way,) = [it for it in ways_in(goal, "face") if it.won.next == "won"]
    pick = way.won.cases[0].needs[0].partition("=")[0]
    told = {it.needs[0] for it in way.won.cases if it.says}
    assert told == {f"{pick}={it}" for it in goal.cast[pick].one_of}


@each_goal
def test_no_win_is_free_and_a_way_that_loses_says_so(goal):
    assert costs(goal.scenes["won"].does)
    assert costs(goal.scenes["last"].ways["persist"].won)
    for way in ways_in(goal, "face", "last"):
        if way.won.end == "done":
            assert way.price or costs(way.won), way.label
        if way.won.end == "failed" or way.won.next == "lost":
            assert way.hint.startswith("Loses the goal"), way.label


@each_goal
def test_one_lost_throw_does_not_lose_a_full_case(goal):
    for way in ways_in(goal, "finale", "face"):
        assert not (way.by or way.fight) or way.lost.next in ("face", "last"), way.label
    assert goal.scenes["last"].ways["stop"].won.says


@each_goal
def test_the_clock_is_named_for_the_foe_whose_moves_it_tells(goal):
    assert "foe" in slots_in(goal.tracks["clock"].name)


def test_the_last_chance_wins_the_goal_and_is_reckoned():
    game = begun("settle_veterans", "face")
    (goal,) = game.table.all(Story, where=lambda it: it.plot == "settle_veterans")
    game.run("story.go_on", thread_id=goal.id, next="last").answer("persist")
    assert game.table.get(Story, goal.id).status == "done"
    assert game.table.ledger.balance("c1") <= 3_000
