from offtime.engine.steps import step
from offtime.engine.table import Table


@step("fight.brawl")
def brawl(table: Table) -> None:
    pass  # SEAM
