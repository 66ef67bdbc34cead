"""Many characters or weeks at a time."""

import json
from pathlib import Path
from random import random
from statistics import median

from tools.benchmark.campaigns import Bench
from tools.benchmark.report import against_the_release, compared, timed

CHARACTERS = 20_000
_megabytes = "{:.0f} MB".format


def _throw_a_million() -> None:
    r = random
    for _ in range(10**6):
        int(r() * 6) + int(r() * 6) + 2


def careers(bench: Bench) -> None:
    throw = median(timed(_throw_a_million) for _ in range(5)) / 10**6
    throws, memory = [], []
    for program in bench.programs:
        cost = program.run(f"character --count {CHARACTERS} --seed {bench.seed} --json", "characters")
        with Path("characters").open(encoding="utf-8") as lines:
            terms = sum(career["terms"] for line in lines for career in json.loads(line)["careers"])
        throws.append(cost.seconds / terms / throw)
        memory.append(cost.megabytes)
    against_the_release(bench.programs)
    work = f"A career term in bulk, in bare throws ({1 / throw / 10**6:.1f} million a second)"
    compared(work, throws, "600 throws", "{:,.0f}".format)
    compared(f"Memory for {CHARACTERS:,} characters", memory, "150 MB", _megabytes)
    compared("`odds careers`", [it.run("odds careers").seconds for it in bench.programs], "0.33")


def autoplay(bench: Bench) -> None:
    costs = []
    for program in bench.programs:
        file = f"weeks-{program.name}-{bench.seed}.offtime"
        program.run(f"new {file} --seed {bench.seed}")
        costs.append(program.run(f"auto {file} --weeks 1000"))
    against_the_release(bench.programs)
    compared("1,000 autoplayed weeks, one traveller", [it.seconds for it in costs], "1")
    compared("Their memory", [it.megabytes for it in costs], "200 MB", _megabytes)


def memory(bench: Bench) -> None:
    """It should be no more than for a tenth as many."""
    words = f"character --count {10 * CHARACTERS} --seed {bench.seed} --json"
    against_the_release(bench.programs)
    used = [it.run(words).megabytes for it in bench.programs]
    compared(f"Memory for {10 * CHARACTERS:,} characters", used, "150 MB", _megabytes)
