"""Who is travelling, and what they have."""

from functools import partial
from typing import Any

from offtime.engine.table import Table
from offtime.model.character import STATS, skill_label
from offtime.rules.core import kit
from offtime.rules.core.party import party
from offtime.web.hooks import Panel


def travellers(table: Table) -> dict[str, Any] | None:
    if not table.now.party:
        return None
    return {
        "party": party(table),
        "stats": STATS,
        "skill_label": skill_label,
        "item_label": partial(kit.label, table),
    }


PANEL = Panel("Party", "panels/party.html", travellers, order=10)
