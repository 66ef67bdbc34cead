import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from tests.browsing import click, press, settled


def fits_a_phone(page, axe):
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_table_is_pasted_mended_rolled_edited_and_removed(page, new_campaign, axe):
    made = new_campaign()
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(made.url + "oracles")
    page.get_by_role("link", name="Paste a table").click()
    page.get_by_label("Name", exact=True).fill("Dockside weather")
    page.get_by_label("Results").fill("d6\tWeather\n1–2\t<b>Fog</b>\n4–6\tSleet")
    click(page, "Save the table")
    expect(page.get_by_role("alert")).to_contain_text("No row takes a roll of 3")
    fits_a_phone(page, axe)
    page.get_by_label("Results").fill(page.get_by_label("Results").input_value().replace("1–2", "1–3"))
    click(page, "Save the table")
    expect(page.locator("tbody tr")).to_have_text(["1-3 <b>Fog</b>", "4-6 Sleet"])
    press(page, "r")
    result = page.locator("#oracle-words").inner_text()
    assert result in ("<b>Fog</b>", "Sleet")
    fits_a_phone(page, axe)
    press(page, "1")
    expect(page.locator("#book .line").last).to_contain_text(f"Dockside weather: {result}.")

    page.goto(made.url + "oracles/table/dockside_weather")
    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Results")).to_have_value("1D\n1-3: <b>Fog</b>\n4-6: Sleet")
    page.get_by_label("Results").fill("• Hail")
    click(page, "Save the table")
    expect(page.locator("tbody tr")).to_have_text(["1 Hail"])
    click(page, "Remove")
    expect(page.get_by_role("heading", name="Your own")).to_have_count(0)
    with Campaign.open(made.path) as campaign:
        assert (campaign.settings.packs, [*campaign.settings.former_packs]) == ({}, ["pasted-tables.toml"])


@pytest.mark.thorough
def test_by_keyboard_a_result_becomes_a_place_with_a_page(page, new_campaign, axe):
    url = new_campaign().url
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(url + "oracles")
    press(page, "/")
    page.keyboard.type("named pl")
    press(page, "Enter", "r")
    expect(page.locator("#oracle-words")).to_be_in_viewport()
    name, description = page.locator("#oracle-words").inner_text().split(", ", 1)
    fits_a_phone(page, axe)
    press(page, "3")
    page.locator("#book .line").last.get_by_role("link", name=name).click()
    expect(page.locator("h1")).to_have_text(name)
    fits_a_phone(page, axe)
    page.goto(url + "world/1910")
    expect(page.get_by_role("listitem").filter(has_text=name)).to_contain_text(description)


def test_a_page_asks_about_its_subject(page, new_campaign):
    page.goto(new_campaign().url + "world/1909")
    page.get_by_role("button", name="Ask about", exact=True).click()
    settled(page)
    expect(page.locator("#question .help")).to_contain_text("Tallow was 1 parsec away")
    press(page, "3", "1")
    expect(page.locator("#book .line").last).to_contain_text("What might be wrong on Tallow?")


def test_rolling_costs_no_turn_and_works_before_there_is_a_party(client, new_campaign):
    made = new_campaign(party=0)
    before = made.path.read_bytes()
    assert "once the party has a traveller" in client.get(made.url + "oracles?roll=name").text
    assert made.path.read_bytes() == before
    assert client.get(made.url + "oracles/paste?id=motive").status_code == 404
