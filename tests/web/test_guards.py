import io
import json
import mimetypes
import re
import socket
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from offtime.campaign.campaign import Campaign
from offtime.model.world import Sector, World
from offtime.web import server
from offtime.web.app import create_app
from offtime.web.words import markdown
from tests.web.test_screens import menu_of

MARKUP = "<img src=x onerror=alert(1)>\"'{{7*7}}"


def notes(path):
    with Campaign.open(path) as campaign:
        return [line.entry.text for line in campaign.journal.search(kind="note")]


@pytest.mark.parametrize(
    "host", ["elsewhere.test", "localhost.elsewhere.test", "127.0.0.1.elsewhere.test:80"]
)
def test_another_host_is_refused(client, new_campaign, host):
    reply = client.get(new_campaign("Private").url, headers={"Host": host})
    assert reply.status_code == 400
    assert "Private" not in reply.text


def test_only_our_own_pages_can_post(client, new_campaign):
    made = new_campaign()
    senders = [{"Origin": it} for it in ("http://elsewhere.test", "null", "http://localhost:81")]
    for headers in [*senders, {"Sec-Fetch-Site": "cross-site"}]:
        assert client.post(made.url + "notes", data={"text": "theirs"}, headers=headers).status_code == 403
    client.post(made.url + "notes", data={"text": "ours"}, headers={"Origin": "http://localhost"})
    assert notes(made.path) == ["ours"]


def test_the_policy_allows_nothing_from_elsewhere(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'self'", "'none'"}


def test_markup_stays_text_on_every_screen(client, new_campaign):
    worlds = [World(id=hex, name=MARKUP, uwp="A788845-C") for hex in ("1910", "1909")]
    made = new_campaign(MARKUP, entities=[Sector(name=MARKUP), *worlds], ship="free-trader")
    theirs = json.dumps(MARKUP.partition("{")[0])
    pack = f"[week.boxes.1]\ntitle = {theirs}\n[week.encounter]\ntitle = {theirs}\nsource = {theirs}"
    with Campaign.open(made.path) as campaign:
        campaign.configure(replace(campaign.settings, packs={MARKUP: pack}))
        campaign.auto_weeks(2)
        campaign.note("</textarea>" + MARKUP)
        # Every name, item, role and thread that there is.
        for key, row in [*campaign.history.everything()]:
            marked = re.sub(r'("(?:name|text|role)":")', lambda it: it[1] + theirs[1:-1], row.json)
            campaign.history.add(
                campaign.history.act(), campaign.progress, {key: row._replace(json=marked)}, []
            )
        firsts = {key.partition(":")[0]: key for key, _ in campaign.history.everything()}
    pages = [firsts[kind].replace(":", "/") for kind in ("person", "thread", "character", "world")]
    asked = [f"{it}={MARKUP}" for it in ("journal?q", "journal?date", "cast?q", "tables?q", "map?to")]
    inside = [made.url + it for it in (*pages, *asked, "?edit=1", "dice", "tables/week.encounter")]
    for url in [*menu_of(client, made.url), *inside, f"/roll?dice={MARKUP}"]:
        page = client.get(url).text
        assert "&lt;img src=x" in page, url
        assert "<img" not in page, url


def test_markdown_fetches_nothing_and_runs_nothing():
    html = markdown("![a](http://elsewhere.test/a.png) [b](javascript:alert(1)) <script>c</script> *d*")
    assert "<em>d</em>" in html
    assert not any(it in html for it in ("<img", "<script", 'href="javascript'))


def test_a_note_never_sends_the_player_to_another_site(client, new_campaign):
    url = new_campaign().url
    assert client.post(url + "notes", data={"text": "x", "back": "//elsewhere.test/"}).location == url


def test_an_address_cannot_name_a_file_outside_the_folder(client, new_campaign, home):
    new_campaign().path.rename(home.parent / "outside.offtime")
    for slug in ("..%2Foutside", "..%5Coutside", "~"):
        assert client.get(f"/c/{slug}/").status_code == 404


def test_too_much_is_refused_and_saves_nothing(client, new_campaign, home):
    made = new_campaign()
    assert client.post(made.url + "notes", data={"text": "x" * 3_000_000}).status_code == 413
    reply = client.post("/new", data={"sector": (io.BytesIO(b"x" * 6_000_000), "big.tab")})
    assert "big.tab is over 5 MB" in reply.text
    assert (notes(made.path), [*home.glob("*.offtime")]) == ([], [made.path])


def test_absurd_numbers_in_an_address_do_no_harm(client, new_campaign):
    url = new_campaign().url
    for query in ("journal?before=", "journal?at=", "ledger?before=", "?edit="):
        for value in ("9" * 30, "-1", "x"):
            assert client.get(url + query + value).status_code == 200


def test_scripts_keep_their_type_whatever_the_system_calls_them(tmp_path):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    app = create_app(tmp_path)
    files = [it.relative_to(app.static_folder) for it in Path(app.static_folder).rglob("*.*")]
    served = {(it.suffix, app.test_client().head(f"{app.static_url_path}/{it}").mimetype) for it in files}
    assert served == {(".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")}


def test_on_windows_the_port_is_claimed_for_us_alone(client, monkeypatch):
    """Its option does not exist here, so a harmless one stands in for it."""
    options = []

    class Watched(socket.socket):
        def bind(self, address):
            options.extend(self.getsockopt(socket.SOL_SOCKET, it) for it in (socket.SO_REUSEADDR, stand_in))
            super().bind(address)

    stand_in = socket.SO_KEEPALIVE
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(socket, "socket", Watched)
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", stand_in, raising=False)
    listening, _ = server.listen(client.application, 0)
    listening.task_dispatcher.shutdown()
    listening.close()
    assert [*map(bool, options)] == [False, True]
