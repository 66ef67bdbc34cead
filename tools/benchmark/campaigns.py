"""The long campaigns. Each program plays its own, and they can be kept for later runs."""

import json
import shutil
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmark.program import Program

AGES = (5, 50)
LATEST = 4


@dataclass(frozen=True)
class Bench:
    """What every part is given."""

    programs: list[Program]
    """The release first, if it is being measured."""
    seed: int
    keep: Path

    def campaign(self, program: Program, years: int) -> Path:
        """To copy, and never to change."""
        if not self._folder(program).exists():
            with ThreadPoolExecutor() as pool:
                list(pool.map(self._grow, (it for it in self.programs if not self._folder(it).exists())))
        return self._folder(program) / f"{years}.offtime"

    def home(self, program: Program) -> Path:
        """Fresh copies of them all, in a folder that is emptied each time."""
        folder = Path(program.name)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for years in AGES:
            shutil.copy(self.campaign(program, years), folder)
        return folder

    def _folder(self, program: Program) -> Path:
        return self.keep / f"{program.name}-{self.seed}"

    def _grow(self, program: Program) -> None:
        with TemporaryDirectory(dir=self.keep) as scratch:
            program.inside("grow", self.seed, *AGES, folder=Path(scratch))
            (made := Path(scratch, "made")).mkdir()
            for years in AGES:
                Path(scratch, f"{years}.offtime").rename(made / f"{years}.offtime")
            made.rename(self._folder(program))


def _rows(path: Path, query: str, *values: object) -> list[tuple]:
    """Read directly, since opening the release's file with today's code would upgrade it."""
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query, values).fetchall()


def next_answer(path: Path) -> dict[str, object]:
    """The form that autoplay would send."""
    ((turn, progress),) = _rows(path, "SELECT turns.id, progress FROM turns JOIN campaign ON head = turns.id")
    question = json.loads(zlib.decompress(progress))["question"]
    return {"turn": turn, "note": "", "option": question.get("auto") or question["default"]}


def subjects(path: Path, kind: str) -> list[str]:
    """The ids of the few that the journal has mentioned last, and of the one that it has mentioned most."""
    query = (
        "SELECT substr(key, instr(key, ':') + 1) FROM latest LEFT JOIN mentions USING (key)"
        " WHERE kind = ? AND shelf != 'passing' GROUP BY key ORDER BY {} DESC LIMIT ?"
    )
    found = _rows(path, query.format("max(entry)"), kind, LATEST)
    return [id for (id,) in dict.fromkeys(found + _rows(path, query.format("count(*)"), kind, 1))]
