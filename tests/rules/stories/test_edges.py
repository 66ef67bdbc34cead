"""An edge outlasts the story that won it."""

import pytest

from offtime.engine.entities import to_json
from offtime.model.story import Story
from tests.playing import Game

PACK = """
[stories.feud]
kind = "{kind}"
aim = "Outlast them"
wait.call = "Face them"
text = "They were waiting."
ways.talk = {{ label = "Talk", by = ["Int"], won.says = "They left.", lost.says = "They stayed." }}

[stories.alarm]
kind = "job"
aim = "Test a strongroom"
text = "The room was shut."
ways.hide = {{ label = "Fail convincingly", won = {{ says = "There was a way in.", edge = {edge} }} }}
"""


@pytest.mark.parametrize(
    ("kind", "edge", "kept"), [("goal", 2, 2), ("scheme", 2, 2), ("job", 2, None), ("goal", -1, None)]
)
def test_an_unspent_edge_passes_to_the_goal_or_scheme(kind, edge, kept):
    game = Game(packs={"mine": PACK.format(kind=kind, edge=edge)})
    (feud,) = game.run("story.begin", story=to_json(Story(plot="feud"))).table.all(Story)
    game.run("story.begin", story=to_json(Story(plot="alarm", parent=feud.id))).answer("hide")
    assert game.table.get(Story, feud.id).counts.get("edge") == kept
    game.run("story.take_up", thread_id=feud.id)
    assert ("+2" in game.question.options[0].hint) == bool(kept)
