from offtime.engine.steps import step
from offtime.engine.table import Table


@step("job.charter")
def charter(table: Table) -> None:
    pass  # SEAM


@step("job.carry_message")
def carry_message(table: Table) -> None:
    pass  # SEAM
