"""The browser app: every page, an answer, and the list of campaigns."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter, sleep

from tools.benchmark.addresses import NEEDS_A_PACK, addresses, label, pages_of
from tools.benchmark.campaigns import AGES, Bench, next_answer
from tools.benchmark.client import SETTLING_SECONDS, Client, serving
from tools.benchmark.program import NOW, Program
from tools.benchmark.report import against_the_release, compared, duration, heading, row, timed

ANSWERS = 400
REPEATS = 5
LISTED = 100
SLOW = 0.3
"""Seconds. A page that takes this long is asked for only twice."""


@contextmanager
def _apps(homes: dict[Program, Path]) -> Iterator[dict[Program, Client]]:
    with ExitStack() as stack:
        apps = {it: stack.enter_context(serving(it, home)) for it, home in homes.items()}
        sleep(SETTLING_SECONDS)
        yield apps


def pages(bench: Bench) -> None:
    homes = {it: bench.home(it) for it in bench.programs}
    offered = {it: [*pages_of(it.inside("routes"))] for it in bench.programs}
    columns = [(it, years) for it in bench.programs for years in AGES]
    heading("Page", *(f"{it.name}, {years} years" for it, years in columns), "50 to 5", "First time")
    with _apps(homes) as apps:
        for page in sorted(offered[NOW], key=lambda it: (it.endswith(NEEDS_A_PACK), it)):
            firsts, usual = [], []
            for program, years in columns:
                path = homes[program] / f"{years}.offtime"
                if page.endswith(NEEDS_A_PACK):
                    program.run(f"rules add {path} '{program.pack}'")
                found = addresses(page, path) if page in offered[program] else []
                times = [_visits(apps[program], it, years * (program is NOW)) for it in found]
                firsts += [it[0] for it in times if program is NOW]
                usual.append(mean(median(it[1:]) for it in times) if times else None)
            young, old = usual[-2:]
            figures = (duration(it) if it else "" for it in usual)
            row(label(page), *figures, f"{old / young:.1f}" if young and old else "", duration(max(firsts)))


def _visits(app: Client, address: str, changing: int) -> list[float]:
    """The app remembers some readings until the file changes, as it has when a player comes from play.

    So the campaign of that many years is saved again before each visit. 0.1.0 remembers nothing.
    """

    def visit() -> float:
        if changing:
            app.get(f"/c/{changing}/no-hints", {"turn": 0})
        return timed(app.get, address)

    times = [visit() for _ in range(2)]
    return times + [visit() for _ in range(REPEATS - 1) if times[-1] < SLOW]


def answers(bench: Bench) -> None:
    """From sending the choice to holding the next screen. The programs take turns, to feel the same load."""
    homes = {it: bench.home(it) for it in bench.programs}
    against_the_release(bench.programs)
    compared("From launch to the play screen, at 50 years", [_launch(*it) for it in homes.items()])
    with _apps(homes) as apps:
        compared("Opening it from the list", [timed(it.get, "/c/50/") for it in apps.values()], "1 s")
        for years in AGES:
            times = {it: [] for it in apps}
            for _ in range(ANSWERS):
                for program, app in apps.items():
                    form = next_answer(homes[program] / f"{years}.offtime")
                    times[program].append(timed(app.get, f"/c/{years}/answer", form))
            target = "0.7" if years == AGES[-1] else ""
            compared(f"An answer at {years} years, median", [*map(median, times.values())], target)
            compared("The same, p99", [quantiles(it, n=100)[-1] for it in times.values()], target)


def _launch(program: Program, home: Path) -> float:
    began = perf_counter()
    with serving(program, home) as app:
        app.get("/c/50/")
        return perf_counter() - began


def library(bench: Bench) -> None:
    homes = {it: bench.home(it) for it in bench.programs}
    for home in homes.values():
        for number in range(LISTED - len(AGES)):
            shutil.copy(home / "5.offtime", home / f"copy-{number}.offtime")
    with _apps(homes) as apps:
        times = zip(*([timed(it.get, "/campaigns") for it in apps.values()] for _ in range(15)), strict=True)
        against_the_release(bench.programs)
        compared(f"A list of {LISTED} campaigns", [*map(median, times)], "0.25")


def sizes(bench: Bench) -> None:
    def size(program: Program, years: int) -> str:
        path = bench.home(program) / f"{years}.offtime"
        return f"{path.stat().st_size / 10**6:.0f} MB, {program.inside('describe', path)[0]}"

    heading("Campaign", *(it.name for it in bench.programs))
    for years in AGES:
        row(f"At {years} years", *(size(it, years) for it in bench.programs))
