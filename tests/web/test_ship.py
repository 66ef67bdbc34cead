import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.whole_json import as_json
from offtime.model.market import Bargain, Market, Traffic
from offtime.model.ship import Ship
from tests.campaigns import arrange, exported, offtime
from tests.playing import cluster
from tests.sailing import goods


def play_until(page, prompt):
    """Take the marked choice at every other question."""
    question = page.locator("#question")
    for _ in range(150):
        if prompt in question.inner_text():
            return question
        choose(page, question.locator("button.main").first)
    raise AssertionError(f"never asked “{prompt}”")


def choose(page, button):
    question = page.locator("#question")
    seen = question.get_attribute("data-turn")
    button.click()
    expect(question).not_to_have_attribute("data-turn", seen)


@pytest.mark.thorough
def test_a_trader_loads_jumps_arrives_and_sells(page, new_campaign, axe):
    liquor = Bargain(goods="liquor", quantity=10, percent=80, whole=10)
    traffic = {"2010": Traffic(lots=[40, 30])}
    market = Market(hex="1910", week=1, done=["bargain", "charter offered"], bargain=liquor, traffic=traffic)
    made = new_campaign(ship="free-trader", entities=[*cluster(), market])
    page.goto(made.url)
    question = play_until(page, "bound from Neu Regari")
    expect(question.locator(".listing")).to_have_count(3)
    expect(page.get_by_role("list", name="Threats")).to_contain_text("on 032-1105")
    axe(page)
    choose(page, question.locator("button[value='2010']"))

    question.get_by_text("Lift with a different load").first.click()
    question.get_by_label("to buy").fill("3")
    question.get_by_label("Freight lots").fill("999")
    question.locator("button[value=change]").click()
    expect(page.get_by_text("not that many lots of 999 tons")).to_be_visible()
    question.get_by_label("Freight lots").fill("40, 30")
    choose(page, question.locator("button[value=change]"))

    play_until(page, "on the market?")
    expect(page.locator("#panel-ship")).to_contain_text("from Neu Regari")
    choose(page, question.locator("button[value=broker0]"))
    choose(page, question.locator("button[value=yes]"))
    with Campaign.open(made.path) as campaign:
        table = campaign.look()
        assert (table.now.hex, table.get(Ship).cargo) == ("2010", [])

    page.goto(made.url + "ship")
    expect(page.get_by_role("row", name="Mortgage")).to_contain_text("Cr154,500")
    axe(page)


def test_the_page_of_a_party_with_no_ship_offers_the_weeks_goods(client, new_campaign):
    text = client.get(new_campaign().url + "ship").text
    assert "No ship" in text
    assert 'value="trade.look"' in text


def test_a_ships_name_stays_text(client, new_campaign):
    made = new_campaign(ship="scout")
    with Campaign.open(made.path) as campaign:
        campaign.aside(None, "ship.edit")
        campaign.answer(None, "save", {"name": "<b>Bold</b>"})
    for screen in ("", "ship"):
        text = client.get(made.url + screen).text
        assert "&lt;b&gt;Bold" in text
        assert "<b>Bold" not in text


def test_a_laid_up_ship_and_her_cargo_are_on_her_page_and_in_every_export(client, new_campaign):
    made = new_campaign(ship="free-trader")
    with Campaign.open(made.path) as campaign:
        ship = campaign.look().get(Ship)
        arrange(campaign, replace(ship, cargo=[goods()]))
        whole = json.loads(as_json(campaign))
        assert {*whole["ship"]["crew"]} == {it.who for it in ship.crew if it.hired} != set()
        assert {*whole["ship"]["crew"]} <= {it["id"] for it in whole["cast"]}
        campaign.aside(None, "ship.lay_up")
        campaign.answer(None, "yes")
    assert "10 tons of liquor" in client.get(made.url + "ship").text
    left = json.loads(exported(made.path))["ship"]
    assert (left["name"], left["laid_up"], left["crew"], left["cargo"][0]["tons"]) == (
        ship.name,
        "1910",
        [],
        10,
    )
    for format in ("markdown", "html"):
        text = offtime("export", made.path, "--format", format).stdout
        assert "Laid up at 1910" in text and "iquor (10 tons)" in text
