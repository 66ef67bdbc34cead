"""The rulebook's own TOML files, as plain data."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

Data = dict[str, Any]
_STORIES = "stories"
"""Its files are only for their authors' convenience, and their names are no part of a plot's path."""
_DATA = files(__package__) / "data"


@cache
def published(path: str) -> Data:
    """The file at a dotted path such as `week` or `text.event`; for a folder, its files by name.

    The result is shared: do not change it.
    """
    *folders, name = path.split(".")
    file = _DATA.joinpath(*folders, f"{name}.toml")
    if file.is_file():
        return tomllib.loads(file.read_text(encoding="utf-8"))
    inside = sorted(child.name.removesuffix(".toml") for child in _DATA.joinpath(*folders, name).iterdir())
    if folders[:1] == [_STORIES] or path == _STORIES:
        return _merged(published(f"{path}.{child}") for child in inside)
    return {child: published(f"{path}.{child}") for child in inside}


def _merged(files: Iterable[Data]) -> Data:
    merged: Data = {}
    for data in files:
        if shared := merged.keys() & data.keys():
            raise ValueError(f"two stories are called {min(shared)}")
        merged |= data
    return merged
