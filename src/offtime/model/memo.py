"""A cache that is limited by the size of what it holds, since one record may be a thousand times another."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
_LEAST_SIZE = 200


class Memo(dict[K, V]):
    """It starts afresh when it is full, which spares every look-up the cost of keeping an order."""

    def __init__(self, room: int) -> None:
        self._room, self._used = room, 0

    def clear(self) -> None:
        super().clear()
        self._used = 0

    def keep(self, key: K, value: V, size: int) -> V:
        self._used += size + _LEAST_SIZE
        if self._used > self._room:
            self.clear()
            self._used = size
        self[key] = value
        return value
