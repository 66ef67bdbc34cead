"""Measures whole processes and real requests: `.venv/bin/python -m tools.benchmark`. Linux or macOS."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.parse import urlencode

from offtime.campaign.campaign import Campaign
from offtime.model.calendar import YEAR
from tools.trade import SPECULATOR, report

OFFTIME = [sys.executable, "-m", "offtime"]
ANSWERS = 500
Get = Callable[..., str]


def run(words: str, output: Path = Path(os.devnull)) -> tuple[float, float]:
    """Seconds of wall time, and the megabytes of its largest process."""
    with output.open("wb") as file:
        began = perf_counter()
        process = subprocess.Popen([*OFFTIME, *words.split()], stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - began
    if status:
        sys.exit(f"offtime {words} failed.")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def throw_a_million() -> None:
    r = random
    for _ in range(10**6):
        int(r() * 6) + int(r() * 6) + 2


def start_up() -> None:
    for words in ("roll 2D", "character --seed 1"):
        print(f"offtime {words}: {median(run(words)[0] for _ in range(9)):.3f} s")


def characters() -> None:
    throw = median(timed(throw_a_million) for _ in range(5)) / 10**6
    seconds, memory = run("character --count 20000 --seed 1 --json", Path("characters"))
    with Path("characters").open(encoding="utf-8") as lines:
        terms = sum(career["terms"] for line in lines for career in json.loads(line)["careers"])
    print(f"20,000 characters: {seconds:.1f} s, {terms / seconds:,.0f} terms a second, {memory:.0f} MB")
    print(f"A term: {seconds / terms / throw:,.0f} bare throws, at {1 / throw / 10**6:.1f} million a second")
    print(f"200,000 characters: {run('character --count 200000 --seed 1 --json')[1]:.0f} MB")


def odds() -> None:
    for words in ("odds careers", "odds careers --workers 1"):
        print(f"offtime {words}: {run(words)[0]:.1f} s")


def autoplay() -> None:
    run("new weeks.offtime --seed 1")
    print("1,000 autoplayed weeks: {:.1f} s, {:.0f} MB".format(*run("auto weeks.offtime --weeks 1000")))


def long_campaigns() -> None:
    for years in (5, 50):
        path = Path(f"{years}.offtime")
        run(f"new {path} --seed 1")
        with Campaign.open(path) as campaign:
            end = campaign.look().now.day + years * YEAR
            while campaign.look().now.day < end:
                campaign.auto_weeks(1)
            weeks = len(campaign.journal.weeks())
        print(f"{years} years: {weeks:,} weeks in port, {path.stat().st_size / 10**6:.1f} MB")
        for words, output in [
            (f"export {path} --format json", "json"),
            (f"import json {years}.copy", os.devnull),
        ]:
            print("  {}: {:.1f} s, {:.0f} MB".format(words.split()[0].title(), *run(words, Path(output))))
        began = perf_counter()
        with serving(path) as get:
            get("/")
            print(f"  From launch to its play screen: {perf_counter() - began:.2f} s")
        with serving() as get:
            get("/")
            # A player reads the list for a moment, and the app uses it to load the rulebook.
            sleep(4)
            in_the_app(path, get)


def trade() -> None:
    """In generated sectors. `tools.trade` also takes a sector file, other ships and more seeds."""
    report(["free-trader", SPECULATOR], range(101, 121), years=2)


def in_the_app(path: Path, get: Get) -> None:
    print(f"  Opening it from the list: {timed(partial(get, f'/c/{path.stem}/')):.2f} s")
    for words in ("upkeep", "no such words"):
        search = partial(get, f"/c/{path.stem}/journal?{urlencode({'q': words})}")
        print(f"  A search for '{words}': {1000 * median(timed(search) for _ in range(9)):.0f} ms")
    size, day = path.stat().st_size, today(path)
    times = [1000 * answer(path, get) for _ in range(ANSWERS)]
    print(f"  An answer: median {median(times):.1f} ms, p99 {quantiles(times, n=100)[-1]:.1f} ms")
    years = (today(path) - day) / YEAR
    print(f"  Answering every question: {(path.stat().st_size - size) / years / 10**6:.2f} MB a year")


def today(path: Path) -> int:
    with Campaign.open(path) as campaign:
        return campaign.look().now.day


def answer(path: Path, get: Get) -> float:
    """From sending the choice to holding the next screen: the POST and its redirect."""
    with Campaign.open(path) as campaign:
        question = campaign.question
        form = {"turn": campaign.turn, "option": question.auto or question.default}
    return timed(lambda: get(f"/c/{path.stem}/answer", form))


@contextmanager
def launched(*file: Path) -> Iterator[str]:
    """The address that `offtime play` prints."""
    command = [*OFFTIME, "play", *file, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@contextmanager
def serving(*file: Path) -> Iterator[Get]:
    with launched(*file) as address:
        ((host, key),) = re.findall(r"(127\.0\.0\.1:[0-9]+)/\?key=(\w+)", address)
        connection = HTTPConnection(host)

        def get(page: str, form: dict[str, object] | None = None) -> str:
            headers = {
                "Content-Type": "application/x-www-form-urlencoded",
                "Cookie": f"offtime-key={key}",
            }
            connection.request("POST" if form else "GET", page, form and urlencode(form), headers)
            response = connection.getresponse()
            text = response.read().decode()
            if response.status >= 400:
                sys.exit(f"The app answered {response.status} for {page}.")
            location = response.getheader("Location")
            return get(location.partition("#")[0]) if location else text

        yield get


def main() -> None:
    parts = {part.__name__: part for part in (start_up, characters, odds, autoplay, long_campaigns, trade)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {', '.join(unknown)}. Choose from {', '.join(parts)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with TemporaryDirectory() as scratch:
        os.environ["OFFTIME_HOME"] = scratch
        os.chdir(scratch)
        for name in dict.fromkeys(sys.argv[1:] or parts):
            parts[name]()


if __name__ == "__main__":
    main()
