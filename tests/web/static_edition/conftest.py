"""`open_tab()` is the static edition with no campaigns. It was visited once, and its host has gone."""

import pytest

from tools.site.build import build
from tools.site.hosting import hosting
from tools.site.tab import Tab

PATIENCE = 120_000
_EMPTY = """async () => {
  const { writing } = await import("./database.js");
  await writing((...stores) => stores.forEach((it) => it.clear()));
  localStorage.clear();
}"""


@pytest.fixture(scope="session")
def _visited(browser, tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    build(host / "games" / "off time")
    context = browser.new_context(reduced_motion="reduce", timezone_id="Asia/Kathmandu")
    context.set_default_timeout(PATIENCE)
    with hosting(host) as address:
        site, faults = f"{address}games/off%20time/", []
        context.on(
            "request", lambda it: it.url.removeprefix("blob:").startswith(address) or faults.append(it.url)
        )
        context.on("weberror", lambda it: faults.append(str(it.error)))
        context.on("console", lambda it: "Content Security Policy" in it.text and faults.append(it.text))
        Tab(context, site).page.close()
    context.set_offline(True)
    yield context, site, faults
    context.close()


@pytest.fixture
def open_tab(_visited):
    """Fails its test on any script error, breach of a policy, or request to another site."""
    context, site, faults = _visited
    yield lambda path="": Tab(context, f"{site}#{path}")
    for page in context.pages:
        page.close()
    page = context.new_page()
    page.goto(f"{site}manifest.json")
    page.evaluate(_EMPTY)
    page.close()
    found, faults[:] = faults[:], []
    assert not found


@pytest.fixture
def playing(open_tab, new_campaign):
    """A tab at the question of a campaign called Test."""
    tab = open_tab()
    tab.bring_in(new_campaign(weeks=1).path)
    return tab
