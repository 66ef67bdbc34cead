"""How a turn's or an entity's JSON is kept in the file."""

import zlib
from contextlib import suppress

from offtime.model.errors import Unreadable

LARGEST_UNPACKED = 16 * 2**20
"""So that a forged turn or entity cannot swell to fill the memory."""


def packed(json: str) -> bytes:
    """A service record is saved again with every wound, and a shop's options with every purchase."""
    # Most records are small, and setting up zlib's usual 256 kB costs more than packing one.
    packer = zlib.compressobj(wbits=13, memLevel=5)
    return packer.compress(json.encode()) + packer.flush()


def unpacked(data: bytes) -> str:
    unpacker = zlib.decompressobj()
    with suppress(zlib.error, TypeError, UnicodeError):
        json = unpacker.decompress(data, LARGEST_UNPACKED).decode()
        if unpacker.eof:
            return json
    raise Unreadable("A saved record cannot be read.")
