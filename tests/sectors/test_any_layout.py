"""Random worlds, written in random layouts and read back."""

import csv
import json
import re
from io import StringIO
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from offtime.model.ehex import value_of
from offtime.sectors.read import read_sector
from tests.fuzzing import quickly

NAMES = ["Ombrel", "Pell's Drop", "New Rome", "Red Haven", "Amber", "Po", "567-908", "Colony 2001", "Zed"]
NAMES += ["Café d’Or", "Sirius B", "Antares-4", "Gaunt", "Scout's Rest", "St. Ives", "Naval Yard 3"]
HEADINGS = {
    "hex": ["Hex", "Location", "Coords"],
    "name": ["Name", "World", "Planet"],
    "uwp": ["UWP", "UPP", "Profile"],
    "bases": ["Bases", "Base"],
    "remarks": ["Remarks", "Trade Codes"],
    "zone": ["Zone", "Travel Code"],
    "giants": ["GG", "Gas giant?"],
    "pbg": ["PBG"],
    "allegiance": ["Allegiance", "Al"],
    "stars": ["Stars", "Stellar"],
}
BASES = [
    {"N": "N", "S": "S", "NS": "NS"},
    {"N": "N", "S": "S", "NS": "A"},
    {"N": "N", "S": "S", "NS": "N S"},
    {"N": "Naval", "S": "Scout", "NS": "Naval, Scout"},
]
ZONES = [{"A": "A", "R": "R"}, {"A": "Amber", "R": "Red", "": "Green"}, {"A": "A", "R": "R", "": "-"}]
UWPS = ["{0}{1}-{2}", "{0}-{1}-{2}", "{0}{1}/{2}", "{0}{1}-{3}", "{0}{1}–{2}"]


def some_worlds(rng):
    hexes = rng.sample([f"{x:02}{y:02}" for x in range(1, 33) for y in range(1, 41)], rng.randint(3, 12))
    worlds = []
    for hex, name in zip(sorted(hexes), rng.sample(NAMES, len(hexes)), strict=True):
        port = rng.choice("ABCDEX")
        uwp = f"{port}{rng.randint(0, 9)}{''.join(rng.choices('0123456789A', k=5))}-{rng.choice('0479ACF')}"
        bases = rng.choice(["", "N", "S", "NS"] if port in "AB" else ["", "S"])
        worlds.append((hex, name, uwp, bases, rng.choice(["", "", "A", "R"]), rng.random() < 0.7))
    # With no giant anywhere, a list cannot show that it marks them.
    return [(*worlds[0][:-1], True), *worlds[1:]]


def cells_of(rng, worlds):
    bases, zones, uwp_form = rng.choice(BASES), rng.choice(ZONES), rng.choice(UWPS)
    for hex, name, uwp, base, zone, giant in worlds:
        yield {
            "hex": hex,
            "name": name,
            "uwp": uwp_form.format(uwp[0], uwp[1:7], uwp[8], value_of(uwp[8])),
            "bases": bases.get(base, ""),
            "remarks": " ".join(rng.sample(["Ag", "Ni", "Po", "Ri", "Na", "Va", "Lo"], rng.randint(0, 3))),
            "zone": zones.get(zone, ""),
            "giants": "G" * giant,
            "pbg": f"{rng.randint(1, 9)}{rng.randint(0, 2)}{rng.randint(1, 4) * giant}",
            "allegiance": rng.choice(["Im", "Na", "ImDd"]),
            "stars": rng.choice(["G2 V", "M0V", "K1 IV M3 D", "A0 V"]),
        }


def some_order(rng, shuffled=0.6):
    head = rng.choice([["name", "hex", "uwp"], ["hex", "name", "uwp"]])
    tail = [
        ["bases"],
        ["remarks"],
        ["zone"],
        rng.choice([["giants"], ["pbg"], ["pbg", "allegiance", "stars"]]),
    ]
    if rng.random() < shuffled:
        rng.shuffle(tail)
    return head + [field for fields in tail for field in fields]


def aligned(rows, gap=" "):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(gap.join(map(str.ljust, row, widths)).rstrip() for row in rows)


def ruled(rows):
    return aligned([rows[0], ["-" * max(map(len, column)) for column in zip(*rows, strict=True)], *rows[1:]])


def separated(delimiter):
    def write(rows):
        csv.writer(text := StringIO(), delimiter=delimiter).writerows(rows)
        return text.getvalue()

    return write


def markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def as_json(rows):
    return json.dumps({"Worlds": [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]})


def squeezed(rows):
    return "\n".join(" ".join(filter(None, row)) for row in rows)


LISTS = [aligned, lambda rows: aligned(rows, "  "), *map(separated, "\t,;"), markdown]


def read_back(text):
    file = read_sector(text.encode(), "f")
    return [(it.hex, it.name, it.uwp, it.bases, it.zone, it.gas_giant) for it in file.worlds], file.problems


MAY_GIVE = {"A": {"bases", "zone"}, "R": {"bases", "zone"}, "G": {"bases", "zone", "giants"}}


def doubted(file, world, text):
    """The fields that this world's own letters may give, where the player was told of that very letter."""
    (line,) = (it for it in text.splitlines() if re.search(rf"(?<!Colony )\b{world.hex}\b", it))
    told = {it for problem in file.problems for it in re.findall("(?<=[“ |])[ARG](?=[” |])", problem)}
    own = told & {*re.findall(r"\w+", line.partition(world.name)[2])}
    # One G in doubt leaves it in doubt whether the list marks giants at all.
    return {field for letter in own for field in MAY_GIVE[letter]} | ({"giants"} if "G" in told else set())


@quickly(200)
@given(st.integers(0, 10**9).map(Random))
def test_a_table_reads_back_with_its_columns_in_any_order(rng):
    worlds, order = some_worlds(rng), some_order(rng)
    rng.shuffle(order)
    rows = [[cells[it] for it in order] for cells in cells_of(rng, worlds)]
    text = rng.choice([*LISTS, ruled, as_json])([[rng.choice(HEADINGS[it]) for it in order], *rows])
    assert read_back(text) == (worlds, []), text


@quickly(300)
@given(st.integers(0, 10**9).map(Random))
def test_a_list_with_no_header_reads_back_or_says_what_it_guessed(rng):
    write = rng.choice([*LISTS, squeezed])
    worlds, order = some_worlds(rng), some_order(rng)
    text = write([[cells[it] for it in order] for cells in cells_of(rng, worlds)])
    file = read_sector(text.encode(), "f")
    assert [(it.hex, it.name, it.uwp) for it in file.worlds] == [it[:3] for it in worlds], text
    for world, (*_, bases, zone, giant) in zip(file.worlds, worlds, strict=True):
        wrong = {
            "bases": world.bases != bases,
            "zone": world.zone != zone,
            "giants": world.gas_giant != giant,
        }
        assert {it for it in wrong if wrong[it]} <= doubted(file, world, text), text
