"""How a turn's or an entity's JSON is kept in the file, and how far it may swell on the way out."""

import sqlite3
import zlib
from contextlib import suppress

from offtime.model.errors import Refused, Unreadable
from offtime.model.json_limits import modest, too_large
from offtime.model.memo import Memo

LARGEST_UNPACKED = 4 * 2**20
ANY_FILE_MAY_WEIGH = 16 * 2**20
WEIGHT_A_BYTE = 12
"""Of the file. All the records of a real campaign weigh up to about twice its size."""
_WORTH_PACKING = 150
_UNPACKED = Memo[bytes, tuple[str, int]](2_000_000)


def packed(json: str) -> bytes:
    """A service record is saved again with every wound, and a shop's options with every purchase."""
    data = json.encode()
    with suppress(Unreadable):
        if len(data) < LARGEST_UNPACKED and modest(json):
            # Most records are small, and setting up zlib's usual 256 kB costs more than packing one.
            packer = zlib.compressobj(1 if len(data) > _WORTH_PACKING else 0, wbits=13, memLevel=5)
            return packer.compress(data) + packer.flush()
    raise Refused("That makes a record that is too big to save.")


def unpacked(data: bytes) -> str:
    unpacker = zlib.decompressobj()
    with suppress(zlib.error, TypeError, UnicodeError):
        json = unpacker.decompress(data, LARGEST_UNPACKED)
        if unpacker.eof:
            return modest(json.decode())
        if len(json) == LARGEST_UNPACKED:
            raise too_large()
    raise Unreadable("A saved record cannot be read.")


def _weighed(data: bytes) -> tuple[str, int]:
    """With roughly what it costs to load. Most records were wanted for the last answer too."""
    if found := _UNPACKED.get(data):
        return found
    json = unpacked(data)
    weight = max(len(data), len(json)) + 10 * json.count(",") + 40 * (json.count("[") + json.count("{"))
    return _UNPACKED.keep(data, (json, weight), len(data) + len(json))


class Unpacker:
    """For many records of one file, which together must stay in proportion to it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._weights: dict[object, int] = {}
        self._total, self._most = 0, ANY_FILE_MAY_WEIGH

    def unpacked(self, data: bytes, key: object) -> str:
        """A record that is read again under the same key counts only once."""
        json, weight = _weighed(data)
        self._total += weight - self._weights.get(key, 0)
        self._weights[key] = weight
        if self._total > self._most:
            (size,) = self._db.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()
            self._most = ANY_FILE_MAY_WEIGH + WEIGHT_A_BYTE * size
            if self._total > self._most:
                raise Unreadable("Its records unpack to far more than a file of its size can hold.")
        return json
