"""Sharing bulk work among processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")
BATCH = 200
"""Characters given to a process at a time."""
USUAL_MOST = 8
LARGEST_POOL = 61
"""Windows allows no more."""

with_workers = click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=lambda: min(os.cpu_count() or 1, USUAL_MOST),
    help="Processes to use. The output is the same.",
)


def batches(first: int, end: int) -> Iterator[range]:
    return (range(start, min(start + BATCH, end)) for start in range(first, end, BATCH))


def in_order(jobs: Iterable[Callable[[], T]], workers: int) -> Iterator[T]:
    """Their results, with only a few jobs in hand at once, so that memory does not grow with their number."""
    if workers == 1:
        yield from (job() for job in jobs)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    workers = min(workers, LARGEST_POOL)
    # Ctrl+C reaches every process, and it is for this one to stop the others.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[T]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(job))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (job.result() for job in waiting)
    finally:
        pool.shutdown(cancel_futures=True)
