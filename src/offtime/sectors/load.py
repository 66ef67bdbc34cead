"""The sector that a new campaign starts in: the player's own file, or a generated one."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import PureWindowsPath
from string import capwords

from offtime.model.entity import Entity
from offtime.model.errors import Refused, quoted
from offtime.model.hexes import distance, read_hex, within
from offtime.model.settings import Settings
from offtime.model.text import one_line
from offtime.model.world import Sector, World
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import name_of
from offtime.rulebook.schemas.worlds import Worlds
from offtime.sectors.fields import Advice
from offtime.sectors.file import LONGEST_NAME, SectorFile
from offtime.sectors.generate import generate

MOST_PROBLEMS = 50
LONG_MAIN = 25
"""This many worlds joined by jump-1 are enough for any Free Trader."""


@dataclass(frozen=True)
class LoadedSector:
    sector: Sector
    worlds: list[World]
    start: str
    problems: list[str]
    """What was left out of the player's files or guessed at, to be shown to them."""
    file: SectorFile | None

    @property
    def name(self) -> str:
        return self.sector.name

    @property
    def entities(self) -> list[Entity]:
        return [self.sector, *self.worlds]


def load_sector(
    data: bytes | None,
    file_name: str,
    metadata: bytes | None,
    seed: int,
    start: str,
    settings: Settings | None = None,
    advice: Advice | None = None,
) -> LoadedSector:
    """`start` is a hex or a world's name, or empty for a good world. `settings` bring house rules."""
    book = rulebook(settings)
    file, problems = None, []
    if data is not None:
        from offtime.sectors.metadata import add_metadata
        from offtime.sectors.read import read_sector

        file = read_sector(data, file_name, advice)
        sector, worlds = _imported(file, file_name)
        problems = file.problems + ([] if metadata is None else add_metadata(sector, metadata))
    elif metadata is not None:
        raise Refused("A metadata file describes a sector file. Give the sector file as well.")
    else:
        sector, worlds = generate(seed, book)
    if not worlds:
        raise Refused(f"{sector.name} has no worlds to play on.")
    first = find_world(start, sector, worlds) if start.strip() else _good_start(worlds, book.worlds)
    if more := len(problems[MOST_PROBLEMS:]):
        problems[MOST_PROBLEMS:] = [f"And {more:,} more. `offtime sector show` lists all of a sector file's."]
    return LoadedSector(sector, worlds, first.hex, problems, file)


def find_world(typed: str, sector: Sector, worlds: list[World]) -> World:
    """By its hex or its name."""
    typed = one_line(typed)
    named = [world for world in worlds if _folded(world.name) == _folded(typed)]
    if len(named) > 1:
        raise Refused(f"{len(named)} worlds have that name: {_listed(named)}. Give the hex.")
    if named:
        return named[0]
    if any(letter.isalpha() for letter in typed):
        alike = get_close_matches(_folded(typed), [_folded(world.name) for world in worlds])
        near = [world for world in worlds if _folded(world.name) in alike]
        hint = (
            f"The nearest names are {_listed(near)}." if near else "A hex is four digits, from 0101 to 3240."
        )
        raise Refused(f"{quoted(typed)} is not a hex or a world in {sector.name}. {hint}")
    hex = read_hex(typed)
    nearest = sorted(worlds, key=lambda world: distance(hex, world.hex))[:3]
    if nearest[0].hex == hex:
        return nearest[0]
    there = next(
        (f"holds only {it.name}, an anomaly" for it in sector.anomalies if it.hex == hex), "is empty"
    )
    raise Refused(f"Hex {hex} of {sector.name} {there}. The nearest worlds are {_listed(nearest)}.")


def _folded(name: str) -> str:
    return name.casefold().replace("’", "'")


def _listed(worlds: list[World]) -> str:
    return name_of([it.hex if it.name == it.hex else f"{it.name} ({it.hex})" for it in worlds[:5]])


def _imported(file: SectorFile, file_name: str) -> tuple[Sector, list[World]]:
    # A Windows path is split at either kind of slash.
    stem = one_line(PureWindowsPath(file_name).stem.replace("_", " "))[:LONGEST_NAME]
    sector = Sector(name=file.name or stem or "Unnamed sector", subsectors=file.subsectors)
    sector.anomalies = [world for world in file.worlds if world.anomaly]
    worlds = [world for world in file.worlds if not world.anomaly]
    if file.format == "legacy":
        # These files shout the names of populous worlds, which would spoil the journal.
        worlds = [replace(it, name=capwords(it.name)) if _shouted(it) else it for it in worlds]
    return sector, worlds


def _shouted(world: World) -> bool:
    return world.name.isupper() and world.population >= 9


def _good_start(worlds: list[World], rules: Worlds) -> World:
    """Safe, settled and on a long jump-1 main, with as many ports near it as can be had."""
    ports = {it.hex for it in worlds if rules.charting.port_of_call.fits(it) and not it.red}
    mains = _mains({world.hex for world in worlds if not world.red})

    def merit(world: World) -> tuple[int, ...]:
        return (
            world.hex in ports,
            bool(world.population) and not world.red,
            min(mains.get(world.hex, 0), LONG_MAIN),
            rules.charting.good_start.fits(world) and not world.amber,
            sum(3 - distance(world.hex, near) for near in within(world.hex, 2) if near in ports),
            world.population,
        )

    return max(worlds, key=merit)


def _mains(hexes: set[str]) -> dict[str, int]:
    """For each hex, how many can be reached from it by jump-1."""
    sizes: dict[str, int] = {}
    left = set(hexes)
    while left:
        main = [left.pop()]
        for hex in main:
            found = left.intersection(within(hex, 1))
            left -= found
            main += found
        sizes.update(dict.fromkeys(main, len(main)))
    return sizes
