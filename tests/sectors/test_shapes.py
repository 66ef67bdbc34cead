"""Files in the shapes that generators, wikis and spreadsheets give them."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from offtime.model.errors import Refused
from offtime.model.world import Sector
from offtime.sectors.fields import Advice
from offtime.sectors.load import load_sector
from offtime.sectors.read import read_sector
from offtime.sectors.write import tab_file

FOLDER = Path(__file__).parent / "cases"


def read(text, **advice):
    return read_sector(text.encode() if isinstance(text, str) else text, "f", Advice(**advice))


def told(file):
    """Each world's name, with what play takes from it."""

    def facts(it):
        true = {"naval": it.naval_base, "scout": it.scout_base, "amber": it.amber, "red": it.red}
        true |= {"giant": it.gas_giant, "dry": it.gas_giant is False}
        return " ".join([it.name, *(word for word in true if true[word])])

    return ", ".join(map(facts, file.worlds))


def assert_problems(file, expected):
    assert len(file.problems) == len(expected), file.problems
    assert all(words in problem for words, problem in zip(expected, file.problems, strict=True)), (
        file.problems
    )


CASES = {
    "api.json": ["Ombrel naval giant"],
    "book-list.txt": ["Marrowgate naval giant, Tinsel scout dry, Ketterby naval scout giant"],
    "column-base-a.sec": ["Ombrel naval scout giant, Pell scout giant"],
    "coords-heading.csv": ["Ombrel naval, Pell scout"],
    "decimal-tech.txt": ["Ombrel naval giant, Pell scout giant"],
    "hash-name.csv": ["#7 Station, B"],
    "hex-name-uwp.txt": ["Ombrel naval giant, Pell scout amber giant"],
    "legacy-base-letters.sec": [
        "Ombrel naval giant, Pell scout giant, Varrow naval scout dry",
        "At Pell (0102), “G” can be",
    ],
    "name-last.txt": [
        "Ombrel naval scout giant, Pell scout amber dry",
        "(“T”, “F”) was not understood",
        "(“Ombrel”, “Pell”) was read as “Name”",
    ],
    "no-header.tab": ["Ombrel naval scout red giant"],
    "other-headings.csv": ["Ombrel naval scout giant, Gaunt red dry"],
    "spaced-bases.txt": ["Ombrel naval scout giant, Pell's Drop scout amber giant, Gaunt red giant"],
    "table.md": ["Ombrel naval giant, Pell scout amber giant"],
    "uwp-punctuation.txt": ["Ombrel naval giant, Pell scout giant"],
    "words-in-codes.csv": ["A, B naval amber"],
    "zero-based.txt": ["Ombrel naval giant", "count its hexes from 0", "Line 1 was left out"],
}


@pytest.mark.parametrize("name", CASES)
def test_a_case_is_read_and_its_export_reads_the_same(name):
    worlds, *problems = CASES[name]
    file = read((FOLDER / name).read_bytes())
    assert told(file) == worlds
    assert_problems(file, problems)
    again = read(tab_file(Sector(name="S"), file.worlds))
    assert (again.worlds, again.problems) == (file.worlds, [])


def test_the_cases_numbers():
    def worlds(name, **advice):
        return read((FOLDER / name).read_bytes(), **advice).worlds

    assert worlds("decimal-tech.txt")[0].uwp == "A788877-C"
    assert [it.uwp for it in worlds("uwp-punctuation.txt")] == ["A788877-9", "C552366-7"]
    assert worlds("no-header.tab")[0].gas_giants == 3
    assert [(it.name, it.hex) for it in worlds("zero-based.txt", shift=True)] == [
        ("Pell", "0101"),
        ("Ombrel", "0202"),
    ]


def test_the_cases_that_are_refused():
    with pytest.raises(Refused, match="JSON of an unknown shape"):
        read((FOLDER / "sec-lines-in.json").read_bytes())
    with pytest.raises(Refused, match=r"MSEC\. Offtime wants the XML"):
        load_sector(b"Ombrel 0101 A788877-9", "f", (FOLDER / "routes.msec").read_bytes(), 1, "")


