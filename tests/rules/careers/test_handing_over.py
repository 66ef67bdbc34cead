"""“Let the dice finish this career” finishes one career, and no more."""

import pytest

from offtime.engine.steps import Call
from offtime.model.life import Life
from offtime.rules.game import to_the_end_of_a_career
from tests.careers import Serving
from tests.playing import Game


def handed_over(seed, **args):
    return Game(seed=seed).run("career.begin", **args).answer(policy=to_the_end_of_a_career)


@pytest.mark.parametrize("seed", range(12))
def test_it_stops_at_the_choice_of_a_later_career(seed):
    game = handed_over(seed)
    (service,) = game.table.get(Life).who.careers
    assert service.ended and (game.question.id, game.options[0]) == ("career.later", "travel")


def test_it_stops_even_before_a_career_that_was_asked_for():
    game = handed_over(1, careers=["army", "marines"])
    assert (game.question.id, game.question.default) == ("career.later", "Marines")


def test_it_does_not_begin_the_next_travellers_life():
    game = Serving(terms=5).play(1, 1, 1, 6, 6, 1, 1, 3, 2, caution=None)
    game.progress.agenda.append(Call("career.begin"))
    game.answer("2", policy=to_the_end_of_a_career)
    assert (game.question.id, game.table.get(type(game.who), "c2").careers[0].ended) == (
        "career.begin",
        "dishonoured",
    )
