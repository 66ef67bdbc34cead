"""The static edition's figures, beside the native app's in one Chromium. A part of `tools.benchmark`."""

import shutil
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from playwright.sync_api import BrowserContext, Frame, sync_playwright

from tools.benchmark.addresses import NEEDS_A_PACK, addresses, label, pages_of
from tools.benchmark.campaigns import AGES, Bench, next_answer
from tools.benchmark.program import NOW
from tools.benchmark.report import duration, heading, row
from tools.environment import CHROMIUMS
from tools.site.build import build
from tools.site.hosting import hosting
from tools.site.tab import Tab

ANSWERS = 100
VISITS = 3
_FETCH = """async ([url, form]) => {
  const began = performance.now();
  const reply = await fetch(url, form && { method: "POST", body: new URLSearchParams(form) });
  await reply.arrayBuffer();
  if (!reply.ok) throw new Error(`The app answered ${reply.status} for ${url}.`);
  return (performance.now() - began) / 1000;
}"""


def _visit(context: BrowserContext, url: str) -> tuple[Tab, float, float]:
    """With the seconds that it took, by the clock and of CPU in all the browser's processes."""
    tools = context.browser.new_browser_cdp_session()

    def used() -> dict[int, float]:
        return {it["id"]: it["cpuTime"] for it in tools.send("SystemInfo.getProcessInfo")["processInfo"]}

    before, began = used(), perf_counter()
    tab = Tab(context, url)
    return tab, perf_counter() - began, sum(now - before.get(id, 0) for id, now in used().items())


def _return_to(tab: Tab, years: int) -> Tab:
    times = []
    for _ in range(VISITS):
        context, url = tab.page.context, tab.page.url
        tab.page.close()
        tab, *seconds = _visit(context, url)
        times.append(seconds)
    figures = "{:.1f} s, with {:.1f} s of CPU".format(*map(median, zip(*times, strict=True)))
    row(f"A return visit at {years} years, to the question", figures, "3 s")
    return tab


def _fetch(frame: Frame, address: str, form: dict[str, object] | None = None) -> float:
    """From a frame that is showing a campaign."""
    here, _, rest = frame.url.partition("/c/")
    slug = rest.partition("/")[0]
    return frame.evaluate(_FETCH, [here + address.replace("/campaign/", f"/{slug}/", 1), form])


def _answers(path: Path, native: Frame, static: Frame, years: int) -> None:
    """The same answers in turn, so that both feel the same load."""
    times = []
    for _ in range(ANSWERS):
        form = next_answer(path)
        times.append([_fetch(it, "/c/campaign/answer", form) for it in (native, static)])
    ours, theirs = map(median, zip(*times, strict=True))
    figures = f"{duration(theirs)}, {theirs / ours:.1f} times the native {duration(ours)}"
    row(f"An answer at {years} years, storage included", figures, "2 times" if years == AGES[0] else "")


def _pages(pages: list[str], path: Path, static: Frame) -> list[str]:
    """Each is timed the second time that it is asked for."""
    found = ([[_fetch(static, it) for _ in range(2)][1] for it in addresses(page, path)] for page in pages)
    return [duration(mean(times)) if times else "" for times in found]


def static_edition(bench: Bench) -> None:
    heading("Work", "Measured", "Target")
    row("The download, from a host that compresses nothing", f"{build(Path('host')) / 10**6:.1f} MB", "12 MB")
    pages = sorted(it for it in pages_of(NOW.inside("routes")) if not it.endswith(NEEDS_A_PACK))
    columns = []
    with sync_playwright() as playwright, hosting(Path("host").resolve()) as host:
        for years in AGES:
            (home := Path(f"static-{bench.seed}-{years}")).mkdir()
            path = Path(shutil.copy(bench.campaign(NOW, years), home / "campaign.offtime"))
            # With a profile, storage is on the disk as a player's is.
            context = playwright.chromium.launch_persistent_context(
                home / "profile", executable_path=next(filter(None, map(shutil.which, CHROMIUMS)), None)
            )
            context.set_default_timeout(300_000)
            tab, seconds, _ = _visit(context, host)
            if not columns:
                row("A first visit, from this machine", f"{seconds:.1f} s", "")
            tab.bring_in(path)
            tab = _return_to(tab, years)
            columns.append(_pages(pages, path, tab.app))
            with NOW.launched(home) as address:
                native = context.new_page()
                native.goto(address.replace("/?", "/c/campaign/?"))
                _answers(path, native.main_frame, tab.app, years)
            context.close()
    heading("Page", *(f"{years} years" for years in AGES))
    for page, *cells in zip(pages, *columns, strict=True):
        row(label(page), *cells)
