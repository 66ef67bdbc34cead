from offtime.engine.steps import step
from offtime.engine.table import Table


@step("party.recruit")
def recruit(table: Table) -> None:  # SEAM
    table.ask("party.recruit", [table.option("party.recruit.career")])
    table.then_named("career.begin")
