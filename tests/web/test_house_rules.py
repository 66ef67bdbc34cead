"""The settings and tables pages."""

import io
import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.engine.steps import THROW_KINDS
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.web.asking import lay_out
from tests.web.test_playing import press, question, settled

FRONTIER = Path(__file__).parents[2] / "examples" / "frontier.toml"


def settings_of(made):
    with Campaign.open(made.path) as campaign:
        return campaign.settings


def upload(client, made, text):
    pack = {"pack": (io.BytesIO(text.encode()), "mine.toml")}
    sender = {"Referer": f"http://localhost{made.url}settings"}
    return client.post(made.url + "settings/packs", data=pack, headers=sender, follow_redirects=True).text


@pytest.mark.thorough
def test_a_pack_added_on_the_settings_page_brings_its_event_up_in_play(page, new_campaign):
    made = new_campaign()
    page.goto(made.url + "settings")
    page.get_by_label("Add a pack").set_input_files(FRONTIER)
    expect(page.get_by_role("link", name="frontier.toml")).to_be_visible(timeout=30_000)
    # Ticked together, so that the second comes while the first is being saved.
    page.evaluate("for (const it of [...document.getElementsByName('own_dice')].slice(0, 2)) it.click()")
    expect(page.locator("[name=own_dice][checked]")).to_have_count(2)
    settled(page)

    page.goto(made.url)
    to_event_44 = {"Leave box 2": "3", "Leave box 4": "6", "Event": "4 4"}
    for _ in range(12):
        if "Salvage rights" in page.inner_text("#book"):
            break
        if question(page) == "engine.own_dice":
            page.keyboard.type(to_event_44.get(page.inner_text("#prompt").partition(": ")[2], "1"))
        press(page, "Enter")
    expect(page.locator("#book")).to_contain_text("Event 44: Salvage rights")


def test_settings_are_saved_and_shown(client, new_campaign):
    made = new_campaign()
    ticked = {"own_dice": ["fights", "nonsense"], "switch": ["week.monthly_upkeep"]}
    page = client.post(made.url + "settings", data=ticked, follow_redirects=True).text
    assert re.findall(r'name="(?:own_dice|switch)" value="([\w.]+)" checked', page) == [
        "fights",
        "week.monthly_upkeep",
    ]
    for every, kinds in {"mine": [*THROW_KINDS], "none": []}.items():
        client.post(made.url + "settings", data=ticked | {"every": every})
        assert settings_of(made).own_dice == kinds
        assert settings_of(made).switches["week.monthly_upkeep"]


def test_a_pack_is_checked_shown_given_back_and_removed(client, new_campaign):
    made = new_campaign()
    assert "week.seek_patron.dice" in upload(client, made, '[week.seek_patron]\ndice = "many"')
    assert settings_of(made).packs == {}
    text = '[week.ships_in_port]\nsource = "my own copy"\n'
    upload(client, made, text)
    assert "Source: my own copy" in client.get(made.url + "tables/week.ships_in_port").text
    assert client.get(made.url + "settings/packs/0").text == text
    client.post(made.url + "settings/packs/remove", data={"name": "mine.toml"})
    assert settings_of(made).packs == {}
    assert "Put back mine.toml" in client.get(made.url + "settings").text
    client.post(made.url + "settings/packs/restore", data={"name": "mine.toml"})
    assert settings_of(made).packs == {"mine.toml": text}


@pytest.mark.parametrize("where", ["person/nobody", "nowhere", "answer", "rules.toml?table=nothing"])
def test_every_error_page_can_undo_and_leads_to_settings(client, new_campaign, where):
    made = new_campaign(weeks=1)
    reply = client.get(made.url + where)
    assert reply.status_code >= 400
    assert f'href="{made.url}settings"' in reply.text
    action, turn = re.search(
        r'action="([^"]*undo\?made_for[^"]*)">\s*<button name="turn" value="(\d+)"', reply.text
    ).groups()
    client.post(action, data={"turn": turn})
    with Campaign.open(made.path) as campaign:
        assert campaign.history.after(campaign.turn) == int(turn)


def test_a_pack_that_stops_even_settings_is_removed_on_the_error_page(page, new_campaign, axe):
    made = new_campaign()
    with Campaign.open(made.path) as campaign:
        campaign.configure(Settings(packs={"theirs.toml": "not TOML"}))
    page.goto(made.url)
    page.get_by_role("link", name="Settings").click()
    axe(page)
    page.get_by_role("button", name="Remove theirs.toml").click()
    expect(page.get_by_role("button", name="Put back theirs.toml")).to_be_visible(timeout=30_000)
    assert page.goto(made.url).ok


def test_an_answer_that_breaks_the_play_screen_can_be_undone(page, new_campaign, monkeypatch):
    def only_at_box_1(question):
        if question.id != "week.assemble":
            raise Refused("This question cannot be shown.")
        return lay_out(question)

    monkeypatch.setattr("offtime.web.pages.play.lay_out", only_at_box_1)
    page.goto(new_campaign().url)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Undo the last answer").click()
    expect(page.locator('[id="asked-week.assemble"]')).to_be_visible()


def test_a_table_is_found_read_rolled_and_downloaded(client, new_campaign, monkeypatch):
    url = new_campaign().url
    assert re.findall('/tables/(.*?)"', client.get(url + "tables?q=SEEK patron").text) == ["week.seek_patron"]
    assert "Try fewer" in client.get(url + "tables?q=zzz").text
    monkeypatch.setattr("secrets.randbelow", lambda sides: 2)
    page = client.get(url + "tables/week.encounter?roll=1").text
    assert re.search('<th scope="row">4-5</th><td[^>]*>People</td>', page)
    assert re.search(r'aria-label="dice: 3".*The police</p>', page)
    toml = tomllib.loads(client.get(url + "rules.toml?table=week.encounter").text)
    assert toml["week"]["encounter"]["dice"] == "1D"
    assert client.get(url + "tables/week.nothing").status_code == 404


def test_tables_of_other_shapes_have_pages(client, new_campaign):
    url = new_campaign().url
    for path in ("events.chart", "week.ships_in_port", "gear.counters.survival", "action.animals.armour"):
        page = client.get(f"{url}tables/{path}?roll=1").text
        assert "</td>" in page or "</dd>" in page.partition("rule-table")[2].partition("</main>")[0], path
