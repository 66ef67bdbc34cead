"""The sector as SVG, in the conventions of Traveller Map.

Colours are attributes, so that a saved file needs no style sheet. A page overrides them by class.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from xml.etree.ElementTree import Element, SubElement, tostring

from offtime.model.hexes import COLUMNS, ROWS, hex_at, in_sector, neighbours, place, within
from offtime.model.world import Sector, World

SIDE = 40
ACROSS, DOWN = SIDE * 1.5, SIDE * sqrt(3)
MARGIN = 60
NAME_FITS = 10
PAPER, INK, FAINT, GRID, BORDER = "#fbf8f1", "#211d19", "#6f675c", "#d5cdbd", "#cf9484"
WATER, AMBER, RED, ROUTE, PARTY = "#1779c4", "#d99400", "#cf2a20", "#3d9a57", "#7a3fc4"
_CORNERS = [
    (SIDE * x, DOWN * y) for x, y in ((-1, 0), (-0.5, -0.5), (0.5, -0.5), (1, 0), (0.5, 0.5), (-0.5, 0.5))
]

SYMBOLS = {
    "water": ("M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0", {"fill": WATER}),
    "dry": ("M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0", {"fill": INK}),
    "belt": (
        "M-7-3h0M-2-6h0M4-5h0M0 0h0M7 0h0M-5 4h0M3 5h0",
        {"stroke": INK, "stroke-width": "3.4", "stroke-linecap": "round"},
    ),
    "unknown": (
        "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
        {"fill": "none", "stroke": FAINT, "stroke-dasharray": "3 2"},
    ),
    "anomaly": ("M-7 0h14M0-7v14M-4-4h8v8h-8z", {"fill": "none", "stroke": RED}),
    "giant": ("M13-10a3 3 0 1 0 6 0a3 3 0 1 0-6 0M10.5-8.5l11-3", {"fill": INK, "stroke": INK}),
    "naval": ("M-16-15l1.2 3.5h3.7l-3 2.2 1.2 3.5-3.1-2.2-3.1 2.2 1.2-3.5-3-2.2h3.7z", {"fill": INK}),
    "scout": ("M-16-2l4 7h-8z", {"fill": INK}),
    "base": ("M13 0h5.5v5.5h-5.5z", {"fill": INK}),
    "amber": ("M-23.3 9A25 25 0 1 1 23.3 9", {"fill": "none", "stroke": AMBER, "stroke-width": "2.2"}),
    "red": ("M-23.3 9A25 25 0 1 1 23.3 9", {"fill": "none", "stroke": RED, "stroke-width": "3.5"}),
    "thread": ("M31-6l6 6-6 6-6-6z", {"fill": PARTY}),
}
"""Each is a path about the centre of its hex."""


@dataclass(frozen=True, kw_only=True)
class Marks:
    """What a campaign draws over the chart."""

    party: str = ""
    trail: Sequence[str] = ()
    jump: int = 0
    threads: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The text of the open threads, by hex."""
    course: Sequence[str] = ()
    chosen: str = ""
    destination: str = ""


def centre(column: int, row: int) -> tuple[float, float]:
    return column * ACROSS, round((row + (0 if column % 2 else 0.5)) * DOWN, 1)


