"""Rolling a world's profile: all of it for a new sector, or the gaps that a file left."""

from collections.abc import Callable

from offtime.model.ehex import ehex, value_of
from offtime.model.records import DM
from offtime.model.world import World
from offtime.rulebook.schemas.worlds import Digit, Worlds

UNKNOWN_UWP = "???????-?"
Throw = Callable[[str, str, list[DM]], int]
"""Given what is being rolled, the dice and their DMs, returns the total."""


def roll_uwp(world: World, rules: Worlds, throw: Throw) -> str:
    """Its UWP with every unknown digit rolled, each in the light of those before it."""
    world = World(**vars(world))
    if world.starport == "?":
        world.uwp = rules.starport[throw("starport", rules.starport.dice, [])] + world.uwp[1:]
    for name, place, digit in rules.profile.in_order:
        if value_of(world.uwp[place]) is None:
            value = _roll_digit(name, digit, world, throw)
            world.uwp = world.uwp[:place] + ehex(value) + world.uwp[place + 1 :]
    return world.uwp


def roll_pbg(world: World, rules: Worlds, throw: Throw) -> str:
    """Its population multiplier, belts and gas giants, with those that are unknown rolled."""
    people, belts, giants = list(world.pbg.ljust(3, "?")[:3])
    tables = rules.charting
    if value_of(people) is None:
        people = str(throw("multiplier", "1D9", []) if world.population else 0)
    if value_of(belts) is None:
        belts = str(tables.belts[throw("belts", tables.belts.dice, [])])
    if value_of(giants) is None:
        present = throw("gas giant", "2D", []) <= rules.system.gas_giant
        giants = str(tables.gas_giants[throw("gas giants", tables.gas_giants.dice, [])] if present else 0)
    return people + belts + giants


def _roll_digit(name: str, digit: Digit, world: World, throw: Throw) -> int:
    if digit.zero_if and digit.zero_if.fits(world):
        return 0
    dms = [DM(digit.plus, getattr(world, digit.plus))] if digit.plus else []
    for place, letters, modifier, dm in digit.modifiers:
        if world.uwp[place] in letters and modifier.fits(world):
            dms.append(dm)
    return max(0, min(throw(name, digit.dice, dms), digit.most))
