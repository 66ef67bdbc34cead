"""What a world's profile means in play."""

from offtime.engine.table import Table
from offtime.model.world import World


def survey(table: Table, world: World) -> None:
    """Roll the digits that the sector file left unknown, and keep them (ruling A55)."""


def first_sight(table: Table, world: World) -> str:
    """A sentence or two on what a traveller finds on stepping off the ship."""
    return world.uwp
