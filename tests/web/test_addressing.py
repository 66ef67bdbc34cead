"""A page changes only the campaign that it was made for."""

import html
import re

from offtime.campaign.backups import back_up
from offtime.campaign.campaign import Campaign
from offtime.web.app import create_app
from tests.campaigns import files_in
from tests.web.test_screens import menu_of


def changes_on(client, *urls):
    pages = "".join(client.get(url).text for url in urls)
    found = re.findall(r'(?:method="post" action|formaction)="([^"]*)"', pages)
    return {html.unescape(it) for it in found} - {"/campaigns/bring-in", "/play-now"}


def test_no_old_form_reaches_a_campaign_that_has_taken_the_same_name(client, new_campaign, home):
    def fill_the_shelves():
        new_campaign()
        client.post("/campaigns/test/delete")
        made = new_campaign(weeks=1)
        with Campaign.open(made.path) as campaign:
            campaign.note("Mine")
        return made, back_up(made.path).stem

    made, _ = fill_the_shelves()
    margin = re.search(r"\?write=[0-9]+", client.get(made.url).text)[0]
    more = [made.url + it for it in ("?edit=1", margin, "dice", "person/p1")]
    old = changes_on(client, *menu_of(client, made.url), *more, "/campaigns/test/backups")
    assert {"answer", "1", "notes", "settings", "erase", "delete", "backups", "back-up"} <= {
        it.partition("?")[0].rpartition("/")[2] for it in old
    }
    home.rename(home.with_name("gone"))
    made, backup = fill_the_shelves()
    before = files_in(home)
    form = dict.fromkeys(("text", "note", "name", "option", "step", "roll"), "Theirs") | {"backup": backup}
    for url in old:
        reply = client.post(url, data=form, headers={"Referer": f"http://localhost{made.url}"})
        assert (reply.status_code, "for another campaign" in reply.text) == (404, True), url
    assert files_in(home) == before


def test_each_opened_file_has_an_address_of_its_own_that_lasts(new_campaign, home, tmp_path):
    def address(folder, path):
        return create_app(folder, path).test_client().get("/").location

    kept = new_campaign().path
    twin = tmp_path / kept.name
    twin.write_bytes(kept.read_bytes())
    elsewhere = tmp_path / "elsewhere"
    assert address(home, kept) == "/c/test/"
    assert address(elsewhere, kept) != address(elsewhere, twin) == address(home, home / ".." / kept.name)
