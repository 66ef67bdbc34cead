"""The shape of one upgrade, from a format to the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


def unchanged(it: Json) -> Json:
    return it


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """A saved value leaves out the fields that hold their defaults. A function may change its argument."""

    sql: Sequence[str] = ()
    """Run first, on a campaign file. A JSON export has no tables."""
    entities: Mapping[str, Callable[[Json], Json | None]] = field(default_factory=dict)
    """By kind, for every version of every entity. None deletes it."""
    calls: Mapping[str, Callable[[Json], list[Json]]] = field(default_factory=dict)
    """By step, for the calls on every turn's agenda: the calls that take its place."""
    line_kind: Callable[[str, str], str] | None = None
    """From a journal line's kind and text, the kind that it has now."""
    progress: Callable[[Json], Json] = unchanged
    """For the rest of a turn's progress, once its calls are done."""
    settings: Callable[[Json], Json] = unchanged
    pack: Callable[[Json], Json] = unchanged
    """For what a pack has changed, where a move is not enough."""
    moved: Mapping[str, str] = field(default_factory=dict)
    """Rulebook keys that a pack may hold, each with its new path. A `*` stands for the same key in both."""


def without(*fields: str) -> Callable[[Json], Json]:
    return lambda it: {key: value for key, value in it.items() if key not in fields}
