"""Rolling characters in bulk. Each has its own random stream, so any number of workers gives the same."""

import signal
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from pydantic_core import to_json

from offtime.engine.bulk import BulkTable
from offtime.model.character import Character
from offtime.model.settings import Settings
from offtime.rules.careers.character_json import character_json
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.sheet import WIDTH, sheet_text

BATCH = 200
LARGEST_POOL = 61
"""Windows allows no more."""


class Order(NamedTuple):
    seed: int
    settings: Settings
    careers: tuple[str, ...]
    terms: int
    as_json: bool


def written(who: Character, settings: Settings, *, as_json: bool) -> bytes:
    if as_json:
        return to_json(character_json(who)) + b"\n"
    return f"{sheet_text(BulkTable(0, settings), who)}\n".encode()


def written_in_bulk(order: Order, count: int, workers: int) -> Iterator[bytes]:
    """In order, with only a few batches in hand at once, so that memory does not grow with the count."""
    # The first comes at once, shows whether the order can be met, and reads the rulebook for the rest.
    yield _batch(order, range(1))
    batches = (range(start, min(start + BATCH, count)) for start in range(1, count, BATCH))
    if workers == 1 or count <= BATCH:
        yield from (_batch(order, numbers) for numbers in batches)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    workers = min(workers, LARGEST_POOL)
    # Ctrl+C reaches every process, and it is for this one to stop the others.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[bytes]] = deque()
    try:
        for numbers in batches:
            waiting.append(pool.submit(_batch, order, numbers))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (batch.result() for batch in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _batch(order: Order, numbers: range) -> bytes:
    parts = []
    for number in numbers:
        who = roll_character(f"{order.seed}:{number}", order.settings, order.careers, terms=order.terms)
        who.id = f"c{number + 1}"
        if number and not order.as_json:
            parts.append(f"\n{'=' * WIDTH}\n\n".encode())
        parts.append(written(who, order.settings, as_json=order.as_json))
    return b"".join(parts)
