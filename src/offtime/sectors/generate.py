"""A new sector from a seed."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from offtime.model.dice import read_dice
from offtime.model.hexes import COLUMNS, ROWS, distance, hex_at, place, subsector, within
from offtime.model.records import DM
from offtime.model.world import Route, Sector, World
from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.worlds import Tongue
from offtime.sectors.profile import UNKNOWN_UWP, roll_pbg, roll_uwp

T = TypeVar("T")
SUBSECTORS = "ABCDEFGHIJKLMNOP"
LONGEST_NAME = 15
MOST_TRIES = 50


def generate(seed: int, book: Rulebook) -> tuple[Sector, list[World]]:
    return _Survey(seed, book).sector()


class _Survey:
    """Only `random()` is used: it is the same in every Python."""

    def __init__(self, seed: int, book: Rulebook) -> None:
        self._random = Random(f"sector:{seed}").random
        self._rules = book.worlds
        self._families = book.names.family
        self._tongues = list(self._rules.names.tongues.values())
        self._taken: set[str] = set()

    def sector(self) -> tuple[Sector, list[World]]:
        names, density = self._rules.names, self._rules.charting.density
        name = fill(self._pick(names.sectors), {"name": self._word(self._pick(self._tongues))})
        dms = {letter: density[self._throw("density", density.dice)] for letter in SUBSECTORS}
        tongues = {letter: self._pick(self._tongues) for letter in SUBSECTORS}
        hexes = [hex_at(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
        worlds = [
            self._world(hex, tongues[subsector(hex)])
            for hex in hexes
            if self._throw("world", "1D") + dms[subsector(hex)] >= self._rules.system.world
        ]
        # A subsector goes by the name of its chief world.
        ranked = sorted(worlds, key=lambda world: (world.name.isalpha(), world.population + world.tech))
        chief = {subsector(world.hex): world.name for world in ranked}
        subsectors = {it: fill(self._pick(names.subsectors), {"name": chief[it]}) for it in sorted(chief)}
        return Sector(name=name, subsectors=subsectors, routes=self._routes(worlds)), worlds

    def _world(self, hex: str, tongue: Tongue) -> World:
        rules = self._rules
        world = World(id=hex, name=self._name(tongue) or hex, uwp=UNKNOWN_UWP)
        world.uwp = roll_uwp(world, rules, self._throw)
        world.pbg = roll_pbg(world, rules, self._throw)
        for letter, targets in (("N", rules.system.naval_base), ("S", rules.system.scout_base)):
            if any(
                port == world.starport and self._throw("base", "2D") >= it for port, it in targets.items()
            ):
                world.bases += letter
        zones = (it.zone for it in rules.charting.zones if it.fits(world) and self._chance(it.percent))
        world.zone = next(zones, "")
        world.remarks = " ".join(code for code, test in rules.trade.codes.items() if test.fits(world))
        return world

    def _routes(self, worlds: list[World]) -> list[Route]:
        """The shortest links that join up the chief ports, with no loops."""
        charting = self._rules.charting
        ports = [
            world.hex
            for world in worlds
            if world.starport in charting.route_ports and world.population >= charting.route_population
            if not world.red
        ]
        network = {hex: hex for hex in ports}
        routes = []
        links = ((a, b) for a in ports for b in within(a, charting.route_parsecs) if a < b and b in network)
        for one, other in sorted(links, key=lambda link: (distance(*link), link)):
            if network[one] != network[other]:
                network = {hex: network[one] if it == network[other] else it for hex, it in network.items()}
                routes.append((*place(one), *place(other)))
        return routes

    def _name(self, tongue: Tongue) -> str:
        """Empty if house rules have left too few names to go round."""
        names = self._rules.names
        for _ in range(MOST_TRIES):
            if self._chance(names.word_percent):
                root = name = self._pick(names.words)
            elif self._chance(names.founder_percent):
                root = self._pick(self._families)
                name = fill(self._pick(names.founders), {"name": root})
            else:
                root = name = self._word(self._pick(self._tongues) if self._chance(25) else tongue)
            if root not in self._taken and len(name) <= LONGEST_NAME:
                self._taken.add(root)
                return name
        return ""

    def _word(self, tongue: Tongue) -> str:
        middle = self._pick(tongue.middle) if self._chance(40) else ""
        return self._pick(tongue.first) + middle + self._pick(tongue.last)

    def _throw(self, name: str, dice: str, dms: Sequence[DM] = ()) -> int:
        _, total = read_dice(dice).roll(lambda sides: [int(self._random() * n) + 1 for n in sides])
        return total + sum(dm.value for dm in dms)

    def _pick(self, among: Sequence[T]) -> T:
        return among[int(self._random() * len(among))]

    def _chance(self, percent: int) -> bool:
        return self._random() * 100 < percent
