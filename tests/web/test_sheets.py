"""Bringing in a character of one's own."""

import re
from io import BytesIO

from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.model.world import Sector, World
from offtime.rules.core.party import party
from tests.sheets import MARINE, kit

LAWLESS = [World(id=hex, name=f"Port {hex}", uwp="A788840-C") for hex in ("1910", "1909", "2010")]


def post(client, url, **form):
    return client.post(
        url + "characters", data=form, headers={"Origin": "http://localhost"}, follow_redirects=True
    )


def click(page, button):
    turn = page.locator("#question").get_attribute("data-turn")
    button.click()
    page.wait_for_selector(f'#question:not([data-turn="{turn}"])')


def play_until_a_high_berth_is_offered(path):
    with Campaign.open(path) as campaign:
        for _ in range(200):
            question = campaign.question
            if any("high" in field.choices for option in question.options for field in option.fields):
                return
            campaign.answer(None, question.default)
    raise AssertionError(f"stuck at {question.id}")


def test_an_uploaded_stat_block_is_shown_before_it_is_saved(client, new_campaign):
    made = new_campaign(party=0)
    data = MARINE.replace("lucky coin", "<b>café</b> & <img>").encode("cp1252")
    shown = post(client, made.url, character=(BytesIO(data), "ana.txt")).text
    assert "Ana Voss’s sheet was read" in shown and "café &amp; &lt;img&gt;" in shown
    with Campaign.open(made.path) as campaign:
        assert not party(campaign.look())


def test_a_refused_paste_is_still_in_its_box(client, new_campaign):
    refused = post(client, new_campaign().url, text="milk, eggs, bread")
    assert refused.status_code == 422
    assert "does not read as a character" in refused.text and "milk, eggs, bread</textarea>" in refused.text


def test_a_sheet_says_that_the_ship_stays_behind(client, new_campaign):
    url = new_campaign(ship="free-trader").url + "character/c1"
    assert client.get(url + "/download.json").json["left_behind"] in client.get(url).text


def test_a_pasted_marine_fights_with_her_pistol_and_travels_on_her_ticket(page, new_campaign, axe):
    made = new_campaign(party=0, entities=[Sector(name="Testing"), *LAWLESS])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(made.url)
    question = page.locator("#question")
    question.locator("summary", has_text="Paste a character").click()
    page.get_by_label("The whole stat block").fill(MARINE.replace(", Cutlass-1", ""))
    click(page, question.locator("button[value=pasted]"))
    expect(question.get_by_role("row", name="High Psg (x2)")).to_contain_text("2 × high passage")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    axe(page)
    page.get_by_label("Vehicle-1").select_option(label="Ground Craft-1")
    click(page, question.get_by_role("button", name="Bring them in"))
    expect(page.locator(".traveller")).to_contain_text("Ground Craft-1")

    page.get_by_role("button", name="Actions").click()
    click(page, page.locator("#asides button[value='fight.start']"))
    page.get_by_label("How serious").select_option("face_to_face")
    click(page, question.locator("button[name=option]").first)
    expect(question).to_contain_text("Ana (automatic pistol")
    click(page, question.locator("button.choice.main"))
    expect(page.locator("#book")).to_contain_text(
        re.compile("Ana shot|shot from Ana|with the automatic pistol")
    )

    berths = question.locator(".offer:has(option[value=high])")
    play_until_a_high_berth_is_offered(made.path)
    page.reload()
    berths.first.locator("select").select_option("high")
    click(page, berths.first.locator("button"))
    with Campaign.open(made.path) as campaign:
        table = campaign.look()
        # A scene aboard may hold her in jump.
        assert table.now.away == "jump" or table.now.hex != "1910"
        assert kit(party(table)[0])["high_passage"] == 1
        assert not [it for it in campaign.journal.ledger() if it.kind == "passage" and it.amount]
