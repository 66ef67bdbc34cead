"""Who is travelling, and what they have."""

from typing import Any

from offtime.engine.table import Table
from offtime.model.character import STATS, skill_label
from offtime.rules.core import kit
from offtime.rules.core.party import party
from offtime.web.hooks import Panel

MOST_UNFOLDED = 2


def travellers(table: Table) -> dict[str, Any] | None:
    if not table.now.party:
        return None
    return {
        "party": [(who, table.ledger.balance(who), who.away_until > table.now.day) for who in party(table)],
        "is_open": len(table.now.party) <= MOST_UNFOLDED,
        "stats": STATS,
        "skill_label": skill_label,
        "kit_label": lambda item: kit.label(table, item),
    }


PANEL = Panel("Party", "panels/party.html", travellers, order=10)
