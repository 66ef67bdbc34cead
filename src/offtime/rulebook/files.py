"""The rulebook's own TOML files, as plain data."""

import marshal
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source, source_hash
from pathlib import Path
from typing import Any

Data = dict[str, Any]
_STORIES = "stories"
"""Its files are only for their authors' convenience, and their names are no part of a plot's path."""
_DATA = Path(__file__).with_name("data")


@cache
def published(path: str) -> Data:
    """The file at a dotted path such as `week` or `text.event`; for a folder, its files by name.

    The result is shared: do not change it.
    """
    *folders, name = path.split(".")
    file = _DATA.joinpath(*folders, f"{name}.toml")
    if file.is_file():
        return parsed(file, _copy_of(path))
    inside = sorted(child.name.removesuffix(".toml") for child in _DATA.joinpath(*folders, name).iterdir())
    if folders[:1] == [_STORIES] or path == _STORIES:
        return _merged(published(f"{path}.{child}") for child in inside)
    return {child: published(f"{path}.{child}") for child in inside}


def parsed(file: Path, copy: Path) -> Data:
    """TOML is slow to parse, so the result is kept in `copy`, and used until the file's bytes change."""
    source = file.read_bytes()
    mark = source_hash(source)
    with suppress(OSError, EOFError, ValueError, TypeError):
        if (kept := copy.read_bytes()).startswith(mark):
            return dict(marshal.loads(kept[len(mark) :]))
    import tomllib

    data = tomllib.loads(source.decode())
    if not sys.dont_write_bytecode:
        with suppress(OSError):
            copy.parent.mkdir(parents=True, exist_ok=True)
            part = copy.with_suffix(f".{os.urandom(4).hex()}.pyc")
            part.write_bytes(mark + marshal.dumps(data))
            part.replace(copy)
    return data


def parse_all() -> None:
    """For set-up and builds, so that not even the first start has to."""
    for child in _DATA.iterdir():
        published(child.stem)


def _copy_of(path: str) -> Path:
    """Among this package's bytecode, so that whatever clears or ignores that does the same for it."""
    return Path(cache_from_source(str(_DATA.with_name(f"data-{path.replace('.', '-')}.py"))))


def _merged(files: Iterable[Data]) -> Data:
    merged: Data = {}
    for data in files:
        if shared := merged.keys() & data.keys():
            raise ValueError(f"two stories are called {min(shared)}")
        merged |= data
    return merged
