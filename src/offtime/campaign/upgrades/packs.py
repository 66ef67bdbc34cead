"""Bringing a house-rule pack forward.

A pack may be the whole exported rulebook with one number changed. Only that number is the player's rule, and
the rest would pin the campaign to an old rulebook, so entries that restate their release's are left out.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

import tomli_w

from offtime.campaign.upgrades.published import Path, had_entry
from offtime.campaign.upgrades.upgrade import Json, Upgrade


def entries(data: Json, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each value that a pack sets. A list is one value, as is a table that replaces or extends another."""
    for key, value in data.items():
        if isinstance(value, dict) and value and not value.keys() & {"replace", "extend", "remove"}:
            yield from entries(value, (*path, key))
        else:
            yield (*path, key), value


def upgraded_packs(packs: Mapping[str, str], format: int, upgrade: Upgrade) -> dict[str, str]:
    """Packs written for this `format`, for the next. One that needs no change keeps its text."""
    upgraded, changed_earlier = dict(packs), set[Path]()
    for name, text in packs.items():
        try:
            written = list(entries(tomllib.loads(text)))
        except (ValueError, RecursionError):
            # It never worked, and the game will say why.
            continue
        # Restating the rulebook does change something when it undoes an earlier pack.
        own = [
            (path, value)
            for path, value in written
            if not had_entry(format, path, value)
            or any(path[:n] in changed_earlier for n in range(1, len(path) + 1))
        ]
        changed_earlier.update(path for path, _ in own)
        # A pack that was written by hand means what it says, even where it agrees with the rulebook.
        own = own if 2 * len(own) < len(written) else written
        own = [(_new_path(path, upgrade.moved), value) for path, value in own]
        try:
            own = [*entries(upgrade.pack(deepcopy(nested(own))))]
        except (TypeError, AttributeError):
            # Nor did one with a value of the wrong sort.
            continue
        own = [(path, value) for path, value in own if value != {}]
        if dict(own) != dict(written):
            upgraded[name] = as_pack(own, like=text)
    return upgraded


def as_pack(own: Sequence[tuple[Path, Any]], *, like: str) -> str:
    """With the comments of the text that it replaces, since those are the player's words."""
    comments = [line for line in like.splitlines() if line.lstrip().startswith("#")]
    return "\n".join([*comments, tomli_w.dumps(nested(own))])


def nested(own: Sequence[tuple[Path, Any]]) -> Json:
    pack: Json = {}
    for (*tables, key), value in own:
        place = pack
        for table in tables:
            place = place.setdefault(table, {})
        place[key] = value
    return pack


def _new_path(path: Path, moved: Mapping[str, str]) -> Path:
    for old, new in moved.items():
        pattern = old.split(".")
        pairs = list(zip(pattern, path, strict=False))
        if len(pairs) == len(pattern) and all(it in ("*", key) for it, key in pairs):
            starred = (key for it, key in pairs if it == "*")
            return (*(next(starred) if it == "*" else it for it in new.split(".")), *path[len(pattern) :])
    return path
