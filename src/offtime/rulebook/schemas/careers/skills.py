"""The schema of `data/careers/skills.toml`: T4's skills, and the map to them from older names."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from offtime.model.character import STATS, Stat
from offtime.rulebook.schema import Sourced

Names = Annotated[list[str], Field(min_length=1)]
RAISES: dict[str, Stat] = {f"+1 {stat}": stat for stat in STATS}
"""The entries of a skill table that raise a characteristic."""


class Skills(Sourced):
    by_stat: dict[Stat, Names]
    groups: dict[str, Names]
    map: dict[str, Names]
    cascades: dict[str, Names]

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return dict(sorted((skill, stat) for stat, skills in self.by_stat.items() for skill in skills))

    @cached_property
    def choices(self) -> dict[str, tuple[str, ...]]:
        """For every name that a table may use, what it can become in T4 (rulings B35 and B44)."""
        t4: dict[str, tuple[str, ...]] = {name: (name,) for name in (*self.stats, *RAISES)}
        t4 |= {group: _gathered(members, t4) for group, members in self.groups.items()}
        older = t4 | {name: _gathered(members, t4) for name, members in self.map.items()}
        # One cascade may hold another, so those that hold none come first.
        for name in sorted(self.cascades, key=lambda name: bool(self.cascades.keys() & self.cascades[name])):
            older[name] = _gathered(self.cascades[name], older)
        return older

    @model_validator(mode="after")
    def _every_name_leads_to_a_skill(self) -> Self:
        _ = self.choices
        return self


def _gathered(names: list[str], known: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"there is no skill called {', '.join(unknown)}")
    return tuple(dict.fromkeys(skill for name in names for skill in known[name]))
