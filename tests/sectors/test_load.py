from collections import Counter
from math import dist
from xml.etree.ElementTree import fromstring

import pytest

from offtime.model.errors import Refused
from offtime.model.hexes import distance, hex_at, place, within
from offtime.model.world import Sector, World
from offtime.sectors.chart import Marks, centre, chart, symbols_of
from offtime.sectors.load import load_sector

FILE = b"""Hex\tName\tUWP\tRemarks
0101\tAramis\tX000000-0
0102\tHarrow\tB566643-9
0103\tAramis\tC566643-8
0505\tDeep Station\t???????-?\t{Anomaly}
"""
XML = b"""<?xml version="1.0"?>
<Sector><Name>Far Reach</Name><Name Lang="zh">Tloql</Name>
<Credits><![CDATA[By <b>A &amp; B</b><script src="x"></script>]]></Credits>
<Subsectors><Subsector Index="A">Home</Subsector></Subsectors>
<Routes><Route Start="0101" End="0102"/><Route Start="0102" End="3202" EndOffsetX="-1"/>
<Route Start="x"/></Routes>
<Borders><Border>0201 0302 0303 0203 0103 0102</Border></Borders>
</Sector>"""


def load(start="", metadata=None):
    return load_sector(FILE, "C:\\maps\\Near_Reach.tab", metadata, 1, start)


@pytest.fixture(scope="module")
def generated():
    return load_sector(None, "", None, 1, "")


def test_a_seed_gives_the_same_sector_everywhere(generated):
    first = generated.entities[1]
    assert (generated.name, len(generated.entities), first.name) == (
        "Hazimand Marches",
        478,
        "Sorley's Claim",
    )
    assert load_sector(None, "", None, 2, "").name != generated.name


def test_a_generated_sector_is_complete(generated):
    sector, *worlds = generated.entities
    assert len({world.name for world in worlds}) == len(worlds)
    assert len(set(sector.subsectors.values())) == 16
    assert all(world.surveyed and world.name != world.hex for world in worlds)
    assert {world.zone for world in worlds} == {"", "A", "R"}
    assert {world.starport for world in worlds if world.naval_base} == set("AB")
    assert {world.starport for world in worlds if world.scout_base} == set("ABCD")
    assert sum(bool(world.gas_giants) for world in worlds) / len(worlds) == pytest.approx(30 / 36, abs=0.05)
    assert Counter(world.starport for world in worlds)["C"] / len(worlds) == pytest.approx(11 / 36, abs=0.06)
    assert max(distance(hex_at(*route[:2]), hex_at(*route[2:])) for route in sector.routes) == 4


def test_play_starts_at_a_good_port_with_neighbours(generated):
    worlds = {world.hex: world for world in generated.entities[1:]}
    assert worlds[generated.start].starport in "AB"
    assert len(worlds.keys() & within(generated.start, 1)) >= 3
    assert load().start == "0102"


def test_a_start_is_a_hex_or_a_name():
    assert (load(" 0103 ").start, load("harrow").start) == ("0103", "0102")


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("9999", "not a hex"),
        ("0104", r"is empty. The nearest worlds are Aramis \(0103\), Harrow"),
        ("0505", "Deep Station, an anomaly"),
        ("Aramis", r"Aramis \(0101\) and Aramis \(0103\)"),
        ("Harow", r"Harrow \(0102\)"),
    ],
)
def test_a_bad_start_names_the_worlds_near_it(start, cause):
    with pytest.raises(Refused, match=cause):
        load(start)


def test_a_flood_of_problems_is_counted():
    problems = load_sector(FILE + b"0909\tBad\tA78-C\n" * 80, "bad.tab", None, 1, "").problems
    assert (len(problems), problems[-1][:12]) == (51, "And 30 more.")


def test_an_anomaly_is_on_the_chart_but_is_not_a_world():
    sector, *worlds = load().entities
    assert (sector.name, [it.hex for it in sector.anomalies], len(worlds)) == ("Near Reach", ["0505"], 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_metadata_gives_names_routes_and_plain_credits(encoding):
    loaded = load(metadata=XML.decode().encode(encoding))
    sector = loaded.entities[0]
    assert (sector.name, sector.subsectors, sector.credits) == ("Far Reach", {"A": "Home"}, "By A & B")
    assert sector.borders == [[(1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3)]]
    assert sector.routes == [(1, 1, 1, 2), (1, 2, 0, 2)]
    assert loaded.problems == ["Route 3 of the metadata was left out. Its Start, “x”, is not a hex."]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (b"<Sector>", "well-formed"),
        (FILE, "plain text. Offtime wants the XML"),
        (b"<Sectors/>", "one Sector"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><Sector/>', "entities"),
    ],
)
def test_bad_metadata_is_refused(xml, cause):
    with pytest.raises(Refused, match=cause):
        load(metadata=xml)


@pytest.mark.parametrize("middle", [(19, 10), (20, 10)])
def test_neighbours_are_drawn_touching(middle):
    for hex in within(hex_at(*middle), 1):
        assert dist(centre(*middle), centre(*place(hex))) == pytest.approx(69.3, abs=0.1)


@pytest.mark.parametrize(
    ("uwp", "details", "symbols"),
    [
        ("A788899-C", {"bases": "NS", "pbg": "703"}, "water giant naval scout"),
        ("C7B8899-C", {"zone": "A", "bases": "M"}, "dry amber base"),
        ("X000000-0", {"zone": "F"}, "belt red"),
        ("X??????-?", {}, "unknown"),
    ],
)
def test_a_worlds_symbols(uwp, details, symbols):
    assert symbols_of(World(id="0101", name="It", uwp=uwp, **details)) == symbols.split()


def test_names_stay_text_in_a_chart():
    name = '<script>"&'
    marks = Marks(party="0101", jump=1, threads={"0101": [name]})
    svg = fromstring(chart(Sector(name=name), [World(id="0101", name=name, uwp="A788899-C")], marks))
    assert [it.get("class") for it in svg.iter() if it.text == name] == ["title", "name"]
    assert {"party", "reach", "thread"} <= {it.get("class") for it in svg.iter()}
