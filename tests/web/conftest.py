"""Fixtures for the app: `client` needs no browser; `page` is Chromium, pointed at a server on `home`.

def test_cast(page, new_campaign, axe):
    page.goto(new_campaign(weeks=5).url + "cast")
    axe(page)
"""

import os
import shutil
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, sync_playwright

from offtime.campaign.campaign import Campaign
from offtime.campaign.create import create
from offtime.model.world import Sector, World
from offtime.web.app import create_app
from offtime.web.library import Library
from offtime.web.server import listen
from tools.environment import CHROMIUMS

WORLDS = {"1910": "Harbour", "1909": "Tallow", "2010": "Quill", "1810": "Marrow"}


class Made(NamedTuple):
    path: Path
    url: str
    """Of its play screen, ending in a slash."""


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture
def home(tmp_path):
    """The data folder, which does not exist until something is saved."""
    return tmp_path / "home"


@pytest.fixture
def new_campaign(home):
    """Makes a campaign in `home`, at box 1 after `weeks` of autoplay. Keywords go to `create`."""

    def make(name="Test", *, weeks=0, **details):
        worlds = [World(id=hex, name=world, uwp="A788845-C") for hex, world in WORLDS.items()]
        usual = {"seed": 1, "party": 1, "start": "1910", "entities": [Sector(name="Testing"), *worlds]}
        path = Library(home).free_path(name)
        create(path, name=name, **usual | details)
        with Campaign.open(path) as campaign:
            for _ in range(weeks):
                campaign.auto_weeks(1)
        return Made(path, f"/c/{path.stem}/")

    return make


@pytest.fixture(scope="session")
def _app(tmp_path_factory):
    # One app for all tests, so that templates are compiled once.
    app = create_app(tmp_path_factory.mktemp("unused"))
    app.testing = True
    return app


@pytest.fixture
def client(_app, home):
    library = _app.config["LIBRARY"] = Library(home)
    library.stay_open()
    yield _app.test_client()
    library.let_go()


@pytest.fixture(scope="session")
def _address(_app):
    server, address = listen(_app, 0)
    Thread(target=server.run, daemon=True).start()
    return address


@pytest.fixture
def address(_address, client):
    return _address


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=found)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("no Chromium: run ./check, which fetches one")
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, address):
    """Fails its test on any script error or breach of the Content-Security-Policy."""
    context = browser.new_context(
        base_url=address, viewport={"width": 1440, "height": 900}, reduced_motion="reduce"
    )
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


@pytest.fixture(scope="session")
def axe():
    """Asserts that axe-core has no serious finding on a page as it stands."""
    engine = Axe()

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(engine.axe_script)
        # Preloading would fetch the style sheets in a way that the policy forbids.
        found = page.evaluate(
            "axe.run({ resultTypes: ['violations'], preload: false }).then(it => it.violations)"
        )
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert not [(it["id"], [node["html"] for node in it["nodes"][:3]]) for it in serious], page.url

    return check
