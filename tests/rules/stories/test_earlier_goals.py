"""A goal says what went before it, and an old foe is no stranger."""

import pytest

from offtime.engine.entities import to_json
from offtime.model.story import Story
from offtime.rulebook.prose import first_name
from offtime.rules.stories.ending import end_thread
from offtime.rules.stories.slots import person_in
from tests.rules.stories.test_goal_shapes import go_to, goal_in, own


def after_a_goal(status="done", ending="won, on terms"):
    game = own(teller="offtime")
    with game.arranging() as table:
        first = table.get(Story, goal_in(game).id)
        end_thread(table, first, status, ending)
    return game, first, person_in(game.table, first, "foe")


def opened(game):
    while game.question:
        game.answer()
    return next(it.text for it in reversed(game.entries) if "made up" in it.text or "Court of" in it.text)


def finale_of(game):
    go_to(game, "finale")
    goal = goal_in(game)
    with game.arranging() as table:
        table.now.hex = goal.hex
    return goal_in(game.run("story.take_up", thread_id=goal.id)).situation


@pytest.mark.parametrize("shape", ["other", "revenge", "find", "mystery"])
def test_a_second_goal_about_the_same_foe_recalls_the_first(shape):
    game, _, foe = after_a_goal()
    opening = opened(
        game.run("goal.choose", who_id="c1").answer("own", purpose="End it", shape=shape, name=foe.name)
    )
    assert f"{first_name(foe)} had stood in the way once before, in “Settle it” (won, on terms)" in opening
    assert f"{foe.name}, an old adversary" in opening or shape == "find"
    assert foe.role not in opening
    assert "“Settle it” (won, on terms)" in finale_of(game)


def test_a_goal_that_grows_from_an_aftermath_recalls_it():
    game, first, _ = after_a_goal("failed", "")
    sequel = Story(occasion="rise_seat", parent=first.id)
    opening = opened(game.run("story.begin", story=to_json(sequel), source=to_json(first.cast)))
    assert "but for “Settle it” (lost)." in opening
    assert finale_of(game).startswith("The road here had begun with “Settle it” (lost).")


def test_a_goal_against_someone_else_recalls_nothing():
    game, _, _ = after_a_goal()
    assert "Settle it" not in opened(game.run("goal.choose", who_id="c1").answer("own", purpose="End it"))
