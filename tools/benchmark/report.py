"""Figures as Markdown tables, ready for docs/speed.md."""

from collections.abc import Callable, Iterable, Sequence
from time import perf_counter

from tools.benchmark.program import Program


def timed(work: Callable[..., object], *arguments: object) -> float:
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.2 else f"{1000 * seconds:.{int(seconds < 0.03)}f} ms"


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def against_the_release(programs: Iterable[Program]) -> None:
    heading("Work", *(it.name for it in programs), "Ratio", "Target")


def compared(work: str, figures: Sequence[float], target: str = "", form: Callable = duration) -> None:
    """A row under that heading, with a figure for each program."""
    row(work, *map(form, figures), f"{figures[-1] / figures[0]:.2f}" if figures[1:] else "", target)
