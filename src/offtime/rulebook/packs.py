"""House-rule packs: TOML laid over the rulebook, key by key. A pack is data, and can run nothing."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from offtime.model.errors import Refused
from offtime.rulebook.files import Data

MOST_BYTES = 5_000_000
DEEPEST = 16
REMOVE = {"remove": True}
_MOST_DOTS_IN_A_LINE = 500


class Fault(NamedTuple):
    key: str
    cause: str


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"{name}: a pack can be at most {MOST_BYTES // 10**6} MB.")


def read_pack(name: str, text: str) -> Data:
    check_size(name, len(text))
    too_deep = Refused(f"{name}: tables are nested more than {DEEPEST} deep.")
    # The parser's time grows with the square of a dotted key's length.
    if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
        raise too_deep
    try:
        pack = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Refused(f"{name}: this is not TOML. {error}.{_lookalikes(text, str(error))}") from None
    if not _is_shallow(pack, DEEPEST):
        raise too_deep
    return pack


def leaves(data: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every single value, with the keys that lead to it. A list's values all have the list's keys."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from leaves(value, keys if key == "extend" else (*keys, key))
    elif isinstance(data, list):
        for value in data:
            yield from leaves(value, keys)
    else:
        yield keys, data


def overlay(path: str, data: Data, packs: Mapping[str, Data]) -> Data:
    """`data`, the rulebook's part at a dotted path, as the packs change it."""
    for name, pack in packs.items():
        for key in path.split("."):
            pack = pack.get(key, {})
        if pack:
            data = _credited(data, laid_over(data, pack), name)[0]
    return data


def laid_over(old: Any, change: Any) -> Any:
    """Tables merge, and anything else is replaced, unless `replace`, `extend` or `remove` says otherwise."""
    if not isinstance(change, dict):
        return change
    if change.keys() == {"extend"} and isinstance(change["extend"], list):
        return [*(old if isinstance(old, list) else [] if old is None else [old]), *change["extend"]]
    replacing = change.get("replace") is True
    merged = dict(old) if isinstance(old, dict) and not replacing else {}
    for key, value in change.items():
        if value == REMOVE:
            merged.pop(key, None)
        elif not (replacing and key == "replace"):
            merged[key] = laid_over(merged.get(key), value)
    return merged


def _credited(old: Any, new: Any, pack: str) -> tuple[Any, bool]:
    """A changed table must not pass for the published one. Also says if a change is still uncredited."""
    if old == new or not isinstance(old, dict) or not isinstance(new, dict):
        return new, old != new
    parts = {key: _credited(old.get(key), value, pack) for key, value in new.items()}
    new = {key: value for key, (value, _) in parts.items()}
    changed = bool(old.keys() - new.keys()) or any(uncredited for _, uncredited in parts.values())
    if changed and isinstance(old.get("source"), str):
        if new.get("source", old["source"]) == old["source"]:
            new["source"] = f"house: the pack {pack}, in place of {old['source']}"
        return new, False
    return new, changed


def _lookalikes(text: str, error: str) -> str:
    """A word processor's characters look right, so the parser's own message is a puzzle."""
    place = re.search(r"line ([0-9]+), column ([0-9]+)", error)
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found and found in "“”‘’":
        return ' Put straight quotation marks (") round a text.'
    if found == "`":
        return " Take out the lines of ``` that Markdown puts round it."
    return " That is a no-break space; type an ordinary one." if found == "\xa0" else ""


def _is_shallow(value: Any, depth: int) -> bool:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and all(_is_shallow(inner, depth - 1) for inner in inside)
