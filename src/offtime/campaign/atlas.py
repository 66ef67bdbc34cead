"""What a campaign knows of its sector: the marks on its map, and its exports."""

from collections import defaultdict
from itertools import groupby
from typing import Literal

from offtime.campaign.campaign import Campaign
from offtime.engine.table import Table
from offtime.model.thread import Thread
from offtime.model.world import Sector, World
from offtime.rules.core.heading import heading
from offtime.rules.ship.courses import jump_range
from offtime.sectors.chart import Marks, chart
from offtime.sectors.write import tab_file

TRAIL_WEEKS = 104
SectorFormat = Literal["tab", "svg"]


def marks_of(campaign: Campaign, table: Table, weeks: int = TRAIL_WEEKS) -> Marks:
    here = table.now.hex
    stays = [week.hex for week in campaign.journal.weeks(last=weeks)]
    threads = defaultdict(list)
    for thread in table.all(Thread, "open"):
        threads[thread.hex].append(thread.text)
    trail = [hex for hex, _ in groupby([*stays, here])]
    bound_for = heading(table)
    return Marks(
        party=here,
        destination=bound_for.hex if bound_for else "",
        trail=trail,
        jump=jump_range(table),
        threads=dict(threads),
    )


def export_sector(campaign: Campaign, format: SectorFormat) -> bytes:
    table = campaign.look()
    sector, worlds = table.get(Sector), table.all(World)
    if format == "tab":
        return tab_file(sector, worlds)
    return chart(sector, worlds, marks_of(campaign, table)).encode()
