from offtime.engine.steps import step
from offtime.engine.table import Table


@step("ship.accounts")
def accounts(table: Table) -> None:
    pass  # SEAM
