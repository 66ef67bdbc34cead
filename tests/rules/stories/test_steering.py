"""Destinations, passage towards them, and the week's personal call."""

import pytest

from offtime.model.now import Week
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rules.core.heading import heading
from offtime.rules.stories.goals import goals
from offtime.rules.week.options.calls import may_call
from offtime.rules.week.sailings import lift
from tests.playing import Game
from tests.rules.stories.jobbing import played_out
from tests.rules.stories.test_storylines import with_own_goal


def test_a_standing_destination_marks_the_ship_that_goes_nearer():
    ship = {"type": "free trader", "jumps": 1, "berths": ["working"], "post": "cargo hand", "medic": 0}
    sailings = [{**ship, "name": "Otter", "to": "1909"}, {**ship, "name": "Heron", "to": "2010"}]
    game = Game().run("heading.set", hex="2111").run("passage.choose", sailings=sailings)
    marked = ["Nearer to Far Anchor" in it.hint for it in game.question.options if it.id.startswith("ship")]
    assert marked == [False, True]
    assert game.question.default == "ship2"


def test_with_no_ship_going_that_way_passage_can_be_sought():
    game = Game().run("heading.set", hex="2111").run("passage.choose", sailings=[])
    game.answer("seek", dice=[1, 1, 1])
    assert any("Far Anchor" in it.hint for it in game.question.options if it.id.startswith("ship"))


@pytest.mark.parametrize(("bound_for", "name"), [("1909", "Harrow"), ("1911", "Tallow")])
def test_a_called_lift_takes_the_heading(bound_for, name):
    game = (
        Game(uwp="X788000-0").run("heading.set", hex=bound_for).run("passage.look").answer("lift", dice=[1])
    )
    played_out(game.run("clock.run", days=7)).run("passage.look")
    assert [it.label for it in game.question.options if it.id.startswith("ship")] == [f"{name} ({bound_for})"]


def test_a_lift_goes_into_a_red_zone_that_it_was_asked_for():
    game = Game()
    with game.arranging() as table:
        table.get(World, "1909").zone = "R"
    table = game.table
    assert lift(table, table.rules.week.sailings.lift, "1909")["to"] == "1909"


def test_a_destination_is_forgotten_by_setting_it_to_here():
    game = Game().run("heading.set", hex="2111")
    assert heading(game.table).name == "Far Anchor"
    assert heading(game.run("heading.set", hex="1910").table) is None


def test_one_personal_call_a_week_needs_no_options_box():
    game = with_own_goal()
    played_out(game.run("clock.run", days=goals(game.table)[0].wakes - game.table.now.day))
    goal = goals(game.table)[0]
    game.run("call.make").answer(goal.id)
    assert (game.question.step, game.table.get(Story, goal.id).call) == ("story.choose", "")
    assert "personal call" in game.table.get(Week).done


def test_no_personal_call_is_offered_in_the_middle_of_a_scene():
    game = with_own_goal()
    with game.arranging() as table:
        table.get(Week).number, goals(table)[0].wakes = 1, None
    assert may_call(game.table)
    game.run("patron.meet")
    assert game.question
    assert not may_call(game.table)
