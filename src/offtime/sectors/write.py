"""A sector as a T5 tab-delimited file."""

from collections.abc import Iterable

from offtime.model.hexes import subsector
from offtime.model.world import Sector, World
from offtime.sectors.bases import T5

_HEADER = ("SS", "Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars")


def tab_file(sector: Sector, worlds: Iterable[World]) -> bytes:
    lines = [f"# Name: {sector.name}"]
    lines += [f"# Subsector {letter}: {name}" for letter, name in sorted(sector.subsectors.items())]
    lines += ["", "\t".join(_HEADER)]
    for it in sorted((*worlds, *sector.anomalies), key=lambda world: world.hex):
        name = "" if it.name == it.hex else it.name
        cells = (name, it.uwp, *_bases_and_remarks(it), it.zone, it.pbg, it.allegiance, it.stars)
        lines.append("\t".join((subsector(it.hex), it.hex, *map(_cell, cells))))
    text = "\n".join(lines) + "\n"
    # The mark saves readers, ours included, from guessing how accents were encoded.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _bases_and_remarks(world: World) -> tuple[str, str]:
    """Traveller Map takes only its own letters, in order. Any others travel as a remark."""
    others = "".join(letter for letter in world.bases if letter not in T5)
    remarks = f"{world.remarks} {{Bases {others}}}".strip() if others else world.remarks
    return "".join(letter for letter in T5 if letter in world.bases), remarks


def _cell(text: str) -> str:
    if text.startswith('"'):
        return '"' + text.replace('"', '""') + '"'
    # A spreadsheet would take these for a formula. Readers trim the space.
    return f" {text}" if text.startswith(("=", "+", "-", "@")) else text
