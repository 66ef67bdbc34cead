"""Building a release, and how it reaches a browser. These do not wait for Python to start."""

import shutil

import pytest

from tools.site import build as building
from tools.site.hosting import hosting

MARK = "/* The second release. */"
_STYLES = "fetch('static/base.css').then((it) => it.text())"
_NO_PYTHON = "Worker = class { constructor() { document.body.dataset.started = '' } postMessage() {} }"


@pytest.fixture
def context(browser):
    context = browser.new_context()
    context.set_default_timeout(180_000)
    yield context
    context.close()


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine", "utf-8")
    with pytest.raises(SystemExit, match="holds other files"):
        building.build(tmp_path)
    assert [it.read_text("utf-8") for it in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.thorough
def test_a_release_arrives_whole_and_never_under_a_game(context, tmp_path, monkeypatch):
    site = tmp_path / "site"
    size = building.build(site)
    assert size == sum(it.stat().st_size for it in site.rglob("*.*")) <= 12 * 10**6
    before = set(site.glob("parts/*"))
    context.add_init_script(_NO_PYTHON)
    update = """async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      await registration.update();
      const next = registration.installing;
      while (next?.state === "installing") await new Promise((resolve) => (next.onstatechange = resolve));
      return !!registration.waiting;
    }"""

    def visit(page):
        page.goto(address)
        page.wait_for_selector("[data-started]")
        return MARK in page.evaluate(_STYLES)

    with hosting(site) as address:
        playing = context.new_page()
        assert not visit(playing)
        tools = context.new_cdp_session(playing)
        assert not tools.send("Page.getAppManifest")["errors"]

        monkeypatch.setattr(building, "STATIC", shutil.copytree(building.STATIC, tmp_path / "static"))
        with (building.STATIC / "base.css").open("a", encoding="utf-8") as styles:
            styles.write(MARK)
        building.build(site)
        (new,) = set(site.glob("parts/*")) - before
        whole = new.read_bytes()
        new.write_bytes(building.stages.compressed(b"Not what was built"))
        assert not playing.evaluate(update)
        new.write_bytes(whole)
        assert playing.evaluate(update)

        other = context.new_page()
        assert not visit(other)
        assert MARK not in playing.evaluate(_STYLES)
        other.close()
    assert visit(playing)
    assert playing.evaluate("caches.keys().then((it) => it.length)") == 1
