"""Where things stand, for a player who has been away. The next answer puts it away."""

import time
from typing import Any

from flask import g

from offtime.campaign.storylines import is_aside
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.rules.core.party import party
from offtime.rules.core.threads import open_threads
from offtime.web.hooks import Panel, campaign, library, standing

AWAY_SECONDS = 3 * 3600
MOST_THREADS = 3
LONGEST_QUOTE = 240


def recap(table: Table) -> dict[str, Any] | None:
    away = time.time() - library().path(g.slug).stat().st_mtime
    if away < AWAY_SECONDS or not table.now.party:
        return None
    threads = open_threads(table, where=lambda it: not is_aside(table, it))
    threads.sort(key=lambda it: (it not in standing().threads, it.due is None, it.due, -it.opened))
    notes = campaign().journal.search(kind="note", last=1)
    return {
        "party": party(table),
        "weeks_here": table.get(Week).weeks_here,
        "threads": threads[:MOST_THREADS],
        "more": len(threads[MOST_THREADS:]),
        "note": notes[-1].entry.text if notes else "",
        "longest": LONGEST_QUOTE,
    }


PANEL = Panel("Where things stand", "panels/recap.html", recap, place="centre", order=0)
