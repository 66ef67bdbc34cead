"""What a story says must agree with what its effects mark, and be understood without the rest of the page."""

import re

import pytest

from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import slots_in

PLOTS = rulebook().stories.by_id
GOALS = rulebook().plots.on("goal")
each_goal = pytest.mark.parametrize("goal", GOALS.values(), ids=[*GOALS])


def test_every_offered_goal_sums_up_in_its_own_words():
    shared = PLOTS["own_revenge"].tracks["progress"].learnt["8"].says
    sums = [tuple(goal.tracks["progress"].learnt["8"].says) for goal in GOALS.values()]
    assert len({*sums, tuple(shared)}) == len(GOALS) + 1


@each_goal
def test_an_affair_can_be_spoken_of_by_the_hero_and_the_foe(goal):
    """Otherwise “Jessamy let slip something about Jessamy’s record”."""
    for words in goal.cast["affair"].one_of:
        assert not {"hero", "foe"} & {*slots_in(words)}, words


@each_goal
def test_each_ending_of_a_goal_says_what_was_won(goal):
    wins = [goal.scenes["won"].does, *(way.won for way in goal.scenes["face"].ways.values())]
    endings = [it.ending for it in wins if it.end != "open"]
    assert len({*endings}) == len(endings)
    assert [it for it in endings if re.match(r"(won|solved|found|freed|saved|cleared)?(,|$)", it)] == []
