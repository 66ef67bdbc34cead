"""Waking from cold sleep."""

from offtime.engine.table import Table
from offtime.model.dice import chance
from offtime.model.records import DM, Roll


def revival(table: Table, endurance: int, medic_level: int, *, secret: bool = False) -> Roll:
    """A sleeper who misses this throw dies."""
    return table.throw(
        "Revival", table.rules.week.fares.revival, _dms(table, endurance, medic_level), secret=secret
    )


def revival_chance(table: Table, endurance: int, medic_level: int) -> float:
    return chance(
        table.rules.week.fares.revival - sum(dm.value for dm in _dms(table, endurance, medic_level))
    )


def _dms(table: Table, endurance: int, medic_level: int) -> list[DM]:
    fares = table.rules.week.fares
    return [
        DM(f"Medical-{fares.revival_medic}", int(medic_level >= fares.revival_medic)),
        DM(f"End {fares.revival_frail} or less", -int(endurance <= fares.revival_frail)),
    ]
