from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import STATS, Character
from offtime.rules.names import roll_person
from offtime.rules.party import join


@step("career.begin")
def begin(table: Table) -> None:  # SEAM
    name, pronoun = roll_person(table)
    scores = {stat: table.roll(stat, "2D") for stat in STATS}
    join(
        table,
        table.add(Character(id=table.new_id("c"), name=name, pronoun=pronoun, scores=scores, cash=9000)),
    )
