from offtime.engine.steps import step
from offtime.engine.table import Table


@step("options.choose")
def choose(table: Table) -> None:
    pass  # SEAM
