from offtime.engine.steps import step
from offtime.engine.table import Table


@step("passage.look")
def look(table: Table) -> None:
    table.ask("scene.play", [table.option("scene.play.done")], pace="routine", prompt="Stay")  # SEAM
