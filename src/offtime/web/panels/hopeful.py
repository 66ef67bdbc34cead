"""The character who is being generated."""

from typing import Any

from offtime.engine.table import Table
from offtime.model.life import Life
from offtime.rules.careers.sheet import ribbons, skills, years_of
from offtime.web.hooks import Panel


def _so_far(table: Table) -> dict[str, Any] | None:
    life = table.find(Life)
    if life is None:
        return None
    who = life.who
    return {"life": life, "who": who, "skills": skills(who), "ribbons": ribbons(table, years_of(who))}


PANEL = Panel("So far", "panels/hopeful.html", _so_far, place="left", order=1)
