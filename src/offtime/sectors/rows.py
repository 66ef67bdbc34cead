"""One world from the cells of a line, whatever the format."""

import re
from collections.abc import Mapping
from unicodedata import normalize

from offtime.model.errors import Refused, quoted
from offtime.model.hexes import read_hex
from offtime.model.text import one_line
from offtime.model.world import World

LONGEST_NAME = 60
LONGEST_CELL = 200
UWP = r"[A-EX?][0-9A-Z?]{6}-[0-9A-Z?]"
DASHES = str.maketrans("‐‑‒–—−", "------")


def _code(text: str, digits: int = 0) -> str:
    """A spreadsheet takes a hex or PBG for a number: it drops leading zeros, and may add a point."""
    code = normalize("NFKC", text).translate(DASHES).upper()
    number = re.fullmatch(r"([0-9]+)(?:\.0+)?", code)
    return number[1].zfill(digits) if number else code


def read_uwp(text: str) -> str:
    uwp = _code(text)
    if not re.fullmatch(UWP, uwp):
        raise Refused(
            f"{quoted(text)} is not a UWP. A UWP looks like A788899-C, with ? for an unknown digit."
        )
    return uwp


def read_pbg(text: str) -> str:
    pbg = _code(text, digits=3)
    if pbg and not re.fullmatch("[0-9A-FX?][0-9A-Z?]{2}", pbg):
        raise Refused(f"{quoted(text)} is not a PBG. That is three digits: multiplier, belts and gas giants.")
    return pbg


def read_world(cells: Mapping[str, str]) -> World:
    """Cells go by the names of World's fields, with `hex` for its id."""
    cell = {name: one_line(text) for name, text in cells.items()}
    cell = {name: text for name, text in cell.items() if text.strip("-")}
    for name, text in cell.items():
        if len(text) > (most := LONGEST_NAME if name == "name" else LONGEST_CELL):
            raise Refused(f"{quoted(text)} is too long. The limit for the {name} is {most} characters.")
    hex = read_hex(_code(cell.get("hex", ""), digits=4))
    name, zone = cell.get("name", ""), cell.get("zone", "").upper()[:1]
    return World(
        id=hex,
        name=name if any(letter.isalnum() for letter in name) else hex,
        uwp=read_uwp(cell.get("uwp", "")),
        bases="".join(cell.get("bases", "").upper().split()),
        remarks=cell.get("remarks", ""),
        zone="" if zone == "G" else zone,
        pbg=read_pbg(cell.get("pbg", "")),
        allegiance=cell.get("allegiance", ""),
        stars=cell.get("stars", ""),
    )
