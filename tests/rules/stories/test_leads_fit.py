"""An investigation turns up papers and witnesses. An undertaking needs backers, permits and means."""

import pytest

from offtime.model.story import Story
from offtime.rulebook.book import rulebook
from offtime.rules.stories.beginning import deal
from offtime.rules.stories.goals import goals
from tests.rules.stories.test_goal_prizes import begun
from tests.rules.stories.test_goal_shapes import own

PLOTS = rulebook().plots
UNDERTAKINGS = {"ship", "debt", "rise", "settlement", "homecoming", "rescue"}
KINDS = {on.removeprefix("goal."): id for id, it in PLOTS.on("goal").items() for on in it.on if on != "goal"}


def leads_drawn(game, number=8):
    with game.arranging() as table:
        (goal,) = goals(table)
        leads = [Story(occasion="lead", parent=goal.id) for _ in range(number)]
        for lead in leads:
            deal(table, lead, goal.cast)
    return {it.plot for it in leads}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_goal_draws_leads_that_fit_it_and_none_twice(kind):
    drawn = leads_drawn(begun(KINDS[kind]))
    assert len(drawn) == 8
    assert drawn <= {*PLOTS.on("lead.undertaking" if kind in UNDERTAKINGS else "lead")}


@pytest.mark.parametrize(("shape", "occasion"), [("other", "lead.undertaking"), ("mystery", "lead")])
def test_so_does_a_goal_of_the_players_own(shape, occasion):
    assert leads_drawn(own(shape)) <= {*PLOTS.on(occasion)}


def test_an_investigation_that_grew_from_an_undertaking_has_its_own_leads():
    game = begun("name_warrant")
    with game.arranging() as table:
        goals(table)[0].parent = table.add(Story(id="t0", kind="goal", plot="debt_surety", status="done")).id
    assert leads_drawn(game) <= {*PLOTS.on("lead")}
