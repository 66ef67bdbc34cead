"""The date and the place."""

from functools import partial
from typing import Any

from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.rules.core.worlds import describe
from offtime.web.hooks import Panel


def today(table: Table) -> dict[str, Any]:
    world = table.world
    facts = partial(describe, table, world)
    return {"day": table.now.day, "week": table.get(Week), "world": world, "facts": facts}


PANEL = Panel("Today", "panels/today.html", today, order=0)
