from offtime.engine.steps import step
from offtime.engine.table import Table


@step("lives.go_on")
def go_on(table: Table) -> None:
    pass  # SEAM


@step("lives.on_arrival")
def on_arrival(table: Table) -> None:
    pass  # SEAM
