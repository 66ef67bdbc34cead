"""Every command, as a whole process."""

import shutil
import sys
from collections.abc import Iterable
from contextlib import chdir
from pathlib import Path
from statistics import median

from tools.benchmark.campaigns import AGES, Bench
from tools.benchmark.program import NOW, Cost, Program
from tools.benchmark.report import against_the_release, compared, duration, heading, row

REPEATS = 5
SLOW = 0.6
"""Seconds. A command that takes this long is run only once."""
TIMED_ELSEWHERE = ("play", "odds careers")
_SHEET = "character --terms 2 --json --seed SEED > sheet.json"
ALONE = (
    "roll 2D",
    "character --seed SEED",
    "skill-levels --term 2 --target 7",
    "oracle action",
    "odds week",
    "odds skills",
    "rules list",
    "rules export",
    "rules check PACK",
    "sector show sector.tab",
    "new new.offtime --seed SEED --party 6 --ship free-trader",
)
ON_A_CAMPAIGN = (
    "export FILE --format json > all.json",
    "import all.json new.offtime",
    "export FILE --format html",
    "export FILE --format markdown",
    "export FILE --format vault -o vault",
    "export FILE --format csv",
    "sector export FILE",
    "prep FILE --seed SEED",
    "terminal FILE",
    "backups FILE --make",
    "note FILE Raining.",
    "auto FILE --weeks 1",
    "undo FILE",
    "redo FILE",
    "join FILE sheet.json",
    "rules switch FILE careers.death on",
    "rules table FILE Weather weather.txt",
    "rules add FILE PACK",
    "rules remove FILE frontier.toml",
    "rules restore FILE frontier.toml",
)
"""In this order, since some work on what another has made."""


def check_covered(names: Iterable[str]) -> None:
    for name in names:
        if not any(_is_of(it, [name]) for it in (*TIMED_ELSEWHERE, *ALONE, *ON_A_CAMPAIGN)):
            sys.exit(f"The benchmark needs an example of offtime {name}, in {Path(__file__).name}.")


def _is_of(line: str, names: Iterable[str]) -> bool:
    return any(f"{line} ".startswith(f"{name} ") for name in names)


def _run(bench: Bench, program: Program, line: str, file: str = "") -> Cost:
    Path("new.offtime").unlink(missing_ok=True)
    shutil.rmtree("vault", ignore_errors=True)
    for blank, it in {"FILE": file, "SEED": str(bench.seed), "PACK": f"'{program.pack}'"}.items():
        line = line.replace(blank, it)
    return program.run(*line.split(" > "))


def _seconds(bench: Bench, program: Program, line: str) -> float:
    first = _run(bench, program, line).seconds
    return median([first, *(_run(bench, program, line).seconds for _ in range(REPEATS - 1) if first < SLOW)])


def _label(line: str) -> str:
    return f"`{line.partition(' > ')[0].replace(' --seed SEED', '')}`"


def commands(bench: Bench) -> None:
    """Those that need no campaign."""
    names = {it: it.inside("commands") for it in bench.programs}
    check_covered(names[NOW])
    _run(bench, NOW, ALONE[-1])
    NOW.run("sector export new.offtime", "sector.tab")
    against_the_release(bench.programs)
    for line in ALONE:
        able = [it for it in bench.programs if _is_of(line, names[it])]
        times = [_seconds(bench, it, line) for it in able]
        if able == bench.programs:
            compared(_label(line), times)
        else:
            row(_label(line), "", duration(*times), "", "")


def files(bench: Bench) -> None:
    """Those that work on a campaign, once each."""
    names = {it: it.inside("commands") for it in bench.programs}
    columns = [(it, years) for it in bench.programs for years in AGES]
    for program in bench.programs:
        home = bench.home(program)
        for years in AGES:
            (folder := home / str(years)).mkdir()
            (home / f"{years}.offtime").rename(folder / "long.offtime")
            with chdir(folder):
                Path("weather.txt").write_text("Rain\nFog\n", "utf-8")
                _run(bench, program, _SHEET)
    heading("Command", *(f"{it.name}, {years} years" for it, years in columns))
    for line in ON_A_CAMPAIGN:
        cells = []
        for program, years in columns:
            with chdir(Path(program.name, str(years))):
                cost = _run(bench, program, line, "long.offtime") if _is_of(line, names[program]) else None
            cells.append(f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB" if cost else "")
        row(_label(line), *cells)
