"""What goods should fetch on a world, as far as the party can tell."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate, product

from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.world import World
from offtime.rulebook.book import Rulebook
from offtime.rulebook.schemas.ship import Goods
from offtime.rules.ship.demand import report_on
from offtime.rules.ship.depth import depth_of
from offtime.rules.ship.prices import broker_percent, local_dms, most_broker, seller_dms, spread


class Outlook:
    """For one kind of goods on one world, as things stand now. Every sum is after the broker's fee."""

    def __init__(self, table: Table, goods: Goods, world: World, best_broker: int | None = None) -> None:
        """With no `best_broker`, it counts on the sort that is usually found there."""
        if best_broker is None:
            best_broker = min(table.rules.ship.trade.captain.usual_broker, most_broker(table, world))
        self._table, self._goods, self._peopled = table, goods, world.digit("population") != 0
        self.depth = depth_of(table, world)
        local = local_dms(table, goods.sell, world)
        known = [sum(dm.value for dm in local + dms) for dms in seller_dms(table, best_broker)]
        report = report_on(table, goods.id, world)
        self._bids = [_odds_of_bids(table.rules, dm, report.dms, report.glut) for dm in known]
        self._fees = [broker_percent(table, broker) for broker in range(len(known))]
        self._percents = {percent for bids in self._bids for percent in bids}
        self._averages: dict[int, list[float]] = {}

    def averages(self, base: int) -> list[float]:
        """For goods of this base price, with no broker and then with each grade."""
        if base not in self._averages:
            prices = {percent: self._price(base, percent) for percent in self._percents}
            self._averages[base] = [
                sum([odds * _less(prices[percent], fee) for percent, odds in bids.items()])
                for bids, fee in zip(self._bids, self._fees, strict=True)
            ]
        return self._averages[base]

    def likely(self, base: int) -> float:
        return max(self.averages(base))

    def between(self, base: int) -> tuple[int, int]:
        """A bad sale and a good one, by the way that is best on average."""
        averages, tail = self.averages(base), self._table.rules.ship.trade.demand.tail_percent / 100
        broker = averages.index(max(averages))
        percents = sorted(self._bids[broker])
        so_far = [*zip(accumulate(self._bids[broker][it] for it in percents), percents, strict=True)]
        bad, good = (
            next((it for odds, it in so_far if odds >= cut), percents[-1]) for cut in (tail, 1 - tail)
        )
        fee = self._fees[broker]
        return _less(self._price(base, bad), fee), _less(self._price(base, good), fee)

    def gains(self, each: int, most: int, *, with_luck: bool = False) -> list[float]:
        """The profit on each quantity from none, at this cost, while one more leaves a fair margin."""
        gains, margin = [0.0], share(each, self._table.rules.ship.trade.captain.least_margin_percent)
        for quantity in range(1, most + 1):
            base = self._goods.cr * quantity
            gain = (self.between(base)[1] if with_luck else self.likely(base)) - each * quantity
            if gain - gains[-1] < margin:
                break
            gains.append(gain)
        return gains

    def _price(self, base: int, percent: int) -> int:
        return self.depth.pays(share(base, percent)) * self._peopled


def _less(price: int, fee_percent: int) -> int:
    return price - share(price, fee_percent) if fee_percent else price


@lru_cache(maxsize=1024)
def _odds_of_bids(rules: Rulebook, dm: int, demand: range, glut: int) -> dict[int, float]:
    value = rules.ship.trade.value
    percents, bids = value.by_total, defaultdict[int, float](float)
    least, most = min(percents), max(percents)
    for (total, odds), wanted in product(spread(value.dice).items(), demand):
        bid = percents[min(most, max(least, total + dm + wanted))]
        bids[bid] += odds / len(demand) * (100 - glut) / 100
        bids[share(bid, rules.ship.trade.demand.glut_bid_percent)] += odds / len(demand) * glut / 100
    return {bid: odds for bid, odds in bids.items() if odds}
