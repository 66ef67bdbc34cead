"""How much a world's market can pay, and how its prices fall as the party sells (ruling A58)."""

from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.faction import Faction
from offtime.model.market import Exchange
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.thread import Deed, Favour
from offtime.model.world import World
from offtime.rules.core.threads import open_threads


class Depth(NamedTuple):
    """In credits. With no figures, it is the book's bottomless market."""

    full: int = 0
    left: int = 0

    def pays(self, asked: int) -> int:
        """For goods that would fetch `asked` at the bid. No sale makes as much as is `left`.

        Each credit's worth sells at (left / full) squared, so selling in parts gains nothing.
        """
        if not self.full:
            return asked
        return share(asked * self.left, self.left, self.full**2 + asked * self.left)


def is_lean(table: Table) -> bool:
    return table.switch("ship.lean_trade")


def depth_of(table: Table, world: World) -> Depth:
    if not is_lean(table):
        return Depth()
    rules, population = table.rules.ship.trade.depth, world.digit("population")
    people = rules.unknown_population if population is None else population
    full = rules.by_population[min(people, len(rules.by_population) - 1)]
    for percent in (
        rules.port_percent.get(world.starport, rules.other_port_percent),
        rules.tech_percent + rules.percent_a_tech_level * world.tech,
        100 + sum(openings(table, world).values()),
    ):
        full = max(1, share(full, percent))
    return Depth(full, full - _still_spent(table, world, full))


def openings(table: Table, world: World) -> dict[str, int]:
    """Who deepens this market for the party, or closes doors in it, and by what percentage."""
    rules = table.rules.ship.trade.depth
    debtors = (table.find(Person, it.person) for it in open_threads(table, Favour) if it.person)
    friends = [*dict.fromkeys(it.name for it in debtors if it and it.at == world.hex)][: rules.most_favours]
    seated = table.all(Faction, "near", lambda it: it.hex == world.hex and it.standing)
    standings = {it.name: it.standing * rules.percent_a_standing for it in seated}
    deeds = open_threads(table, Deed, lambda it: it.hex == world.hex and it.deepens)
    owned = {table.phrase("trade.depth.owned", place=it.place): it.deepens for it in deeds}
    return dict.fromkeys(friends, rules.percent_a_favour) | standings | owned


def drain(table: Table, paid: int) -> None:
    """The buyers here have paid so much."""
    if is_lean(table):
        depth, hex = depth_of(table, table.world), table.now.hex
        exchange = table.find(Exchange, hex) or table.add(Exchange(id=hex))
        exchange.spent, exchange.day = depth.full - depth.left + paid, table.now.day


def _still_spent(table: Table, world: World, full: int) -> int:
    if not (exchange := table.find(Exchange, world.hex)):
        return 0
    days, whole = max(0, table.now.day - exchange.day), table.rules.ship.trade.depth.recovery_days
    return max(0, min(full, exchange.spent) - share(full, days, whole))
