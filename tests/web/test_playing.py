"""Playing in Chromium. These take whatever the rules offer, so that they outlast changes to the rules."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.whole_json import as_json
from offtime.engine.steps import THROW_KINDS
from tests.browsing import press, settled


def question(page):
    return page.get_attribute("#question", "data-question")


def press_on_until(page, selector):
    for _ in range(10):
        if page.locator(selector).count():
            return
        press(page, "Enter")
    raise AssertionError(f"no {selector} by {question(page)}")


def play_until(page, path, weeks, move):
    for _ in range(150):
        with Campaign.open(path) as campaign:
            if len(campaign.journal.weeks()) >= weeks:
                return
        assert question(page) != "engine.fault", page.inner_text("#question")
        move()
    raise AssertionError(f"stuck at {question(page)}")


def test_from_an_empty_folder_through_a_career_and_two_weeks_by_keyboard(page, home):
    page.goto("/")
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").first.fill("First Light")
    page.get_by_text("Use your own sector").click()
    page.get_by_label("Seed").fill("4")
    press(page, "Enter")
    expect(page.locator("#prompt")).to_have_text("Who is travelling?")
    page.evaluate("window.neverReloaded = true")
    press(page, "1", "1")
    expect(page.locator("#panel-so-far")).to_be_visible()
    press(page, "Enter")
    assert question(page).startswith("career.")
    press(page, "r")
    press_on_until(page, ".traveller")
    expect(page.locator(".traveller")).to_have_count(1)

    press(page, "w")
    page.keyboard.type("A **cold** start, 1 of many")
    press(page, "Escape")
    play_until(page, home / "first-light.offtime", 2, lambda: press(page, "Enter"))
    assert page.evaluate("window.neverReloaded")

    asked = page.inner_text("#question")
    page.reload()
    assert page.inner_text("#question") == asked
    expect(page.locator("#prompt")).to_be_in_viewport()
    turn = page.get_attribute("#question", "data-turn")
    press(page, "u")
    assert page.get_attribute("#question", "data-turn") != turn
    press(page, "y")
    assert page.inner_text("#question") == asked

    page.get_by_role("link", name="Journal", exact=True).click()
    page.get_by_role("searchbox").fill("COLD start")
    page.keyboard.press("Enter")
    expect(page.locator(".dated .kind-note strong")).to_have_text("cold")


@pytest.mark.thorough
def test_a_week_on_the_players_own_dice(page, new_campaign):
    made = new_campaign()
    with Campaign.open(made.path) as campaign:
        campaign.configure(replace(campaign.settings, own_dice=[next(iter(THROW_KINDS))]))
    page.goto(made.url)
    press_on_until(page, "[data-question='engine.own_dice']")
    press(page, "7", "Enter")
    expect(page.locator("#refusal")).to_contain_text("cannot show 7")
    expect(page.get_by_label("Your 1D")).to_have_value("7")

    def move():
        if question(page) == "engine.own_dice":
            page.get_by_label("Your 1D").fill("6")
        press(page, "Enter")

    play_until(page, made.path, 1, move)
    with Campaign.open(made.path) as campaign:
        (week,) = campaign.journal.weeks()
    assert week.trail == [(1, None), (2, 6), (5, 6), (8, 6), (14, 6), (16, None)]


def test_the_oracle_is_one_key_away_and_a_refused_field_takes_the_cursor(page, new_campaign):
    page.goto(new_campaign().url)
    press(page, "o")
    page.keyboard.type("Is the clerk crooked?")
    press(page, "Enter", "2")
    expect(page.locator("#book .line").last).to_contain_text("“Is the clerk crooked?”")
    press(page, "a")
    page.locator("#asides").get_by_role("button", name="Money", exact=True).click()
    page.get_by_label("How much").fill("plenty")
    page.get_by_label("What for").press("Enter")
    expect(page.get_by_label("How much")).to_be_focused()


def test_a_tall_question_leaves_the_new_lines_in_view(page, new_campaign):
    page.set_viewport_size({"width": 1280, "height": 700})
    page.goto(new_campaign().url)
    press(page, "a")
    page.click("#asides [value='shop.anyway']")
    page.get_by_role("button", name="Dagger").click()
    expect(page.locator("#book > .fresh").first).to_be_in_viewport(ratio=1)
    for always in (".choice.main", "#tools"):
        expect(page.locator(always)).to_be_in_viewport()


@pytest.mark.thorough
def test_an_edit_and_its_undo(page, new_campaign, axe):
    page.goto(new_campaign().url)
    name = page.inner_text(".traveller h3")
    press(page, "a")
    page.click("#asides [value='edit.character']")
    page.get_by_label("Name", exact=True).fill("<i>Ada</i> Quill")
    page.get_by_label("UPP").fill("12")
    press(page, "Enter")
    expect(page.locator("#refusal")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("<i>Ada</i> Quill")
    axe(page)
    page.get_by_label("UPP").fill("7a8695")
    press(page, "Enter")
    expect(page.locator(".traveller h3")).to_have_text("<i>Ada</i> Quill")
    expect(page.locator(".traveller")).to_contain_text("7A8695")
    expect(page.locator("#book .kind-override")).to_have_count(1)
    press(page, "u")
    expect(page.locator(".traveller h3")).to_have_text(name)
    expect(page.locator("#book .kind-override")).to_have_count(0)


def test_export_then_import_loses_nothing(page, new_campaign, home):
    made = new_campaign(weeks=4)
    with Campaign.open(made.path) as campaign:
        campaign.note("Keep *this*, Zoë.")
    page.goto(made.url + "export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download .json").click()
    page.goto("/campaigns")
    page.get_by_label("Open a campaign").set_input_files(download.value.path())
    expect(page.locator(".kind-note")).to_contain_text("Keep this, Zoë.")
    exports = []
    for path in home.glob("*.offtime"):
        with Campaign.open(path) as campaign:
            campaign.auto_weeks(1)
            exports.append(json.loads(as_json(campaign)))
    original, imported = exports
    assert imported == original


@pytest.mark.thorough
def test_choosing_a_result_changes_the_trail_and_is_marked(page, new_campaign, axe):
    page.goto(new_campaign().url)
    press_on_until(page, ".flowchart .die")
    press(page, "c")
    throw = page.locator(".overrule", has_text="Leave box 2")
    if throw.get_attribute("open") is None:
        throw.locator("summary").click()
    axe(page)
    throw.get_by_label("Your own 1D").fill("9")
    press(page, "Enter")
    expect(page.locator("dialog .refusal")).to_contain_text("cannot show 9")
    throw.get_by_label("Result").select_option(label="3–4 · Box 4, Sell")
    throw.get_by_role("button", name="Choose this result").click()
    expect(page.locator("#book .kind-override")).to_contain_text("“Leave box 2” were chosen")
    assert "Upkeep, left on a 3. Box 4" in page.get_attribute(".flowchart", "aria-label")


@pytest.mark.thorough
def test_a_shop_is_filtered_on_a_phone_in_the_dark(page, new_campaign, axe):
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    page.goto(new_campaign(weeks=2).url)
    expect(page.locator(".choice.main")).to_be_in_viewport()
    press(page, "a")
    page.click("#asides [value='shop.anyway']")
    settled(page)
    press(page, "/")
    page.keyboard.type("dagger")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Enter", "Enter")
    expect(page.locator("#book .line").last).to_contain_text("dagger")
    expect(page.locator("#filter")).to_have_value("dagger")
    expect(page.locator(".catalogue .choice:visible").first).to_contain_text("Dagger")


def test_it_plays_without_the_script(browser, address, new_campaign):
    with browser.new_context(base_url=address, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(new_campaign(weeks=2).url)
        turn = page.get_attribute("#question", "data-turn")
        page.fill("#note", "By candlelight")
        page.click(".choice.main")
        expect(page.locator("#question")).not_to_have_attribute("data-turn", turn)
        expect(page.locator(".kind-note")).to_contain_text("By candlelight")
        expect(page.locator("#prompt")).to_be_in_viewport()
