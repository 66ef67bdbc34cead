import pytest

from offtime.model.errors import Refused
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.ship.courses import jump_range, plot_course
from tests.playing import Game


def stop(hex, port="A", giants=0, zone=""):
    return World(id=hex, name=f"W{hex}", uwp=f"{port}550555-5", pbg=f"10{giants}", zone=zone)


def trader(**details):
    return Ship(**{"name": "Margin", "tons": 200, "jump": 1, "fuel_tons": 30, "hold_tons": 82, **details})


def course(*worlds, jump=1, **options):
    legs = plot_course(Game(entities=worlds).table, worlds[0], worlds[-1], jump, **options)
    return [leg.to.hex for leg in legs]


def test_a_longer_jump_takes_fewer_stops():
    line = [stop(f"010{row}") for row in range(1, 6)]
    assert course(*line) == ["0102", "0103", "0104", "0105"]
    assert course(*line, jump=2) == ["0103", "0105"]


def test_a_gap_is_named_as_the_cause():
    with pytest.raises(Refused, match="longer jump"):
        course(stop("0101"), stop("0103"))


def test_a_red_zone_is_gone_round_unless_allowed_or_the_goal():
    worlds = stop("0101"), stop("0102", zone="R"), stop("0201"), stop("0202"), stop("0103")
    assert course(*worlds) == ["0201", "0202", "0103"]
    assert course(*worlds, red_zones=True) == ["0102", "0103"]
    assert course(*worlds[:2]) == ["0102"]
    with pytest.raises(Refused, match="red zone"):
        course(*worlds[:2], worlds[-1])


def test_a_dry_stop_needs_a_gas_giant_and_streamlining_or_big_tanks():
    dry, giant = ([stop("0101"), stop("0102", "E", giants), stop("0103")] for giants in (0, 1))
    assert course(*giant, ship=trader()) == course(*dry, ship=trader(fuel_tons=50)) == ["0102", "0103"]
    for worlds, ship in ((dry, None), (dry, trader(fuel_tons=49)), (giant, trader(streamlined=False))):
        with pytest.raises(Refused, match="out of fuel"):
            course(*worlds, ship=ship)


def test_a_ship_can_fill_its_tanks_from_the_sea():
    sea = World(id="0102", name="Wet", uwp="X555000-0", pbg="000")
    assert course(stop("0101"), sea, stop("0103"), ship=trader()) == ["0102", "0103"]


def test_a_ship_at_a_dry_world_has_only_what_is_in_its_tanks():
    assert course(stop("1910", "E"), stop("1909"), ship=trader(fuel=25)) == ["1909"]
    with pytest.raises(Refused, match="out of fuel"):
        course(stop("1910", "E"), stop("1909"), ship=trader(fuel=24))


def test_between_equal_courses_the_better_port_wins():
    assert course(stop("0101"), stop("0102", "E", 1), stop("0201"), stop("0202")) == ["0201", "0202"]
    assert course(stop("0101"), stop("0102"), stop("0201", zone="A"), stop("0202")) == ["0102", "0202"]


def test_the_range_on_the_map_is_the_ships():
    assert jump_range(Game(entities=[trader(jump=3, fuel_tons=65)]).table) == 3
    assert jump_range(Game(entities=[trader(jump=3, fuel_tons=64)]).table) == 2
