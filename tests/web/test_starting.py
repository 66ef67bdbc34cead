"""Bringing a sector of one's own to a new campaign."""

import html
import io
import re

import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.model.world import World

TABLE = "Hex,Name,UWP,Bases,Risk\n0000,Pell,C552366-7,Post,A\n0101,<b>Ombrel,A788877-9,N,\n"


def upload(client, data, **typed):
    return client.post("/new", data={"sector": (io.BytesIO(data), "Wood.csv"), "begin": "", **typed})


def send_back(client, reply, **typed):
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', reply.text)
    return client.post(
        "/new", data={**{name: html.unescape(it) for name, it in hidden}, "begin": "", **typed}
    )


def worlds_in(path):
    with Campaign.open(path) as campaign:
        return [(it.hex, it.name, it.bases, it.zone) for it in campaign.look().all(World)]


def test_nothing_is_saved_until_its_reading_has_been_seen(client, home):
    metadata = (io.BytesIO(b"<Sector><Name>Far Reach</Name></Sector>"), "m.xml")
    first = upload(client, TABLE.encode("utf-16"), metadata=metadata)
    assert all(it in first.text for it in ("“Risk”", "count its hexes from 0", "&lt;b&gt;Ombrel"))
    assert "<b>Ombrel" not in first.text
    corrected = send_back(client, first, shift="on")
    assert (corrected.status_code, list(home.glob("*.offtime"))) == (200, [])
    assert send_back(client, corrected, shift="on", start="pell").status_code == 303
    assert worlds_in(home / "far-reach.offtime") == [("0101", "Pell", "", ""), ("0202", "<b>Ombrel", "N", "")]


def test_a_file_with_no_worlds_may_be_mended_by_naming_its_columns(client):
    first = upload(client, b"Name,UWP,Across,Down\nPell,C552366-7,3,4\n")
    assert (first.status_code, "gives no hexes" in first.text) == (422, True)
    assert 'data-hex="0304"' in send_back(client, first, **{"column:3": "column", "column:4": "row"}).text


def test_what_was_said_of_one_file_is_not_applied_to_the_next(client):
    other = (io.BytesIO(b"Gaunt 0201 X664500-2"), "other.txt")
    reply = send_back(
        client, upload(client, TABLE.encode()), sector=other, **{"column:5": "zone"}, shift="on"
    )
    assert 'data-hex="0201"' in reply.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"pasted": "Gaunt 0201 X664500-2"}, "not both"), ({"metadata": b"sector Deep\na Lantern\n"}, "MSEC")],
)
def test_what_cannot_go_with_the_file_is_refused(client, typed, cause):
    sent = {name: (io.BytesIO(it), "f") if isinstance(it, bytes) else it for name, it in typed.items()}
    reply = upload(client, TABLE.encode(), **sent)
    assert (reply.status_code, cause in reply.text) == (422, True)


def test_pasted_worlds_are_corrected_on_a_phone(page, home, axe):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/new")
    page.get_by_text("Use your own sector").click()
    page.get_by_label("Or paste the worlds").fill(TABLE)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#doubts li")).to_have_count(3)
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_label("Shift the grid").check()
    page.get_by_label("What does “Post” mean?").select_option("scout")
    expect(page.locator("#doubts li")).to_have_count(1)
    page.get_by_label("5. Risk").select_option("zone")
    expect(page.get_by_text("2 worlds were read, and nothing is in doubt")).to_be_visible()
    expect(page.locator("#some-worlds")).to_contain_text("Amber: travellers should take care")
    expect(page.locator("#chart .amber")).to_have_count(1)
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/c/pasted-worlds/")
    assert worlds_in(home / "pasted-worlds.offtime") == [
        ("0101", "Pell", "S", "A"),
        ("0202", "<b>Ombrel", "N", ""),
    ]
