from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.rules.action.record import add_to_record

__all__ = ["add_to_record", "check"]


@step("law.check")
def check(table: Table) -> None:
    pass  # SEAM
