"""A finale that is due keeps its place and its date, and a clock that fills then still counts."""

from offtime.model.story import Story
from offtime.rules.stories.effects import add_to_count
from tests.rules.stories.test_goal_prizes import begun


def goal_in(game):
    (goal,) = game.table.all(Story, where=lambda it: it.plot == "rise_seat")
    return goal


def with_counts(**counts):
    game = begun("rise_seat")
    with game.arranging() as table:
        goal = table.get(Story, goal_in(game).id)
        goal.opened -= 200
        goal.counts |= {"progress told": 8, **counts}
    return game.run("story.tracks", thread_id=goal.id)


def test_a_clock_that_fills_while_the_finale_waits_forewarns_the_foe_and_moves_nothing():
    game = with_counts(progress=8, clock=3)
    before = goal_in(game)
    with game.arranging() as table:
        add_to_count(table, table.get(Story, before.id), "clock", 1)
    goal = goal_in(game.run("story.tracks", thread_id=before.id))
    assert (goal.scene, goal.hex, goal.due, goal.beat) == ("finale", before.hex, before.due, before.beat)
    assert (goal.counts["clock"], goal.counts["edge"]) == (2, -2)
    assert "is forewarned" in " ".join(game.entries[-1].changes)


def test_when_both_tracks_fill_at_once_the_finale_comes_and_is_harder():
    game = with_counts(progress=8, clock=4, blows=1, stood=1)
    while game.question:
        game.answer()
    goal = goal_in(game)
    assert (goal.status, goal.scene, goal.counts["clock"], goal.counts["edge"]) == ("open", "finale", 2, -2)
