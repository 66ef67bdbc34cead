from offtime.engine.steps import step
from offtime.engine.table import Table


@step("animal.meet")
def meet(table: Table) -> None:
    pass  # SEAM