THREE = "Ombrel naval scout giant, Pell scout amber dry, Gaunt red giant"
SHAPES = {
    "bases against the right, zone after the codes": """
Ombrel           0101  A788877-12 NSRTG  Ri Ht
Pell             0102  C552366-7     SP  Lo Po A
Gaunt            0201  X664500-2      G  R""",
    "a place for each base": """
Ombrel 0101 A-788877-9 GNS T   Ri
Pell   0102 C-552366-7   S     Lo Po Amb
Gaunt  0201 X-664500-2 G       Ag NI Red""",
    "bases after the PBG": """
0101  Ombrel    A788877-9  Ri      703  A  Im        F7 V
0102  Pell      C552366-7  Lo Po   200  S  Na  A     M0 V M3 D
0201  Gaunt     X664500-2          101     Na  R     K1 V""",
    "zone last": """
Ombrel  0101 A788877-9 A Ri       703 Im
Pell    0102 C552366-7 S Lo Po    200 Na A
Gaunt   0201 X664500-2            101 Na R""",
    "zone before the codes": """
Ombrel  0101 A788877-9 NS   Ri       G
Pell    0102 C552366-7 S  A Lo Po
Gaunt   0201 X664500-2    R Ag Ni    G""",
    "a book's list": """
Name     Statistics        Remarks
Ombrel   0101 A788877 9 A  Rich. Subsector Capital.     G
Pell     0102 C552366 7 S  Poor. Amber Zone.
Gaunt    0201 X664500 2    Agricultural. Red Zone.      G""",
    "spaces lost in pasting": """
Ombrel 0101 A788877-9 NS Ri 703 Im
Pell 0102 C552366-7 S A 200 Na
Gaunt 0201 X664500-2 Ag Ni R 101 Na""",
    "T5 columns with no header": """
0101 Ombrel A788877-9 Ri    { 2 }  (A46+2) [1716] BcC NS - 703 8  ImDd F7 V BD
0102 Pell   C552366-7 Lo Po { -1 } (521-5) [1113] B   S  A 200 12 ImDd M0 V
0201 Gaunt  X664500-2 Ag Ni { -2 } (742-5) [1313] -   -  R 101 9  NaHu K1 V""",
    "Markdown bullets": """
# The Lantern
- **Ombrel** (0101): `A788877-9`, Naval base, Scout base, gas giant
- **Pell** (0102): `C552366-7`, Scout base, Amber zone, no gas giant
- **Gaunt** (0201): `X664500-2`, Red zone, gas giant""",
    "Markdown with links": """
| World | Location | Profile | Bases | Travel code | GG |
|:--|:-:|---|---|---|---|
| [[Worlds/Ombrel\\|Ombrel]] | 0101 | `A788877-9` | Naval, Scout | Green | ✓ |
| [Pell](pell.md) | 0102 | C552366–7 | Scout base | **Amber** | |
| Gaunt | 0201 | X664500-2 | — | Red Zone | ✓ |""",
    "headings with no rule": """
Hex  World Name  UWP        Bases  Trade Codes  Travel Zone  Gas Giant
0101 Ombrel      A788877-9  N S    Ri                        Yes
0102 Pell        C552366-7  S      Lo Po        A            No
0201 Gaunt       X664500-2         Ag Ni        R            Yes""",
    "a column for each digit": """
X,Y,Name,Starport,Size,Atmosphere,Hydro,Pop,Gov,Law Level,TL,Naval,Scout,Gas Giant,Zone
1,1,Ombrel,A,7,8,8,8,7,7,12,TRUE,TRUE,TRUE,
1,2,Pell,C,5,5,2,3,6,6,7,FALSE,TRUE,FALSE,Amber
2,1,Gaunt,X,6,6,4,5,0,0,2,FALSE,FALSE,TRUE,Red""",
    "Y and N": """
Name;Hex;UWP;Naval base?;Scout base?;Gas giant?;Amber;Red
Ombrel;101;A788877-9;Y;Y;Y;N;N
Pell;102;C552366-7;N;Y;N;Y;N
Gaunt;201;X664500-2;N;N;Y;N;Y""",
    "each thing's initial": """
Name,Hex,UWP,Naval,Scout,Gas giant,Zone
Ombrel,0101,A788877-9,N,S,G,
Pell,0102,C552366-7,,S,,A
Gaunt,0201,X664500-2,,,G,R""",
    "marks among the remarks": """
Name,Hex,UWP,Base,Trade codes,Remarks
Ombrel,0101,A788877-9,A,Ri,"Capital, gas giant"
Pell,0102,C552366-7,S,Lo Po,Amber Zone.
Gaunt,0201,X664500-2,,Ag Ni,R G""",
    "CSV with no header": """
Ombrel,101,A788877-9,NS,Ri,,703
Pell,102,C552366-7,S,"Lo, Po",A,200
Gaunt,201,X664500-2,,Ag Ni,R,1""",
    "a table for each subsector": """
Subsector A
Hex,Name,UWP,Bases,Zone,PBG
0101,Ombrel,A788877-9,NS,,703
0102,Pell,C552366-7,S,A,200
0103,,,,,
Subsector B
Name,Hex,UWP,PBG,Zone
Gaunt,0201,X664500-2,101,R""",
    "labels": """
Name: Ombrel
Hex: 0101
UWP: A-788877-9        Gas Giant: Yes
Bases: Naval and Scout

Name: Pell
Hex: 0102
UWP: C-552366-7        Gas Giant: (none)
Bases: Scout
Travel Zone: Amber

Name: Gaunt
Hex: 0201
UWP: X-664500-2        Gas Giant: Yes
Travel Zone: Red""",
    "a heading for each world": """
## Ombrel (0101)
- **UWP:** A788877-9
- **Bases:** Naval, Scout, TAS
- **Gas giants:** 3
## Pell (0102)
- **UWP:** C552366-7
- **Bases:** Scout, Research Station
- **Gas giants:** 0
- **Zone:** Amber
## Gaunt (0201)
- **UWP:** X664500-2
- **Zone:** Red
- **Gas giants:** 1""",
    "answers in the line": """
Ombrel 0101 A788877-9 NS Ri   Gas Giant: Yes  Zone: Green
Pell   0102 C552366-7 S  Lo   0 gas giants    Zone: Amber   Naval base: no
Gaunt  0201 X664500-2    Ag   GG:3            Zone: Red""",
    "zone and giant run together": """
Ombrel 0101 A788877-9 A Ri      G
Pell   0102 C552366-7 S Lo Po  A
Gaunt  0201 X664500-2   Ag Ni  RG""",
    "letters in brackets": """
0101 Ombrel A788877-9 [N,S] Ri GG2
0102 Pell C552366-7 [S] Lo Po (A) GG0
0201 Gaunt X664500-2 [] Ag Ni (R) GG1""",
    "a sentence for each world": """[code]
Hex 0101: Ombrel, UWP A788877-9, naval base, scout base, 2 gas giants
Hex 0102: Pell, UWP C552366-7, scout base, no gas giant, travel zone amber
Hex 0201: Gaunt, UWP X664500-2, no bases, 1 gas giant, code red[/code]""",
    "a drawn box, with the starport and the tech level apart": """
╔══════╦════════╦══════╦═════════╦════╦═══════╦══════╦═════════════╗
║ Hex  ║ Name   ║ Port ║ Profile ║ TL ║ Bases ║ Zone ║ Gas giant   ║
╠══════╬════════╬══════╬═════════╬════╬═══════╬══════╬═════════════╣
║ 0101 ║ Ombrel ║ A    ║ 788877  ║ 12 ║ NS    ║      ║ Present     ║
║ 0102 ║ Pell   ║ C    ║ 552366  ║ 7  ║ S     ║ A    ║ Not present ║
║ 0201 ║ Gaunt  ║ X    ║ 664500  ║ 2  ║       ║ R    ║ Present     ║
╚══════╩════════╩══════╩═════════╩════╩═══════╩══════╩═════════════╝""",
    "YAML": """
- name: Ombrel
  hex: "0101"
  uwp: A788877-9
  bases: ["N", "S"]
  gas_giant: true
- name: Pell
  hex: "0102"
  uwp: C552366-7
  bases:
    - Scout
  zone: amber
  gas_giant: false
- name: Gaunt
  hex: "0201"
  uwp: X664500-2
  zone: red
  gas_giant: true""",
    "JSON by hex": "// My worlds\n"
    + json.dumps(
        {
            "name": "Lantern",
            "systems": {
                "0101": {"name": "Ombrel", "uwp": "A788877-9", "bases": ["Naval", "Scout"], "gasGiant": True},
                "0102": {"name": "Pell", "uwp": "C552366-7", "bases": {"naval": False, "scout": True}}
                | {"travel_zone": "amber", "gasGiant": False},
                "0201": {"name": "Gaunt", "uwp": "X664500-2", "travel_zone": "red", "gasGiant": True},
            },
        }
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_read_with_no_doubts(shape):
    file = read(SHAPES[shape])
    assert (told(file), file.problems) == (THREE, [])
    assert [it.hex for it in file.worlds] == ["0101", "0102", "0201"]


DOUBTFUL = {
    "(1,2): C-552366-7 S Lo Po": ["0102 scout", "(“(1,2)”) was read as “Hex”"],
    "Pell 0102 B552366-7 A 200 Na": ["Pell naval scout dry", "was read as “Bases”"],
    "Pell 0102 B552366-7 Lo A\nGaunt 0201 C664500-2 S": ["Pell amber, Gaunt scout", "read as “Travel zone”"],
    "Pell 0102 B552366-7 A Lo\nGaunt 0201 C664500-2 R Ag": ["Pell naval scout, Gaunt red", "read as “Bases”"],
    "Pell,0102,C552366-7,R,Lo,S\nGaunt,0201,B664500-2,,Ag,A": [
        "Pell scout red, Gaunt naval scout",
        "a guess",
    ],
    "Pell  0102 B552366-7  Lo    A\nGaunt 0201 C664500-2  Ag": ["Pell amber, Gaunt", "read as “Travel zone”"],
    "Pell 0102 B552366-7 A A 200 Na": ["Pell naval scout amber dry", "was read as “Bases”"],
    "Pell 0102 C552366-7 S Lo Am [3]": ["Pell scout", "(“Am [3]”) was read as “Remarks”"],
    "Pell (Lantern 0102) C552366-7": ["Pell", "(“(Lantern”) was not understood"],
    "Pell\n0102 C552366-7\nGaunt\n0201 X664500-2": ["0102, 0201", "No column gives names"],
    "Name: Pell\nHex: 0102\nUWP: C552366-7   Red Zone": ["Pell red", "was read as “Travel zone”"],
    "Hex,Name,UWP,Zone\n0102,Pell,C552366-7,Red - plague": ["Pell red", "It was read as red"],
    "Hex,Name,UWP,Bases,Notes\n0102,Pell,B552366-7,,the naval base is new": ["Pell", "may give a base"],
    "Hex,Name,UWP,Bases,Zone,PBG\n0102,Pell,C552366-7\n0201,Gaunt,X664500-2,R,101": ["Pell", "has 5 cells"],
    "Red zones: 0102\nPell 0102 C552366-7\nPell has a gas giant.": [
        "Pell",
        "Line 1 was left",
        "Line 3 was left",
    ],
    "Pell 0102 C552366-7 R Lo 200 As": ["Pell dry"],
    "Pell 0102 C552366-7 S Lo G 200 Na": ["Pell scout dry"],
    "Pell 0102 C552366-7 Lo G\nGaunt 0201 X664500-2 Ag R": [
        "Pell, Gaunt red",
        "(“G”) was read as “Travel zone”",
    ],
    "Pell 0102 B552366-7 Lo Green A": ["Pell naval scout"],
    "Pell 0102 C552366-7 S Lo Red dwarf": ["Pell scout", "(“Red dwarf”) was read as “Remarks”"],
    "Pell 0102 C552366-7 S Lo  A cold place": ["Pell scout", "(“A cold place”) was read as “Remarks”"],
    "Pell 0102 C552366-7 G Lo": ["Pell giant", "It was read as giant"],
    "Pell 0102 C552366-7 P Lo 200": ["Pell dry", "It was read as pirate"],
    "Pell 0102 C552366-7 S Lo 200 Na G": ["Pell scout dry", "disagree"],
    "Hex,Name,UWP,Zone\n0102,Pell,C552366-7,Restricted": ["Pell", "“Restricted” is not a travel zone"],
    "Hex,Name,UWP,Bases\n0102,Pell,C552366-7,MINING": ["Pell", "“MINING” is not a base"],
    "Hex,Name,UWP,GG\n0102,Pell,C552366-7,maybe": ["Pell", "“maybe” does not say"],
    "Hex,Name,UWP,PBG\n0102,Pell,C552366-7,lots": ["Pell", "“lots” is not a PBG"],
    "Hex,Name,UWP,Danger\n0102,Pell,C552366-7,Red": [
        "Pell red",
        "“Danger” (“Red”) was read as “Travel zone”",
    ],
    "Hex,Name,UWP,Notes\n0102,Pell,C552366-7,once a red zone": ["Pell", "may give a travel zone"],
    "B = Scout base\nPell 0102 B552366-7 B Lo 200": [
        "Pell naval scout dry",
        "the file's key says “Scout base”",
    ],
    "Pell 0102 C552366-7\n# Gaunt 0201 X664500-2": ["Pell", "Line 2 was left out. It is marked as a comment"],
    "Pell 0102 C552366-7 S Lo Amber Cold 200 Na": ["Pell scout dry", "may give a travel zone"],
    "Hex,Name,UWP,Base\n0102,Pell,B552366-7,Y": ["Pell naval", "may not have its usual meaning"],
    "0102 C552366-7 S Lo\tPell\n -- 1. X600000-0": ["Pell scout", "read as “Name”", "Line 2 was left out"],
    "Pell 0102 C552366-7\nGaunt 0201 unsurveyed": ["Pell", "Line 2 was left out"],
    "Pell 0102 C552366-7\n    Red Zone: plague": ["Pell", "Line 2 was left out"],
    "Pell 0102 C552366-7\nA 0101 A788877-9 B 0201 X664500-2 R": ["Pell", "more than one world"],
}


@pytest.mark.parametrize("text", DOUBTFUL)
def test_nothing_is_dropped_or_guessed_in_silence(text):
    worlds, *problems = DOUBTFUL[text]
    file = read(text)
    assert told(file) == worlds
    assert_problems(file, problems)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Caladan-5 0101 A788877-9", "Caladan-5"),
        ("Colony 2001 0101 A788877-9", "Colony 2001"),
        ("0101 A788877-9 N Ri Red Haven", "Red Haven"),
        ("3. Ombrel - 0101 - A788877-9", "Ombrel"),
        ("## Ombrel (0101) A788877-9", "Ombrel"),
        ("Ombrel A788877-9 0101 N", "Ombrel"),
        ("\x1b[1mOmbrel\x1b[0m 0101 A788877-9", "Ombrel"),
    ],
)
def test_a_name_is_told_from_what_is_round_it(line, name):
    (world,) = read(line).worlds
    assert (world.name, world.hex, world.uwp, world.zone) == (name, "0101", "A788877-9", "")


