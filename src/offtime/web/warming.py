"""Loading what play will need, while the player is reading."""

import gc

from offtime.campaign.acts import Act
from offtime.campaign.audit import entity_kinds
from offtime.campaign.journal import Details
from offtime.engine.entities import adapter
from offtime.engine.steps import Progress
from offtime.model.records import FinishedWeek
from offtime.model.settings import Settings
from offtime.rulebook.book import SECTIONS, rulebook
from offtime.web.panels.flowchart import drawing_of


def load_the_rest() -> None:
    for name in SECTIONS:
        if name != "stories":
            getattr(rulebook(), name)
    for occasion in rulebook().story.occasions:
        rulebook().plots.on(occasion)
    rulebook().data("text")
    kinds = [form for it in entity_kinds().values() for form in (it, *it.FORMS.values())]
    for kind in (*kinds, Act, Details, FinishedWeek, Progress, Settings):
        adapter(kind)
    drawing_of(rulebook())
    # All this lasts as long as the program, and sweeping it for garbage would stall an answer now and then.
    gc.collect()
    gc.freeze()
    # From here on, many short sweeps are better than one long one.
    gc.set_threshold(10_000, 5, 5)
