"""Enter takes the marked choice, so that must be the default."""

import pytest

from offtime.engine.questions import Field, Option, Question
from offtime.web.asking import lay_out

MEMOIR = Option(id="memoir", label="Write a memoir", fields=(Field(id="title", label="Title"),))


@pytest.mark.parametrize(
    ("other", "default", "marked"),
    [("rest", "rest", "rest"), ("rest", "memoir", "memoir"), ("cancel", "cancel", "memoir")],
)
def test_the_default_is_marked_except_in_a_form_that_the_player_asked_for(other, default, marked):
    options = (MEMOIR, Option(id=other, label=other))
    layout = lay_out(Question(id="q", step="s", prompt="?", options=options, default=default))
    assert [it.option.id for run in layout.runs for it in run.choices if it.is_main] == [marked]
