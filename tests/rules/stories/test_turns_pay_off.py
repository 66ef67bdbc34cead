"""What an early turn puts by is brought out before the finale."""

import pytest

from tests.rules.stories.jobbing import played_out, playing
from tests.rules.stories.test_goal_shapes import PLOTS, go_to, goal_in, own


def test_no_payoff_can_be_crowded_out_by_a_recent_joke():
    assert [id for id, plot in PLOTS.on("turn.last").items() if plot.tone == "light"] == []


@pytest.mark.parametrize(
    ("plot", "way", "tone"),
    [
        ("turn_sleepless", "implant", "serious"),
        ("turn_locked_armour", "rent", "serious"),
        ("turn_umpire", "play", "light"),
    ],
)
def test_an_early_turn_comes_back_on_the_eve(plot, way, tone):
    pack = "".join(f'stories.{id}.needs = ["in_jump"]\n' for id in PLOTS.on("turn.early") if id != plot)
    game = go_to(own(tone=tone, packs={"only": pack}), "early_turn", progress=2)
    game.run("clock.run", days=goal_in(game).wakes - game.table.now.day)
    assert playing(game).plot == plot
    played_out(game.answer(way))
    assert playing(go_to(game, "eve")).plot == f"{plot}_at_the_end"
