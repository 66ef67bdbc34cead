"""The static edition's figures, beside the native app's in one Chromium: `python -m tools.site.benchmark`."""

import os
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import BrowserContext, Frame, sync_playwright

from offtime.campaign.campaign import Campaign
from offtime.model.calendar import YEAR
from tools.benchmark import launched, run
from tools.site.build import build
from tools.site.hosting import hosting
from tools.site.tab import Tab

ANSWERS = 200
VISITS = 5
_ANSWER = """async (form) => {
  const began = performance.now();
  const url = document.getElementById("question").getAttribute("action");
  const reply = await fetch(url, { method: "POST", body: new URLSearchParams(form) });
  await reply.text();
  if (!reply.ok) throw new Error(`The app answered ${reply.status}.`);
  return performance.now() - began;
}"""


def five_years(path: Path) -> None:
    run(f"new {path} --seed 1")
    with Campaign.open(path) as campaign:
        end = campaign.look().now.day + 5 * YEAR
        while campaign.look().now.day < end:
            campaign.auto_weeks(1)


def visit(context: BrowserContext, url: str) -> tuple[Tab, float, float]:
    """With the seconds that it took, by the clock and of CPU in all the browser's processes."""
    tools = context.browser.new_browser_cdp_session()

    def used() -> dict[int, float]:
        return {it["id"]: it["cpuTime"] for it in tools.send("SystemInfo.getProcessInfo")["processInfo"]}

    before, began = used(), perf_counter()
    tab = Tab(context, url)
    return tab, perf_counter() - began, sum(now - before.get(id, 0) for id, now in used().items())


def answers(path: Path, native: Frame, static: Frame) -> None:
    """The same answers in turn, so that both feel the same load."""
    times = []
    for _ in range(ANSWERS):
        with Campaign.open(path) as campaign:
            form = {"turn": campaign.turn, "option": campaign.question.auto or campaign.question.default}
        times.append([frame.evaluate(_ANSWER, form) for frame in (native, static)])
    ours, theirs = map(median, zip(*times, strict=True))
    print(f"An answer: median {theirs:.0f} ms, {theirs / ours:.2f} times the native {ours:.0f} ms")


def static_edition() -> None:
    """In a scratch folder, which is also OFFTIME_HOME."""
    print(f"The download: {build(Path('host/offtime')) / 10**6:.1f} MB")
    path = Path("five.offtime")
    five_years(path)
    with sync_playwright() as playwright, hosting(Path("host").resolve()) as host:
        # With a profile, storage is on the disk as a player's is.
        chromium = shutil.which("chromium")
        context = playwright.chromium.launch_persistent_context("profile", executable_path=chromium)
        context.set_default_timeout(300_000)
        tab, *seconds = visit(context, f"{host}offtime/")
        print("A first visit, from this machine: {:.1f} s, {:.1f} s of CPU".format(*seconds))
        tab.bring_in(path)
        times = []
        for _ in range(VISITS):
            url = tab.page.url
            tab.page.close()
            tab, *seconds = visit(context, url)
            times.append(seconds)
        seconds = map(median, zip(*times, strict=True))
        print("A return visit, to the question: {:.1f} s, {:.1f} s of CPU".format(*seconds))
        with launched(path) as address:
            native = context.new_page()
            native.goto(address)
            answers(path, native.main_frame, tab.app)
        context.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["OFFTIME_HOME"] = scratch
        os.chdir(scratch)
        static_edition()
