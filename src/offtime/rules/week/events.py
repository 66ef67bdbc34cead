from offtime.engine.steps import step
from offtime.engine.table import Table


@step("event.roll")
def roll(table: Table) -> None:
    pass  # SEAM
