"""Loading what play will need, while the player is reading."""

import gc

from werkzeug import Response

from offtime.campaign.acts import Act
from offtime.campaign.audit import entity_kinds
from offtime.campaign.journal import Details
from offtime.engine.entities import adapter
from offtime.engine.steps import Progress
from offtime.model.records import FinishedWeek
from offtime.model.settings import Settings
from offtime.rulebook.book import SECTIONS, rulebook
from offtime.web.panels.flowchart import drawing_of

_WORTH_SWEEPING = 5000
"""New objects."""
_SWEEPS_TO_A_DEEPER = 10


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
    # From here on, only a very long request is stopped for a sweep.
    gc.set_threshold(10 * _WORTH_SWEEPING, _SWEEPS_TO_A_DEEPER, _SWEEPS_TO_A_DEEPER)


def sweep_afterwards(response: Response) -> Response:
    """Garbage is collected once the player has the reply."""
    response.call_on_close(_sweep)
    return response


def _sweep() -> None:
    made, shallow, deeper = gc.get_count()
    if made > _WORTH_SWEEPING:
        gc.collect(2 if deeper > _SWEEPS_TO_A_DEEPER else 1 if shallow > _SWEEPS_TO_A_DEEPER else 0)
