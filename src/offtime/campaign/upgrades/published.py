"""What a released rulebook held, from a file of digests: its entries, its keys, and its texts' slots."""

import json
from functools import cache
from hashlib import blake2s
from typing import Any

Path = tuple[str, ...]
DIGEST_BYTES = 5


def had_entry(format: int, path: Path, value: Any) -> bool:
    return digest(path, value) in _digests(format)


def had_key(format: int, key: str, slot: str = "") -> bool:
    """A dotted key and, for a text, one of its slots: `who`, or `who.first`."""
    return digest(key, slot) in _digests(format)


def digest(*facts: Any) -> bytes:
    return blake2s(json.dumps(facts, default=str).encode(), digest_size=DIGEST_BYTES).digest()


@cache
def _digests(format: int) -> set[bytes]:
    from importlib.resources import files

    data = (files(__package__) / f"format_{format}.digests").read_bytes()
    return {data[at : at + DIGEST_BYTES] for at in range(0, len(data), DIGEST_BYTES)}
