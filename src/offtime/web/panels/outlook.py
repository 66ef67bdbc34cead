"""What the party wants, what threatens it, and what it could do next."""

from typing import Any

from offtime.engine.table import Table
from offtime.web.hooks import Panel, standing

MOST_SHOWN = 3


def story_so_far(table: Table) -> dict[str, Any] | None:
    return {"outlook": standing(), "most": MOST_SHOWN} if table.now.party else None


PANEL = Panel("The story", "panels/outlook.html", story_so_far, order=5)
