"""Box 1, where the party can change."""

from offtime.engine.questions import Pace
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.now import Week
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.party import MOST_TRAVELLERS
from offtime.rules.overrides.recruit import recruit


@step("week.assemble", dice="flowchart")
def assemble(table: Table, again: bool = False) -> None:
    options = [table.option("week.assemble.begin")]
    if len(table.now.party) < MOST_TRAVELLERS:
        options.append(table.option("week.assemble.recruit"))
    stop = again or asked_to_stop(table) or not table.get(Week).number
    pace: Pace = "routine" if stop else "quiet"
    # Every autoplayed week ends at this question, and whatever it had touched would be loaded again.
    travellers = [table.peek(Character, id) for id in table.now.party]
    if (
        table.ask("week.assemble", options, pace=pace, world=table.world, party=travellers).option
        == "recruit"
    ):
        table.then(recruit)
        table.then(assemble, again=True)
