"""The app under a host's own path, with no server. These need no browser."""

import html
import re
from urllib.parse import urlencode, urljoin

import pytest

from offtime.campaign.backups import backups
from offtime.campaign.campaign import Campaign
from offtime.campaign.create import create
from offtime.model.world import Sector, World
from offtime.site.bridge import Bridge

SITE = "https://games.example/~me/off%20time/"
PLAY = f"{SITE}app/c/test/"
FORM = {"content-type": "application/x-www-form-urlencoded"}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "test.offtime"
    worlds = [World(id=hex, name=f"World {hex}", uwp="A788845-C") for hex in ("1910", "1909")]
    create(path, name="Tést", seed=1, party=1, start="1910", entities=[Sector(name="Testing"), *worlds])
    return path


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    return str(tmp_path_factory.mktemp("compiled"))


@pytest.fixture
def bridge(path, compiled):
    bridge = Bridge(str(path.parent), compiled)
    bridge.serve_at(SITE)
    return bridge


def get(bridge, url):
    return bridge.respond("GET", url, {}, b"")


def post(bridge, url, headers=(), **form):
    return bridge.respond("POST", url, FORM | dict(headers), urlencode(form).encode())


def test_no_page_leads_out_of_the_editions_own_path(bridge, path):
    with Campaign.open(path) as campaign:
        campaign.auto_weeks(2)
    pages, kinds = [f"{SITE}app/", PLAY, f"{PLAY}nowhere"], set()
    for page in pages:
        reply = get(bridge, page)
        assert reply.status < 400 or page.endswith("nowhere"), page
        if reply.file_name:
            continue
        links = re.findall(r'(href|src|action|data-url)="([^"#]+)', reply.body.decode())
        for attribute, link in links:
            url = urljoin(page, html.unescape(link))
            assert url.startswith((f"{SITE}app/", f"{SITE}static/")), (page, link)
            kind = re.sub(r"[0-9]+|=[^&]*|(?<=/tables/).*", "", url)
            if attribute == "href" and "/app/" in url and "odds" not in url and kind not in kinds:
                kinds.add(kind)
                pages.append(url)
    assert len(pages) > 20


def test_news_reaches_the_next_page_once_unless_its_change_was_taken_back(bridge):
    for is_stored in (False, True):
        post(bridge, f"{SITE}app/campaigns/test/back-up")
        bridge.afterwards() if is_stored else bridge.take_back()
        assert (b"Backed up." in get(bridge, PLAY).body) == is_stored
    assert b"Backed up." not in get(bridge, PLAY).body


def test_the_backup_waits_until_the_player_has_the_reply(bridge, path):
    assert post(bridge, f"{PLAY}write", note="Rain.").status == 303
    assert not backups(path)
    bridge.afterwards()
    assert backups(path)


def test_another_sites_form_is_refused(bridge):
    for origin, status in [("https://other.example", 403), ("null", 403), ("https://games.example", 303)]:
        assert post(bridge, f"{PLAY}write", {"origin": origin}, note="Rain.").status == status


def test_a_download_is_named_as_the_app_named_it(bridge):
    assert get(bridge, f"{PLAY}download").file_name == "Tést.offtime"
    assert not get(bridge, PLAY).file_name
