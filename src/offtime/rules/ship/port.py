from offtime.engine.steps import step
from offtime.engine.table import Table


@step("ship.port")
def port(table: Table) -> None:  # SEAM
    """Box 16."""
    table.then_named("passage.look")


@step("cargo.embark")
def embark(table: Table, to: str) -> None:  # SEAM
    """The party has booked passage: ship any goods as freight, and settle event 62."""


def ship_can_break(table: Table) -> bool:  # SEAM
    """Whether event 56 could fall on the party's ship, by the step `ship.breakdown`."""
    return False
