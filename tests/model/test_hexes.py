import pytest

from offtime.model.ehex import ehex, value_of
from offtime.model.hexes import distance, hex_at, in_sector, place, subsector, within
from offtime.model.world import World


@pytest.mark.parametrize(
    ("hex", "around"), [("1910", "1809 1810 1909 1911 2009 2010"), ("2010", "1910 1911 2009 2011 2110 2111")]
)
def test_neighbours_in_odd_and_even_columns(hex, around):
    assert [*within(hex, 1)] == around.split()


def test_distances_from_regina():
    assert (distance("1910", "1705"), distance("1910", "3235")) == (6, 32)


def steps_from(start):
    """By walking the grid, which shares no sum with `distance`."""
    steps, edge = {start: 0}, [start]
    for hex in edge:
        x, y = place(hex)
        beside = y + (-1 if x % 2 else 1)
        for near in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y), (x - 1, beside), (x + 1, beside)):
            if in_sector(*near) and hex_at(*near) not in steps:
                steps[hex_at(*near)] = steps[hex] + 1
                edge.append(hex_at(*near))
    return steps


@pytest.mark.parametrize("start", ["0101", "0201", "1910", "2010", "1911", "2011", "3140", "3240"])
def test_distance_and_range_agree_with_a_walk_across_the_grid(start):
    steps = steps_from(start)
    assert len(steps) == 32 * 40
    assert {hex: distance(start, hex) for hex in steps} == steps
    assert {hex: distance(hex, start) for hex in steps} == steps
    for jump in range(1, 7):
        # Lists, so that a hex given twice would show.
        assert sorted(within(start, jump)) == sorted(hex for hex, far in steps.items() if 0 < far <= jump)


def test_subsectors_turn_at_their_edges():
    assert "".join(map(subsector, ["0810", "0910", "0811", "1910", "3240"])) == "ABECP"


@pytest.mark.parametrize(
    ("digit", "value"),
    [("9", 9), ("A", 10), ("H", 17), ("J", 18), ("N", 22), ("P", 23), ("W", 30), ("Z", 33)],
)
def test_ehex_skips_i_and_o_in_every_place_of_a_uwp(digit, value):
    assert (value_of(digit), ehex(value)) == (value, digit)
    it = World(id="0101", name="High", uwp=f"A{digit * 6}-{digit}")
    assert {it.size, it.atmosphere, it.hydrographics, it.population, it.government, it.law, it.tech} == {
        value
    }


@pytest.mark.parametrize("digit", "?XIO")
def test_an_unknown_digit_is_not_a_number(digit):
    world = World(id="0101", name="Vague", uwp=f"A7888{digit}9-C")
    assert (world.digit("government"), world.surveyed) == (None, False)
