"""Traveller Map's metadata XML: names, routes, borders and credits."""

import html
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from offtime.model.decoding import decoded
from offtime.model.errors import Refused, quoted
from offtime.model.hexes import COLUMNS, ROWS, neighbours, place
from offtime.model.text import one_line
from offtime.model.world import Sector
from offtime.sectors.file import LONGEST_NAME, check_size
from offtime.sectors.sources import MSEC

LONGEST_CREDITS = 2000
MOST_ROUTES = 5000
MOST_BORDERS = 200
MOST_MARKUP = 100_000


def add_metadata(sector: Sector, data: bytes) -> list[str]:
    """Returns what had to be left out."""
    root = _root(data)
    sector.name = _name(root.find("{*}Name")) or sector.name
    for it in root.iterfind("{*}Subsectors/{*}Subsector"):
        if re.fullmatch("[A-P]", letter := it.get("Index", "").upper()) and _name(it):
            sector.subsectors[letter] = _name(it)
    for it in root.iterfind("{*}Allegiances/{*}Allegiance"):
        sector.allegiances[one_line(it.get("Code", ""))] = _name(it)
    # Credits are HTML. Only their words are kept.
    marked_up = "".join(text for it in root.iterfind("{*}Credits") for text in it.itertext())
    sector.credits = one_line(html.unescape(re.sub("<[^<>]*>", "", marked_up)))[:LONGEST_CREDITS]
    routes, borders = root.findall("{*}Routes/{*}Route"), root.findall("{*}Borders/{*}Border")
    if len(routes) > MOST_ROUTES or len(borders) > MOST_BORDERS:
        raise Refused(
            f"The metadata file is past the limit of {MOST_ROUTES:,} routes and {MOST_BORDERS} borders."
        )
    sector.borders = [_enclosed(border.text or "") for border in borders]
    problems = []
    for number, route in enumerate(routes, start=1):
        try:
            sector.routes.append((*_end(route, "Start"), *_end(route, "End")))
        except Refused as refused:
            problems.append(f"Route {number} of the metadata was left out. {refused}")
    return problems


def _root(data: bytes) -> Element:
    check_size(data, "The metadata file")
    text = decoded(data, "The metadata file").lstrip()
    if not text.startswith("<"):
        seems = "MSEC" if MSEC.search(text[:5000]) else "JSON" if text.startswith("{") else "plain text"
        raise Refused(
            f"The metadata file seems to be {seems}. Offtime wants the XML, which Traveller Map also gives."
        )
    if text.count("<") + text.count("=") > MOST_MARKUP:
        raise Refused(f"The metadata file has over {MOST_MARKUP:,} tags and attributes.")
    try:
        root: Element = fromstring(text)
    except ParseError as error:
        raise Refused(f"The metadata file is not well-formed XML ({error}).") from None
    except DefusedXmlException:
        raise Refused("The metadata file declares XML entities, which are not allowed.") from None
    if (tag := root.tag.rpartition("}")[2]) != "Sector":
        raise Refused(f"The metadata file must describe one Sector, but its root is {quoted(tag)}.")
    return root


def _enclosed(border: str) -> list[tuple[int, int]]:
    """A border lists the hexes round its edge. It holds whatever cannot be reached from outside."""
    edge = {place(hex) for hex in set(re.findall(r"\b[0-9]{4}\b", border))}
    held = {(column, row) for column in range(-1, COLUMNS + 3) for row in range(-1, ROWS + 3)}
    outside = [(-1, -1)]
    for hex in outside:
        if hex in held and hex not in edge:
            held.remove(hex)
            outside += neighbours(*hex)
    return sorted(held)


def _name(element: Element | None) -> str:
    return "" if element is None else one_line(element.text or "")[:LONGEST_NAME]


def _end(route: Element, end: str) -> tuple[int, int]:
    hex = route.get(end, "").strip()
    across, down = (route.get(f"{end}Offset{axis}", "0").strip() for axis in "XY")
    if not re.fullmatch("[0-9]{4}", hex):
        raise Refused(f"Its {end}, {quoted(one_line(hex))}, is not a hex.")
    if not all(re.fullmatch("[-+]?[0-9]", offset) for offset in (across, down)):
        raise Refused(f"Its {end} offset is not a small whole number.")
    column, row = place(hex)
    return column + COLUMNS * int(across), row + ROWS * int(down)
