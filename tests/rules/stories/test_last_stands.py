"""Each offered goal is lost to a danger of its own, by the rules that all goals share."""

import pytest

from offtime.model.story import Story
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import slots_in
from tests.rules.stories.test_goal_endings import GOALS, each_goal
from tests.rules.stories.test_goal_prizes import begun

OWN = rulebook().stories.by_id["own_goal"]
SCENES = ("warning", "last_stand", "overrun")


def words_of(goal):
    warning, stand, overrun = (goal.scenes[name] for name in SCENES)
    parts = [*warning.does.any, *stand.outcomes.values()]
    return {
        *(it for scene in (stand, overrun) for it in (*scene.text, *scene.ask)),
        *(way.label for way in stand.ways.values()),
        *(it for part in parts for it in (*part.says, *part.ask)),
    }


@each_goal
def test_no_offered_goal_keeps_the_patterns_words(goal):
    assert not words_of(goal) & words_of(OWN)


@each_goal
def test_the_danger_names_its_price_and_tells_no_hidden_truth(goal):
    assert all("{bond.cr}" in it for it in goal.scenes["last_stand"].text)
    assert not {"first", "second", "third"} & {slot for it in words_of(goal) for slot in slots_in(it)}


@each_goal
def test_the_warning_is_not_given_after_the_danger_has_come(goal):
    assert [it.unless for it in goal.scenes["warning"].does.any] == [["count.stood"]]


@pytest.mark.parametrize("id", GOALS)
def test_to_yield_loses_the_goal(id):
    game = begun(id, "last_stand").answer("yield")
    (goal,) = game.table.all(Story, where=lambda it: it.plot == id)
    while goal.status == "open":
        goal = game.answer(game.question.options[0].id).table.get(Story, goal.id)
    assert goal.status == "failed"
