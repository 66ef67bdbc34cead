from offtime.engine.steps import step
from offtime.engine.table import Table


@step("encounter.persons")
def persons(table: Table) -> None:
    pass  # SEAM
