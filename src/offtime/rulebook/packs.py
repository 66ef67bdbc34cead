"""House-rule packs: TOML laid over the rulebook, key by key."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from offtime.model.errors import Refused
from offtime.rulebook.files import Data


def load_pack(path: Path) -> tuple[str, str]:
    """A pack's name and text, as `Settings.packs` keeps them."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        read_pack(path.stem, text)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise Refused(f"{path.name} is not a house-rule pack in TOML: {error}.") from None
    return path.stem, text


def read_pack(name: str, text: str) -> Data:
    return tomllib.loads(text)


def overlay(path: str, data: Data, packs: Iterable[Data]) -> Data:
    """`data`, the rulebook's part at a dotted path, as the packs change it."""
    for pack in packs:
        for name in path.split("."):
            pack = pack.get(name, {})
        data = _merged(data, pack)
    return data


def _merged(data: Data, changes: Data) -> Data:
    merged = dict(data)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(data.get(key), dict)
        merged[key] = _merged(data[key], value) if both else value
    return merged
