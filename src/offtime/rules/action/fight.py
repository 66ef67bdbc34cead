from collections.abc import Mapping

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person


def start_fight(
    table: Table,
    foes: str,
    number: int = 1,
    *,
    codes: str = "",
    weapon: str = "",
    armour: str = "",
    leader: Person | None = None,
    lethal: bool = True,
    terrain: str = "city",
    then: str = "",
    then_args: Mapping[str, object] | None = None,
) -> None:
    """Queue a fight between those present and `number` foes, counting any `leader`. Say why first.

    `foes` names one of them, as it reads after "a": `thug`. They are equipped by The Traveller Book's
    `codes` (`+1 L G A`), or with a `weapon` and `armour` from the price list. Nobody dies or is seriously
    wounded unless it is `lethal`. `terrain` is city, building, clear, rough, forest, desert and so on.
    Afterwards the step named `then` runs with `then_args` and `outcome`: `won`, `lost` or `escaped`.
    """
    if then:  # SEAM
        table.then_named(then, outcome="escaped", **(then_args or {}))


@step("fight.brawl")
def brawl(table: Table) -> None:
    pass  # SEAM
