"""What goods should fetch on a world, as far as the party can tell."""

from collections import defaultdict

from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.world import World
from offtime.rulebook.schemas.ship import Goods
from offtime.rules.ship.depth import depth_of
from offtime.rules.ship.prices import broker_fee, local_dms, most_broker, seller_dms, spread


class Outlook:
    """For one kind of goods on one world. Every sum is after the broker's fee."""

    def __init__(self, table: Table, goods: Goods, world: World, best_broker: int | None = None) -> None:
        """With no `best_broker`, it counts on the sort that is usually found there."""
        if best_broker is None:
            best_broker = min(table.rules.ship.trade.captain.usual_broker, most_broker(table, world))
        self._table, self._peopled = table, world.digit("population") != 0
        self.depth = depth_of(table, world)
        local = local_dms(table, goods.sell, world)
        self._dms = [sum(dm.value for dm in local + dms) for dms in seller_dms(table, best_broker)]
        self._bids = [self._odds_of_bids(dm) for dm in self._dms]

    def averages(self, base: int) -> list[float]:
        """For goods of this base price, with no broker and then with each grade."""
        return [
            sum(odds * self._net(base, percent, broker) for percent, odds in bids.items())
            for broker, bids in enumerate(self._bids)
        ]

    def likely(self, base: int) -> float:
        return max(self.averages(base))

    def _net(self, base: int, percent: int, broker: int) -> int:
        price = self.depth.pays(share(base, percent)) * self._peopled
        return price - broker_fee(self._table, price, broker)

    def _percent(self, total: int) -> int:
        percents = self._table.rules.ship.trade.value.by_total
        return percents[min(max(percents), max(min(percents), total))]

    def _odds_of_bids(self, dm: int) -> dict[int, float]:
        bids: dict[int, float] = defaultdict(float)
        for total, odds in spread(self._table.rules.ship.trade.value.dice).items():
            bids[self._percent(total + dm)] += odds
        return bids
