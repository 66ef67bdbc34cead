"""Choosing a plot for an occasion."""

from collections.abc import Container

from offtime.engine.table import Table
from offtime.model.deck import SERIOUS_BETWEEN_JOKES
from offtime.model.story import Cast, Story
from offtime.rulebook.schemas.plots import Plot
from offtime.rules.stories.casting import can_cast
from offtime.rules.stories.conditions import Truths, change_quality, quality

_SINCE_A_JOKE = "scenes since a joke"


def draw_plot(
    table: Table,
    story: Story,
    source: Cast | None = None,
    *,
    among: Container[str] | None = None,
    again: bool = True,
) -> str:
    """The id of one that suits the story's occasion and can be cast, or empty text.

    `source` is the cast that it may borrow from. Without `again`, it must never have been played.
    """
    holds, source = Truths(table, story).holds, source or Cast()
    plots = {
        id: plot
        for id, plot in table.rules.plots.on(story.occasion).items()
        if (among is None or id in among) and plot.fits(holds)
    }
    if not may_be_comic(table):
        plots = {id: plot for id, plot in plots.items() if plot.tone != "light"}
    while plots:
        weights = {id: plot.weight for id, plot in plots.items()}
        id = table.draw(story.occasion, [*plots], weights=weights, again=again)
        if not id or can_cast(table, story, plots.pop(id).cast, source):
            return id
    return ""


def may_be_comic(table: Table) -> bool:
    """Counted across all occasions, so that the mixed tone has at most one comic scene in four."""
    tone = table.settings.tone
    return tone == "light" or (tone == "mixed" and quality(table, _SINCE_A_JOKE) >= SERIOUS_BETWEEN_JOKES)


def note_tone(table: Table, plot: Plot) -> None:
    """A comic plot's every scene is comic, and must be made up for."""
    since = quality(table, _SINCE_A_JOKE)
    if plot.tone == "light":
        change_quality(table, _SINCE_A_JOKE, -SERIOUS_BETWEEN_JOKES)
    elif since < SERIOUS_BETWEEN_JOKES:
        change_quality(table, _SINCE_A_JOKE, 1)
