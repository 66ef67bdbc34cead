from offtime.engine.steps import step
from offtime.engine.table import Table


@step("rumour.hear")
def hear(table: Table) -> None:
    pass  # SEAM