def chart(
    sector: Sector,
    worlds: Collection[World],
    marks: Marks,
    *,
    around: tuple[str, int] | None = None,
    cropped: bool = False,
    link: Callable[[str], str] | None = None,
) -> str:
    """The whole sector, only the subsectors with worlds if `cropped`, or a hex and the parsecs `around` it.

    `link` gives the address of a hex's page.
    """
    if around:
        hex, parsecs = around
        hexes = [hex, *within(hex, parsecs)]
        (x, y), wide, high = centre(*place(hex)), parsecs * ACROSS + SIDE + 4, (parsecs + 0.5) * DOWN + 4
        box = (x - wide, y - high, 2 * wide, 2 * high)
    elif cropped:
        columns, rows = zip(*(place(world.hex) for world in (*worlds, *sector.anomalies)), strict=True)
        across, down = _whole_subsectors(columns, 8), _whole_subsectors(rows, 10)
        hexes = [hex_at(column, row) for column in across for row in down]
        corner = (across[0] * ACROSS - SIDE - 4, (down[0] - 0.5) * DOWN - 4)
        box = (*corner, (len(across) - 1) * ACROSS + 2 * SIDE + 8, (len(down) + 0.5) * DOWN + 8)
    else:
        hexes = [hex_at(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
        box = (0, -MARGIN, (COLUMNS + 1) * ACROSS, (ROWS + 1.5) * DOWN + 2 * MARGIN)
    left, top, width, height = (str(round(it)) for it in box)
    size = {"width": width, "height": height}
    svg = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"{left} {top} {width} {height}")
    svg.attrib |= {"class": "chart", "font-family": "Arial, Helvetica, sans-serif", "text-anchor": "middle"}
    svg.attrib |= {"role": "group" if link else "img", "aria-label": f"Map of {sector.name}"}
    _add(svg, "rect", "paper", {**size, "x": left, "y": top, "fill": PAPER})
    if marks.party and marks.jump:
        reach = [it for it in (marks.party, *within(marks.party, marks.jump)) if it in hexes]
        _add(svg, "path", "reach", {"d": _outlines(reach), "fill": PARTY, "fill-opacity": ".12"})
    _add(svg, "path", "grid", {"d": _outlines(hexes), "fill": "none", "stroke": GRID})
    if not (around or cropped):
        _subsectors(svg, sector)
    shown = set(hexes)
    _borders(svg, sector, shown)
    _lines(svg, sector, marks, shown if around or cropped else None)
    for hex, kind, colour in ((marks.chosen, "chosen", FAINT), (marks.party, "party", PARTY)):
        if hex in shown:
            _add(
                svg,
                "path",
                kind,
                {"d": _outlines([hex]), "fill": "none", "stroke": colour, "stroke-width": "4"},
            )
    if marks.destination in shown:
        look = {"fill": "none", "stroke": PARTY, "stroke-width": "4", "stroke-dasharray": "9 6"}
        _add(svg, "path", "destination", {"d": _outlines([marks.destination]), **look})
    for world in (*worlds, *sector.anomalies):
        if world.hex in shown:
            _world(svg, world, marks.threads.get(world.hex, ()), link)
    return tostring(svg, encoding="unicode")


def _whole_subsectors(numbers: Sequence[int], size: int) -> range:
    return range((min(numbers) - 1) // size * size + 1, (max(numbers) + size - 1) // size * size + 1)


def _add(parent: Element, tag: str, kind: str, attributes: Mapping[str, str], text: str = "") -> Element:
    element = SubElement(parent, tag, {"class": kind, **attributes})
    element.text = text
    return element


def _text(parent: Element, kind: str, text: str, x: float, y: float, size: float, fill: str = INK) -> Element:
    return _add(
        parent, "text", kind, {"x": f"{x:g}", "y": f"{y:g}", "font-size": f"{size:g}", "fill": fill}, text
    )


def _outlines(hexes: Iterable[str]) -> str:
    sides = "".join(f"l{b[0] - a[0]:g} {b[1] - a[1]:.1f}" for a, b in pairwise(_CORNERS))
    return "".join(f"M{x - SIDE:g} {y:g}{sides}z" for x, y in (centre(*place(hex)) for hex in hexes))


def _subsectors(svg: Element, sector: Sector) -> None:
    left, top, wide, high = ACROSS / 2, DOWN * 0.75, 8 * ACROSS, 10 * DOWN
    lines = [
        f"M{left + n * wide:g} {top:g}v{4 * high:g}M{left:g} {top + n * high:g}h{4 * wide:g}"
        for n in range(5)
    ]
    _add(svg, "path", "subsectors", {"d": "".join(lines), "stroke": FAINT, "stroke-width": "1.5"})
    for n, letter in enumerate("ABCDEFGHIJKLMNOP"):
        x, y, name = (
            left + (n % 4 + 0.5) * wide,
            top + (n // 4 + 0.5) * high,
            sector.subsectors.get(letter, letter),
        )
        label = _text(svg, "subsector", name, x, y, min(76, 1100 // max(len(name), 1)), FAINT)
        label.attrib |= {"transform": f"rotate(-45 {x:g} {y:g})", "opacity": ".16", "font-weight": "bold"}
    _text(svg, "title", sector.name, left + 2 * wide, 4, 48)
    _text(svg, "credits", sector.credits[:240], left + 2 * wide, top + 4 * high + MARGIN, 15, FAINT)


def _borders(svg: Element, sector: Sector, shown: set[str]) -> None:
    path = []
    for held in map(set, sector.borders):
        for hex in sorted(it for it in held if in_sector(*it) and hex_at(*it) in shown):
            x, y = centre(*hex)
            corners = [f"{x + across:g} {y + down:.1f}" for across, down in (*_CORNERS, _CORNERS[0])]
            sides = zip(neighbours(*hex), pairwise(corners), strict=True)
            path += [f"M{start}L{end}" for beyond, (start, end) in sides if beyond not in held]
    if path:
        look = {"stroke": BORDER, "stroke-width": "3", "stroke-linecap": "round"}
        _add(svg, "path", "borders", {"d": "".join(path), **look})


def _lines(svg: Element, sector: Sector, marks: Marks, only: set[str] | None) -> None:
    def legs(hexes: Sequence[str]) -> list[tuple[int, int, int, int]]:
        return sorted({(*place(min(leg)), *place(max(leg))) for leg in pairwise(hexes) if leg[0] != leg[1]})

    for kind, routes, look in (
        ("routes", sector.routes, {"stroke": ROUTE, "stroke-width": "3.5", "opacity": ".55"}),
        ("trail", legs(marks.trail), {"stroke": PARTY, "stroke-width": "3.5", "stroke-dasharray": "0 7"}),
        ("course", legs(marks.course), {"stroke": PARTY, "stroke-width": "7", "opacity": ".6"}),
    ):
        ends = [(it[:2], it[2:]) for it in routes]
        drawn = [(a, b) for a, b in ends if only is None or {hex_at(*a), hex_at(*b)} & only]
        path = "".join("M{:g} {:g}L{:g} {:g}".format(*centre(*a), *centre(*b)) for a, b in drawn)
        if path:
            _add(svg, "path", kind, {"d": path, "stroke-linecap": "round", **look})


def symbols_of(world: World) -> list[str]:
    if world.anomaly:
        return ["anomaly"]
    if world.digit("size") == 0:
        body = "belt"
    elif world.digit("hydrographics") is None:
        body = "unknown"
    else:
        # The seas under an exotic or corrosive sky are not water.
        body = "water" if world.hydrographics and world.atmosphere not in (0, 1, 10, 11, 12) else "dry"
    extras = {
        "amber": world.amber,
        "red": world.red,
        "giant": world.gas_giants,
        "naval": world.naval_base,
        "scout": world.scout_base,
        "base": world.other_bases,
    }
    return [body, *(symbol for symbol, there in extras.items() if there)]


def _world(svg: Element, world: World, threads: Sequence[str], link: Callable[[str], str] | None) -> None:
    at = {"transform": "translate({:g} {:g})".format(*centre(*place(world.hex))), "data-hex": world.hex}
    # Hundreds of tab stops would be a trap. Pages offer other ways to the same places.
    linked = {"href": link(world.hex), "tabindex": "-1"} if link and not world.anomaly else {}
    group = _add(svg, "a" if linked else "g", "world", at | linked)
    SubElement(group, "title").text = "\n".join((f"{world.name} · {world.hex} · {world.uwp}", *threads))
    _add(group, "circle", "spot", {"r": "34", "fill": "none"})
    for symbol in (*symbols_of(world), *["thread"][: len(threads)]):
        path, look = SYMBOLS[symbol]
        _add(group, "path", symbol, {"d": path, **look})
    _text(group, "number", world.hex, 0, -27.5, 6.5, FAINT)
    if not world.anomaly:
        _text(group, "port", world.starport, 0, -11, 12).set("font-weight", "bold")
        _text(group, "uwp", world.uwp, 0, 16.5, 7.5, FAINT)
    if world.name != world.hex:
        name = world.name.upper() if world.population >= 9 else world.name
        room = len(name) * (1.25 if name.isupper() else 1)
        label = _text(group, "name", name, 0, 28, round(max(7, 11 * min(1, NAME_FITS / room)), 1))
        label.set("font-weight", "bold")
