"""What a track's pips bring out, whatever has moved it."""

from offtime.engine.table import Table
from offtime.model.story import Story
from offtime.rulebook.schemas.plots import Outcome, Scene, Track
from offtime.rules.stories.opening import return_the_lead
from offtime.rules.stories.outcomes import apply
from offtime.rules.stories.recasting import can_go_on
from offtime.rules.stories.slots import stock, worded


def next_discovery(table: Table, story: Story) -> list[Outcome] | None:
    """One pip at a time, since each may begin an episode. A pip that is lost and won back is not retold.

    Returns the parts that applied, or None if there was nothing more to tell.
    """
    plot = table.rules.plots.get(story.plot)
    for name, track in plot.tracks.items() if plot else ():
        told = f"{name} told"
        pips = range(story.counts.get(told, 0) + 1, story.counts.get(name, 0) + 1)
        if pip := next((it for it in pips if str(it) in track.learnt), 0):
            story.counts[told] = pip
            return _discover(table, story, track, pip) if can_go_on(table, story) else []
    return None


def _discover(table: Table, story: Story, track: Track, pip: int) -> list[Outcome]:
    """Its wording is drawn here, so that the story remembers what the journal got."""
    return_the_lead(table, story, story)
    piece, sums_up = track.learnt[str(pip)], pip == track.size
    is_offered = bool(piece.tell) and table.player_tells
    told = [] if is_offered else piece.tell
    clue = " ".join(table.one_of(f"{story.plot}.{story.scene}.says", it) for it in (told, piece.says) if it)
    # A player who tells the story says how it was come by. They need only a line to write under.
    key = "learnt_bare" if is_offered else "learnt" if clue and not (sums_up or table.player_tells) else ""
    if key == "learnt" and track.found_by:
        found_by = table.one_of(f"{story.plot}.found_by", track.found_by)
    else:
        found_by = stock(table, f"story.{key}") if key else ""
    line = f"{found_by} {clue}".strip()
    piece = piece.model_copy(update={"says": [line] * bool(line), "tell": piece.tell * is_offered})
    marked = [Outcome(note=stock(table, "story.mark.learnt"))] * bool(line)
    story.learnt += [worded(table, story, clue)] if clue and not sums_up else []
    return apply(table, story, [*marked, piece], Scene())
