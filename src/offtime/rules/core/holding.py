"""A scene that the party cannot walk out of, such as an arrest or a hold-up."""

from offtime.engine.steps import P, Step, step
from offtime.engine.table import Table
from offtime.model.now import Week

_HELD = "held"
"""Among the week's marks, once for each such scene, so that none can outlast its week."""


def hold_for(table: Table, scene: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """As `table.then`. The party is held until that step, and all that follows from it, has been played."""
    table.get(Week).done.append(_HELD)
    table.then(scene, *args, **kwargs)
    table.then(let_go)


@step("scene.let_go")
def let_go(table: Table) -> None:
    if is_held(table):
        table.get(Week).done.remove(_HELD)


def is_held(table: Table) -> bool:
    return _HELD in table.get(Week).done
