from offtime.engine.steps import step
from offtime.engine.table import Table


@step("patron.meet")
def meet(table: Table) -> None:
    pass  # SEAM
