"""Where the party is bound: a standing destination, or else wherever its most pressing business is."""

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.hexes import distance, within
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.threads import open_threads

MOST_JUMPS = 8


def errands(table: Table) -> list[Thread]:
    """Business that waits for the party on some world: the soonest due first, if it can still be reached."""
    now = table.now
    kinds = table.rules.jobs.work.pressing
    found = open_threads(
        table, where=lambda it: it.hex and it.kind in kinds and not getattr(it, "muted", False)
    )

    def is_too_far(it: Thread) -> bool:
        jumps = -(-distance(now.hex, it.hex) // table.rules.jobs.terms.parsecs)
        return it.due is not None and now.day + jumps * WEEK > it.due

    return sorted(found, key=lambda it: (is_too_far(it), it.due is None, it.due))


def heading(table: Table) -> World | None:
    if table.now.bound_for not in ("", table.now.hex):
        return table.get(World, table.now.bound_for)
    return next((table.get(World, it.hex) for it in errands(table) if it.hex != table.now.hex), None)


class Bearing:
    """How far each world is from a destination, in jumps of a given reach."""

    def __init__(self, table: Table, to: World, reach: int) -> None:
        self.to, self._here = to, table.now.hex
        self._jumps, edge = {to.hex: 0}, [to.hex]
        for jumps in range(1, MOST_JUMPS + 1):
            if self._here in self._jumps:
                break
            near = dict.fromkeys(it for hex in edge for it in within(hex, reach) if it not in self._jumps)
            edge = [hex for hex in near if (world := table.peek(World, hex)) and not world.red]
            self._jumps |= dict.fromkeys(edge, jumps)

    def remaining(self, hex: str) -> tuple[int, int]:
        """Beyond the jumps that were counted, parsecs decide."""
        return self._jumps.get(hex, MOST_JUMPS + 1), distance(hex, self.to.hex)

    def is_nearer(self, hex: str) -> bool:
        return self.remaining(hex) < self.remaining(self._here)

    def words(self, table: Table, hex: str) -> str:
        """For a ship that is going there."""
        key = "heading.there" if hex == self.to.hex else "heading.nearer"
        return table.say(key, world=self.to) if self.is_nearer(hex) else ""
