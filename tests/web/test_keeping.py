import io
import os

import pytest
from playwright.sync_api import expect

from offtime.campaign.backups import backups
from offtime.campaign.campaign import Campaign
from offtime.web.app import create_app
from tests.campaigns import exported, offtime

SECTOR = "Hex\tName\tUWP\n0101\tAlder\tA788845-C\n0102\tBirch\tB564500-9\n9999\tNowhere\tC000000-0\n"


def names(home):
    found = []
    for path in sorted(home.glob("*.offtime")):
        with Campaign.open(path) as campaign:
            found.append(campaign.name)
    return sorted(found)


def upload(data, name):
    return io.BytesIO(data), name


@pytest.mark.parametrize(("field", "cause"), [("start", "is not a hex"), ("seed", "is not a seed")])
def test_a_refused_form_keeps_what_was_typed(client, home, field, cause):
    reply = client.post(
        "/new", data={"name": "Mine", "sector": upload(SECTOR.encode(), "a.tab"), field: "9x"}
    )
    assert all(it in reply.text for it in (cause, 'value="Mine"', 'value="9x"'))
    assert names(home) == []


def test_rename_copy_delete_and_bring_back(client, new_campaign, home):
    new_campaign()
    client.post("/campaigns/test/rename", data={"name": "Über"})
    client.post("/campaigns/test/copy")
    assert names(home) == ["Über", "Über (copy)"]
    client.post("/campaigns/test/delete")
    assert names(home) == ["Über (copy)"]
    new_campaign()
    client.post("/campaigns/test/bring-back")
    assert names(home) == ["Test", "Über", "Über (copy)"]
    client.post("/campaigns/test/delete")
    client.post("/campaigns/test/erase")
    assert [*(home / "deleted").iterdir()] == []


def test_a_download_can_be_brought_in_but_a_broken_one_cannot(client, new_campaign, home):
    data = client.get(new_campaign().url + "download").data
    for broken in (data[: len(data) // 2], b"{}", b""):
        assert (
            client.post("/campaigns/bring-in", data={"file": upload(broken, "a.offtime")}).status_code == 422
        )
    assert (
        client.post("/campaigns/bring-in", data={"file": upload(data, "a.offtime")}).location == "/c/test-2/"
    )
    assert names(home) == ["Test", "Test"]


def test_a_damaged_campaign_is_listed_and_restored_from_its_backup(client, new_campaign):
    made = new_campaign()
    new_campaign("Sound")
    client.post(made.url + "write", data={"note": "Before the fall"}).close()
    made.path.write_bytes(made.path.read_bytes()[:5000])
    listing = client.get("/campaigns").text
    assert "test.offtime is damaged" in listing
    assert "Sound" in listing
    assert "is damaged" in client.get(made.url).text
    restored = client.post("/campaigns/test/backups", data={"backup": backups(made.path)[0].id})
    assert "Before the fall" in client.get(restored.location).text


def test_a_backup_is_made_and_restored_in_the_browser(page, new_campaign):
    made = new_campaign()
    page.goto(made.url + "export")
    page.get_by_role("link", name="Make a backup").click()
    page.get_by_role("button", name="Back up now").click()
    expect(page.locator("#notices")).to_contain_text("Backed up.")
    before = exported(made.path)
    offtime("note", made.path, "Later")
    page.get_by_role("button", name="Restore").click()
    expect(page.locator("#question")).to_be_visible()
    assert exported(made.path) == before


def test_a_named_file_is_open_at_the_root(new_campaign, tmp_path):
    client = create_app(tmp_path / "elsewhere", new_campaign("Named").path).test_client()
    assert 'id="question"' in client.get("/", follow_redirects=True).text
    assert "Named" in client.get("/campaigns").text


def test_a_recap_greets_a_player_who_has_been_away(client, new_campaign):
    made = new_campaign()
    assert "Where things stand" not in client.get(made.url).text
    os.utime(made.path, (10**9, 10**9))
    assert "Where things stand" in client.get(made.url).text


def test_the_boxes_of_bills_can_be_marked_as_stops(client, new_campaign):
    page = client.get(new_campaign().url).text
    assert 'name="box" value="2"' in page
    assert 'name="box" value="12"' in page


def test_stopping_at_shops_leaves_other_stops_alone(client, new_campaign):
    made = new_campaign()
    for form, stops in [
        ({"box": [5, 99]}, [5]),
        ({"shops": "stop"}, [3, 4, 5, 13]),
        ({"shops": "pass"}, [5]),
    ]:
        client.post(made.url + "stops", data=form)
        with Campaign.open(made.path) as campaign:
            assert campaign.settings.stops == stops
