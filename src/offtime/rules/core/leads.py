"""Where the party's goals are waiting for it."""

from offtime.engine.table import Table
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.schemas.plots import FINALE
from offtime.rules.core.threads import running


def _goals(table: Table) -> list[Story]:
    return running(table, lambda it: it.kind == "goal" and it.waiting)


def lead_here(table: Table) -> Story | None:
    """A goal whose next scene the party could take up now."""
    return next((it for it in _goals(table) if it.is_ready_here(table.now)), None)


def finale(table: Table) -> Story | None:
    """A goal that waits only for its last step, and is lost if that is left: the soonest due."""
    due = (it for it in _goals(table) if it.scene == FINALE and it.hex)
    return min(due, key=lambda it: it.due or 0, default=None)


def lead_words(table: Table) -> str:
    lead = lead_here(table)
    return table.say("heading.lead", lead=(lead.call or lead.text).rstrip(".")) if lead else ""


def quest(table: Table) -> World | None:
    """The standing destination, or else the world of a finale, or else that of the oldest goal's lead."""
    hexes = [table.now.bound_for, *(it.hex for it in (finale(table), *_goals(table)) if it)]
    return next((table.get(World, it) for it in hexes if it not in ("", table.now.hex)), None)
