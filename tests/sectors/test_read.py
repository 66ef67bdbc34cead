from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offtime.model.errors import Refused
from offtime.model.world import Sector, World
from offtime.sectors.file import MOST_BYTES
from offtime.sectors.read import read_sector
from offtime.sectors.rows import read_world
from offtime.sectors.write import tab_file

TAB = """\
Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars
0101\tCafé d’Or\tA788899-C\tNS\tRi {Base 101 Ruins}\tA\t703\tIm\tF7 V
0203\t\tX758???-?\t\t\t\t001\tNa\t
"""
COLUMN = """\
Hex  Name       UWP       Remarks             {Ix} B  Z PBG A  Stellar
---- ---------- --------- ------------------- ---- -- - --- -- --
0101 Café d’Or  A788899-C Ri {Base 101 Ruins} {4}  NS A 703 Im F7 V
0203            X758???-?                          -  - 001 Na
"""
LEGACY = """\
 1-14: Name
@SUB-SECTOR: Harrow
Café d’Or0101 A788899-C  A Ri {Base 101 Ruins} A  703 Im F7 V
$0101 0203 0 0 10
A-2      0203 X758???-?                           001 Na
"""
WORLDS = [
    World(
        id="0101",
        name="Café d’Or",
        uwp="A788899-C",
        bases="NS",
        remarks="Ri {Base 101 Ruins}",
        zone="A",
        pbg="703",
        allegiance="Im",
        stars="F7 V",
    ),
    World(id="0203", name="0203", uwp="X758???-?", pbg="001", allegiance="Na"),
]
SAVED = {
    "clean": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "title": lambda text: f"My sector, by hex and UWP, in 1105\n\n{text}".encode(),
    "upper headings": lambda text: text.replace(line := text.split("\n")[0], line.upper()).encode(),
    "lower headings": lambda text: text.replace(line := text.split("\n")[0], line.lower()).encode(),
    "lower uwp": lambda text: text.replace("A788899-C", "a788899-c").encode(),
    "typeset dash": lambda text: text.replace("A788899-C", "A788899–C").encode(),
    "accents apart": lambda text: normalize("NFD", text).encode(),
    "fenced": lambda text: f"```text\n{text}```".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "header again": lambda text: (text + text.split("\n")[0]).encode(),
}
EACH_FORMAT = pytest.mark.parametrize("text", [TAB, COLUMN, LEGACY], ids=["tab", "column", "legacy"])
QUICK = settings(max_examples=150, deadline=None, derandomize=True)


def read(text):
    return read_sector(text.encode(), "my.sec")


def test_the_format_is_told_from_the_content():
    assert [read(text).format for text in (TAB, COLUMN, LEGACY)] == ["tab", "column", "legacy"]


@EACH_FORMAT
@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(text, how):
    sector = read_sector(SAVED[how](text), "my.sec")
    assert (sector.worlds, sector.problems) == (WORLDS, [])


@pytest.mark.parametrize("separator", "\t,;")
def test_a_tab_file_that_went_through_a_spreadsheet(separator):
    text = (
        TAB.replace("0101", "101")
        .replace("001", "1.0")
        .replace("0203", "０２０３")
        .replace("Café d’Or", '"Café d’Or"')
    )
    assert read(text.replace("\t", separator)).worlds == WORLDS


@EACH_FORMAT
@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("A788899-C", "A78889-C "),
        ("A788899-C", "Q788899-C"),
        ("A788899-C", "A7#8899-C"),
        ("0101", "3341"),
        ("0101", "O1O1"),
        ("0101", "    "),
    ],
)
def test_a_line_that_cannot_be_read_is_reported_with_its_number(text, good, bad):
    number = next(n for n, line in enumerate(text.split("\n"), start=1) if "Café" in line)
    sector = read(text.replace(good, bad, 1))
    assert sector.worlds == WORLDS[1:]
    assert [problem.split(".")[0] for problem in sector.problems] == [f"Line {number} was left out"]


@pytest.mark.parametrize(
    ("heading", "problem"),
    [("Name", "repeats another"), ("Comments", "repeats another"), ("Owner", "was not understood")],
)
def test_a_column_that_is_not_used_is_reported(heading, problem):
    sector = read(TAB.replace("Stars", f"Stars\t{heading}").replace("F7 V", "F7 V\tMine"))
    assert sector.worlds == WORLDS
    assert sector.problems == [f"Column 10, “{heading}” (“Mine”) {problem}, and is not used."]


