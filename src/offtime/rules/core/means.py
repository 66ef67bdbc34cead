"""What the party has, and what it is seen to have by those who want some of it."""

from offtime.engine.table import Table
from offtime.model.market import Ashore
from offtime.model.money import share
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.thread import Deed
from offtime.rulebook.schemas.story import Notice
from offtime.rules.core.threads import open_threads


def wealth(table: Table) -> int:
    """Ready money."""
    return sum(table.ledger.balance(it) for it in (*table.now.party, SHIP_ACCOUNT))


def own_goods(table: Table) -> int:
    """The trade goods that are with the party, at what they cost."""
    owner = table.find(Ship) or table.find(Ashore) or Ashore()
    return sum(share(lot.value, lot.sound) for lot in owner.cargo if lot.kind == "goods")


def seen_to_have(table: Table) -> int:
    return wealth(table) + own_goods(table) + sum(it.price for it in open_threads(table, Deed))


def notice(table: Table) -> Notice:
    """What the party's means do to the sums that others name."""
    seen = seen_to_have(table)
    reached = (it for it in table.rules.story.means.notice if it.cr <= seen)
    return max(reached, key=lambda it: it.cr, default=Notice(cr=0))
