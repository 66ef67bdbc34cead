"""Rolling characters in bulk. Each has its own random stream, so any number of workers gives the same."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from offtime.cli.workers import BATCH, batches, in_order
from offtime.engine.bulk import BulkTable
from offtime.model.character import Character
from offtime.model.settings import Settings
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.json_shape import character_line
from offtime.rules.careers.sheet import WIDTH, sheet_text


class Order(NamedTuple):
    seed: int
    settings: Settings
    careers: tuple[str, ...]
    terms: int
    as_json: bool


def written(who: Character, settings: Settings, *, as_json: bool) -> bytes:
    if as_json:
        return character_line(who)
    return f"{sheet_text(BulkTable(0, settings), who)}\n".encode()


def written_in_bulk(order: Order, count: int, workers: int) -> Iterator[bytes]:
    # The first comes at once, shows whether the order can be met, and reads the rulebook for the rest.
    yield _batch(order, range(1))
    jobs = (partial(_batch, order, numbers) for numbers in batches(1, count))
    yield from in_order(jobs, workers if count > BATCH else 1)


def _batch(order: Order, numbers: range) -> bytes:
    parts = []
    for number in numbers:
        who = roll_character(f"{order.seed}:{number}", order.settings, order.careers, terms=order.terms)
        who.id = f"c{number + 1}"
        if number and not order.as_json:
            parts.append(f"\n{'=' * WIDTH}\n\n".encode())
        parts.append(written(who, order.settings, as_json=order.as_json))
    return b"".join(parts)
