"""However a goal is won, its ending tells the reader what the traveller set out to learn."""

import re

import pytest

from offtime.rulebook.prose import slots_in
from tests.rules.stories.test_goal_endings import GOALS, each_goal, ways_in

# The hidden truth that answers each goal which asks a question.
ANSWERS = {
    "first": "home_fallen home_seed mystery_pickle rescue_hulk revenge_regatta revenge_wrecker "
    "rise_examination rise_margrave",
    "second": "abandoned_platoon find_friend find_kin find_comrade mystery_citation mystery_empty_ship "
    "mystery_survey name_court_martial name_piracy name_warrant revenge_rival rise_passed_over",
}
MONEY = re.compile(r"\.cr\}|\b(paid|pay|fee|fares|bill|bought|spent|money|bounty|a good part of)\b")


def wins(goal):
    """Each way that wins, and all the outcomes that it is told by."""
    for way in ways_in(goal, "face", "last"):
        if way.won.next == "won":
            yield way, [way.won, goal.scenes["won"].does]
        elif way.won.end == "done":
            yield way, [way.won]


@pytest.mark.parametrize(("pick", "id"), [(pick, id) for pick, ids in ANSWERS.items() for id in ids.split()])
def test_every_win_gives_the_answer_whichever_was_drawn(pick, id):
    for way, outcomes in wins(GOALS[id]):
        if any(pick in slots_in(words) for it in outcomes for words in it.says):
            continue
        drawn = {f"{pick}={it}" for it in GOALS[id].cast[pick].one_of}
        told = {term for it in outcomes for part in it.every() if part.says for term in part.needs}
        assert drawn <= told or drawn & {*way.needs}, way.label


@each_goal
def test_money_that_an_ending_moves_is_spoken_of(goal):
    for outcome in (
        *(way.won for way in ways_in(goal, "face")),
        *(goal.scenes[it].does for it in ("won", "gone")),
    ):
        for part in outcome.every():
            if part.gain or part.loss:
                assert MONEY.search(" ".join(part.says)), part.says