@pytest.mark.parametrize(
    ("letter", "allegiance", "bases"),
    [
        *((it, "Im", "NS") for it in "A2"),
        *((it, "Zh", "KM") for it in "FZ"),
        *((it, "Va", "K") for it in "GJKLP"),
        *zip("BHQUXY", ["Na"] * 6, ["NW", "CK", "M", "RT", "W", "D"], strict=True),
        ("F", "So", "K"),
        ("K", "So", "KM"),
    ],
)
def test_a_legacy_base_letter(letter, allegiance, bases):
    file = read(f"Ombrel  0101 A788877-9  {letter} Ri        A  703 {allegiance}")
    assert (file.worlds[0].bases, file.problems) == (bases, [])


def test_an_export_has_only_traveller_maps_letters_in_its_order():
    worlds = read("Hex,UWP,Bases\n0101,C552366-7,SPM").worlds
    assert b"\tMS\t{Bases P}\t" in tab_file(Sector(name="S"), worlds)


def test_the_player_says_what_a_column_or_a_mark_is():
    text = "Hex,Name,UWP,Bases,Risk,Fuel\n0102,Pell,C552366-7,Post,A,1"
    assert (told(read(text)), len(read(text).problems), read(text).marks) == ("Pell", 3, ["Post"])
    file = read(text, columns={"risk": "zone", "6": "gas giant"}, marks={"Post": "naval+scout"})
    assert (told(file), file.problems) == ("Pell naval scout amber giant", [])
    for advice, cause in [
        ({"columns": {"7": "zone"}}, "no column “7”"),
        ({"columns": {"5": "colour"}}, "The choices are hex, name"),
        ({"marks": {"Post": "pub"}}, "cannot mean “pub”"),
    ]:
        with pytest.raises(Refused, match=cause):
            read(text, **advice)


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(name, data):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def test_every_sheet_of_a_workbook_is_read():
    header = [None, "Hex", "Name", "UWP", "Bases", "Zone", "Gas\ngiant"]
    file = read(
        workbook(
            About=[["My sector"]],
            A=[["Lantern"], [], header, [None, 101, "Ombrel", "A788877-9", "NS", None, True]],
            B=[header, [None, 102.0, "Pell", "C552366-7", "S", "A", False], [None, 103, "Bad", "C55"]],
            C=[["Gaunt  0201 X664500-2  Ag Ni R G"]],
        )
    )
    assert (told(file), file.passed) == (THREE, ["My sector", "Lantern"])
    assert_problems(file, ["Row 3 of sheet B was left out"])