def test_a_column_that_is_known_by_its_contents_is_reported():
    sector = read(TAB.replace("Name", "Nmae"))
    assert sector.worlds == WORLDS
    assert sector.problems == ["Column 2, “Nmae” (“Café d’Or”) was read as “Name”, which is a guess."]


def test_cells_out_of_place_are_reported():
    assert "10 cells" in read(TAB.replace("\tRi", "\t\tRi")).problems[0]


def test_a_line_that_is_pushed_out_of_its_columns_is_read_by_its_parts():
    world = read(COLUMN.replace("d’Or ", "d’Oranges ")).worlds[0]
    assert world == replace(WORLDS[0], name="Café d’Oranges")


def test_the_later_row_wins_a_hex_and_says_so():
    sector = read(TAB + "0101\tLater\tB555555-5\n")
    assert sector.worlds[0].name == "Later"
    assert sector.problems == ["Line 4 gives hex 0101 again, and replaces line 2."]


def test_legacy_zone_pbg_and_allegiance_may_run_together():
    (it,) = read("Tight 0101 A788899-C    Ri         R456Im G2V").worlds
    assert (it.bases, it.remarks, it.zone, it.pbg, it.allegiance, it.stars) == (
        "",
        "Ri",
        "R",
        "456",
        "Im",
        "G2V",
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (TAB.split("\n")[0].encode(), "no worlds"),
        (b'<?xml version="1.0"?><Sector/>', "metadata"),
        (b"\x81\x8d\xff", "not a text file"),
        (b"x" * (MOST_BYTES + 1), "over 5 MB"),
        (b"\n" * 60_000, "20,000 lines"),
        (b"Hex\tUWP" + b"\tx" * 60 + b"\n0101\tA788899-C", "over 60 columns"),
        (b"1" * 100_000, "2,000 characters"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_sector(data, "my.sec")


@EACH_FORMAT
@QUICK
@given(st.data())
def test_damage_to_one_world_is_read_or_reported_and_spares_the_other(text, data):
    start = text.rindex("\n", 0, text.index("Café")) + 1
    place = data.draw(st.integers(start + 1, text.index("\n", start) - 1))
    noise = data.draw(st.text(st.sampled_from('0aZ?-"{(\t ,\x1b\x00é'), max_size=3))
    sector = read(text[:place] + noise + text[place + 1 :])
    assert WORLDS[1] in sector.worlds
    assert len(sector.worlds) == 2 or any("was left out" in it for it in sector.problems)


@QUICK
@given(st.sampled_from([b"", TAB.encode(), COLUMN.encode()]), st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused(start, rest):
    try:
        assert read_sector(start + rest, "my.sec").worlds
    except Refused as refused:
        assert "my.sec" in str(refused)


@QUICK
@given(*[st.text(max_size=12) | st.text('"=#-@ a\t,', max_size=5)] * 3)
def test_a_tab_file_is_read_back_unchanged(name, remarks, stars):
    world = read_world({"hex": "0101", "uwp": "A788899-C", "name": name, "remarks": remarks, "stars": stars})
    written = tab_file(
        Sector(name="Far (and) Wide", subsectors={"C": "Regina"}, anomalies=WORLDS[1:]), [world]
    )
    sector = read_sector(written, "my.tab")
    assert (sector.worlds, sector.problems) == ([world, WORLDS[1]], [])
    assert (sector.name, sector.subsectors) == ("Far (and) Wide", {"C": "Regina"})
    assert b"\t=" not in written


@pytest.mark.parametrize("separator", "\t,")
def test_a_line_break_inside_a_spreadsheets_cell_loses_nothing(separator):
    text = 'Hex|UWP|Name|Remarks|Zone\n0101|A788899-C|Tern|"Ri\n\nold port"|A\n0102|B7|Skua||\n'
    sector = read_sector(text.replace("|", separator).encode(), "f")
    assert [(it.remarks, it.zone) for it in sector.worlds] == [("Ri old port", "A")]
    assert [problem[:7] for problem in sector.problems] == ["Line 5 "]
