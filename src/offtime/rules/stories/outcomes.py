"""What an outcome does, in order: its effects, its line, its endings, and the effects that follow."""

from collections.abc import Iterable

from offtime.engine.table import Table
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rulebook.schemas.plots import Outcome, Scene, Way
from offtime.rules.core.tasks import Result
from offtime.rules.stories import effects
from offtime.rules.stories.effects_on_holdings import SUM
from offtime.rules.stories.ending import end_thread
from offtime.rules.stories.slots import phrased, thread_of
from offtime.rules.stories.telling import tell_outcome


def apply(
    table: Table,
    story: Story,
    outcomes: Iterable[Outcome],
    scene: Scene,
    way: Way | None = None,
    result: Result = "won",
) -> list[Outcome]:
    """Their effects and their line. Returns the parts that applied, for `lead_on`."""
    parts = [*effects.parts_of(table, story, outcomes, f"{story.plot}.{story.scene}.{result}")]
    if any(it.loss for it in parts):
        story.cast.sums.pop(SUM, None)
    if any(it.says or it.tell for it in parts) or (way and way.retold):
        table.new_line()
    effects.take_effect(table, story, parts, effects.BEFORE_THE_LINE)
    said = tell_outcome(table, story, scene, parts, way, result)
    last_words = " ".join(filter(None, [story.situation * (not way), said]))
    for part in parts:
        ending = phrased(table, story, part.ending)
        about = thread_of(table, story) if not story.listed else table.find(Thread, story.parent)
        if part.settle != "open" and about and about.status == "open":
            end_thread(table, about, part.settle, ending, last_words)
        if part.end != "open" and story.status == "open":
            end_thread(table, story, part.end, ending, last_words)
    effects.take_effect(table, story, parts, effects.AFTER_THE_LINE)
    return parts