UNUSABLE = {
    "a PDF": lambda: b"%PDF-1.7",
    r"an old \.xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    r"an \.ods": lambda: zipped("content.xml", "<a/>"),
    "damaged": lambda: workbook(A=[["Hex"]])[:-40],
    "unpacks to over 10 MB": lambda: zipped("xl/workbook.xml", b" " * 11 * 2**20),
    "a web page": lambda: b"<!doctype html><html><table><tr><td>0101<td>A788877-9",
    "be XML": lambda: b"<worlds><world hex='0101' uwp='A788877-9'/></worlds>",
    "wiki's markup": lambda: b"{| class=wikitable\n|-\n| 0101\n| A788877-9\n|}",
    "MSEC": lambda: (FOLDER / "routes.msec").read_bytes(),
    "broken at line 2": lambda: b'{"Worlds": [\n{"Hex": "0101", "UWP": "A788877-9"',
    "gives no hexes": lambda: b"Ombrel A788877-9 N Ri\nPell C552366-7 S",
    "count its hexes from 0": lambda: b"Ombrel 0001 A788877-9",
    "over 4,000 rows": lambda: b"0101 A788877-9\n" * 4001,
}


@pytest.mark.parametrize("seems", UNUSABLE)
def test_a_file_that_cannot_be_used_is_told_what_it_seems_to_be(seems):
    with pytest.raises(Refused, match=seems):
        read(UNUSABLE[seems]())


@pytest.mark.parametrize(("remark", "zone"), [("Fo", "R"), ("Forbidden", "R"), ("Da", "A"), ("Pz", "A")])
def test_a_remark_that_goes_with_a_zone_gives_it_and_is_reported(remark, zone):
    sector = read(f"Hex,Name,UWP,Remarks,PBG\n0101,Alder,B564500-9,Ag {remark},503\n")
    assert [it.zone for it in sector.worlds] == [zone]
    assert remark in str(sector.problems)
