"""Loading what play will need, while the player is reading."""

import gc
from collections.abc import Iterator

from offtime.campaign.acts import Act
from offtime.campaign.audit import entity_kinds
from offtime.campaign.journal import Details
from offtime.engine.entities import adapter
from offtime.model.records import FinishedWeek
from offtime.rulebook.book import SECTIONS, rulebook


def chores() -> Iterator[object]:
    """Yields after each, so that a program with one thread can answer the player in between."""
    for name in SECTIONS:
        yield name == "stories" or getattr(rulebook(), name)
    for occasion in rulebook().story.occasions:
        yield rulebook().plots.on(occasion)
    yield rulebook().data("text")
    for kind in (*entity_kinds().values(), Act, Details, FinishedWeek):
        yield adapter(kind)
    # All this lasts as long as the program, and sweeping it for garbage would stall an answer now and then.
    gc.collect()
    gc.freeze()
    # From here on, many short sweeps are better than one long one.
    gc.set_threshold(2000, 5, 5)
