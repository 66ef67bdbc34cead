"""The key that keeps other accounts out."""

import os
import re
import shlex
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from werkzeug.test import Client

from offtime.web.owner import for_owner, own_key
from tests.campaigns import exported, files_in, played_campaign
from tests.serving import playing

KEY = "ab" * 24
HERE = "http://127.0.0.1:11050"


@pytest.fixture
def visitor(client):
    return Client(for_owner(client.application, KEY))


@pytest.mark.parametrize("offered", [None, "", "cd" * 24, KEY[:-1], "é"])
def test_no_address_answers_without_the_key(client, visitor, new_campaign, home, offered):
    new_campaign("Private").path.rename(home / "1.offtime")
    before, routes = files_in(home), client.application.url_map
    if offered is not None:
        visitor.set_cookie("offtime-key", offered, domain="127.0.0.1")
    for rule in (it for it in routes.iter_rules() if it.endpoint != "static"):
        url = re.sub("<.*?>", "1", rule.rule)
        for method in rule.methods:
            query = {} if offered is None else {"key": offered}
            reply = visitor.open(url, base_url=HERE, method=method, query_string=query)
            assert (reply.status_code, "Private" in reply.text) == (403, False), url
    assert files_in(home) == before


def test_the_key_moves_from_the_address_to_a_cookie(visitor, new_campaign):
    url = new_campaign().url
    reply = visitor.get(f"{url}journal?q=a+b&key={KEY}", base_url=HERE)
    assert reply.location == f"{url}journal?q=a+b"
    assert visitor.get_cookie("offtime-key", "127.0.0.1").http_only
    assert visitor.get(reply.location, base_url=HERE).status_code == 200
    assert visitor.get(url, base_url="http://localhost:11050").location == HERE + url


@pytest.mark.skipif(os.name == "nt", reason="modes")
def test_the_key_lasts_only_while_it_is_private(tmp_path):
    file = tmp_path / "state" / "key"
    keys = [own_key(file)]
    assert own_key(file) == keys[0]
    for spoil in (lambda: file.chmod(0o644), lambda: file.write_bytes(b""), file.unlink):
        spoil()
        keys.append(own_key(file))
        assert (file.read_text("ascii"), file.stat().st_mode & 0o777) == (keys[-1], 0o600)
    keys.append(own_key(file / "cannot be kept"))
    assert len({key for key in keys if len(key) == 48}) == 5


@pytest.mark.skipif(sys.platform != "linux", reason="opens the browser as Linux does")
@pytest.mark.thorough
def test_a_browser_is_let_in_once_and_its_old_tab_cannot_reach_the_next_file(browser, tmp_path):
    a, b = (played_campaign(tmp_path / name) for name in ("a.offtime", "b.offtime"))
    told, before = tmp_path / "told", exported(b)
    launcher = f"sh -c 'echo $0 > $1' %s {shlex.quote(str(told))}"
    with browser.new_context() as context:
        tab, other = context.new_page(), context.new_page()
        with playing(tmp_path, a, "--port", 0, BROWSER=launcher) as address:
            bookmark, _, key = address.partition("?key=")
            assert tab.goto(bookmark).status == 403
            expect(tab.locator("#trouble")).to_contain_text("the whole address")
            while not (told.exists() and told.stat().st_size):
                time.sleep(0.02)
            (passing,) = tmp_path.glob("*.html")
            assert (told.read_text("utf-8").strip(), passing.stat().st_mode & 0o077) == (passing.as_uri(), 0)
            tab.goto(passing.as_uri())
            tab.locator("#note").fill("Meant for a")
            assert key not in tab.url + tab.content()
        assert not passing.exists()
        with playing(tmp_path, b, "--port", urlsplit(address).port, "--no-browser"):
            tab.get_by_role("button", name="Add to the journal").click()
            expect(tab.locator("#notices")).to_contain_text("That campaign is not here")
            expect(tab.locator("#note")).to_have_value("Meant for a")
            other.goto(bookmark)
            expect(other.locator("#note")).to_have_value("")
        with playing(tmp_path, a, "--port", urlsplit(address).port, "--no-browser"):
            tab.get_by_role("button", name="Add to the journal").click()
            expect(tab.locator(".kind-note")).to_contain_text("Meant for a")
    assert exported(b) == before
