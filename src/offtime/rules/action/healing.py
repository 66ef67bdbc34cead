from offtime.engine.steps import step
from offtime.engine.table import Table


@step("healing.box")
def box(table: Table) -> None:
    pass  # SEAM


@step("healing.recover")
def recover(table: Table) -> None:
    pass  # SEAM
