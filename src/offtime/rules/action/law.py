from offtime.engine.steps import step
from offtime.engine.table import Table


@step("law.check")
def check(table: Table) -> None:
    pass  # SEAM
