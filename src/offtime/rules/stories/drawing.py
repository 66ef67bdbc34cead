"""Choosing a plot for an occasion."""

from collections.abc import Container
from dataclasses import replace

from offtime.engine.table import Table
from offtime.model.deck import SERIOUS_BETWEEN_JOKES
from offtime.model.story import Cast, Story
from offtime.rulebook.schemas.plots import Plot
from offtime.rules.stories.casting import can_borrow, can_find
from offtime.rules.stories.conditions import Truths, change_quality, quality, set_quality

_SINCE_A_JOKE = "scenes since a joke"


def draw_plot(
    table: Table,
    story: Story,
    source: Cast | None = None,
    *,
    among: Container[str] | None = None,
    again: bool = True,
    used: bool = True,
    alongside: bool = False,
) -> str:
    """The id of one that suits the story's occasion and can be cast, or empty text.

    `source` is the cast that it may borrow from. Without `again`, it must never have been drawn.
    One that is only being offered is not `used` up. It may run `alongside` another of the same plot.
    """
    source = source or Cast()
    # Its conditions can ask about those whom it would borrow.
    seen = source.only([role for role in source.roles if role != "world"])
    for role in story.cast.roles:
        seen.borrow(role, story.cast)
    # It is no thread yet, so they count and date the one that it is about.
    holds = Truths(table, replace(story, cast=seen, listed=False, opened=table.now.day)).holds
    # Two of one plot at once would read as one, unless there is no other for the occasion.
    written = table.rules.plots.on(story.occasion)
    under_way = (
        {it.plot for it in table.peek_all(Story, "open")} if len(written) > 1 and not alongside else set()
    )
    plots = {
        id: plot
        for id, plot in table.rules.plots.fitting(story.occasion, holds).items()
        if (among is None or id in among) and id not in under_way
    }
    if not may_be_comic(table):
        plots = {id: plot for id, plot in plots.items() if plot.tone != "light"}
    if days := _days_of_rest(table, story):
        since = table.now.day - days
        plots = {id: plot for id, plot in plots.items() if quality(table, _last_played(id)) <= since}
    plots = {id: plot for id, plot in plots.items() if can_borrow(table, story, plot, source)}
    while plots:
        weights = {id: _weight(table, plot) for id, plot in plots.items()}
        if used:
            id = table.draw(story.occasion, [*plots], weights=weights, again=again)
        else:
            unplayed = [it for it in plots if not quality(table, f"played.{it}")] or [*plots]
            id = table.pick(story.occasion, [it for it in unplayed for _ in range(weights[it])])
        if not id or can_find(table, story, plots.pop(id).cast):
            return id
    return ""


def _weight(table: Table, plot: Plot) -> int:
    """Most stories are serious, so a light campaign must favour the others to be light at all."""
    is_favoured = table.settings.tone == plot.tone == "light"
    return plot.weight * (table.rules.story.pace.comic_weight if is_favoured else 1)


def note_played(table: Table, story: Story) -> None:
    change_quality(table, f"played.{story.plot}", 1)
    if _days_of_rest(table, story):
        set_quality(table, _last_played(story.plot), table.now.day)


def _days_of_rest(table: Table, story: Story) -> int:
    occasion = table.rules.story.occasion(story.occasion)
    if not (occasion and occasion.rests):
        return 0
    return occasion.days_of_rest or table.rules.story.pace.days_of_rest


def _last_played(plot: str) -> str:
    """The quality that holds that day."""
    return f"last played {plot}"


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
