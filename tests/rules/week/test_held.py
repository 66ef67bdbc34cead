"""The week's personal call cannot be made from inside a scene that holds the party."""

import pytest

from offtime.engine.turn import autoplay
from offtime.model.story import Story
from offtime.rules.core.threads import open_thread
from offtime.rules.week.options.calls import may_call
from tests.playing import Game


def with_a_lead(seed):
    game = Game(seed=seed, teller="offtime")
    with game.arranging() as table:
        open_thread(table, Story(kind="goal", text="Find her", call="Seek out Ana", waiting=True))
    assert may_call(game.table)
    return game


def asked(question, step, **args):
    """A game that this step has brought to that question."""

    def policy(it, turn):
        return None if it.id == question else autoplay(it, turn)

    games = (with_a_lead(seed).run(step, policy=policy, **args) for seed in range(200))
    return next(it for it in games if it.question)


@pytest.mark.parametrize(
    ("question", "step", "args"),
    [
        ("law.plead", "law.stop", {"offence": "brawling", "who_id": "c1"}),
        ("law.plead", "law.check", {"offence": "brawling", "who_id": "c1"}),
        ("encounter.confront", "encounter.persons", {}),
        ("event.illegal", "event.black_market", {}),
    ],
)
def test_the_call_waits_until_the_scene_is_over(question, step, args):
    game = asked(question, step, **args)
    assert not may_call(game.table)
    assert game.interrupt("call.make").question.id == question
    game.answer(policy=autoplay)
    assert may_call(game.table)
