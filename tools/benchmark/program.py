"""An Offtime to measure: this one, or the last release."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from tools.environment import ROOT

RELEASE, RELEASED_AT = "0.1.0", "8eb121b"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Of its largest process."""


@dataclass(frozen=True)
class Program:
    name: str
    root: Path

    @property
    def pack(self) -> Path:
        return self.root / "examples" / "frontier.toml"

    def start(self, *arguments: object, home: Path = Path(), **options) -> subprocess.Popen:
        places = {"PYTHONPATH": self.root / "src", "OFFTIME_HOME": home.resolve()}
        environment = os.environ | {name: str(it) for name, it in places.items()}
        # Without bytecode, every command would be timed compiling itself.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, "-P", *map(str, arguments)]
        return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, **options)

    def run(self, words: str, output: str = os.devnull) -> Cost:
        with Path(output).open("wb") as file, Path("errors").open("wb") as errors:
            began = perf_counter()
            process = self.start("-m", "offtime", *shlex.split(words), stdout=file, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = perf_counter() - began
        if status:
            sys.exit(f"{self.name}: offtime {words} failed.\n{Path('errors').read_text('utf-8')}")
        return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))

    def inside(self, job: str, *arguments: object, folder: Path = Path()) -> list[str]:
        """The lines that a job of `inside.py` prints."""
        script = Path(__file__).with_name("inside.py")
        process = self.start(script, job, *arguments, cwd=folder, stdout=subprocess.PIPE, text=True)
        printed, _ = process.communicate()
        if process.returncode:
            sys.exit(f"{self.name}: the job '{job}' failed.")
        return printed.splitlines()

    @contextmanager
    def launched(self, home: Path) -> Iterator[str]:
        """The address that `offtime play` prints, with these campaigns."""
        words = ["-m", "offtime", "play", "--port", "0", "--no-browser"]
        with self.start(*words, home=home, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                yield server.stdout.readline().decode().split()[-1]
            finally:
                server.terminate()


NOW = Program("Now", ROOT)


def checked_out(folder: Path) -> Path:
    """The release, from this repository's history."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", RELEASED_AT], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"Git does not have {RELEASED_AT}. Name a copy of it with --released, or use --alone.")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder
