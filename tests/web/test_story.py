import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from tests.browsing import click, press, settled
from tests.stories import with_a_goal

URL = "/c/wreck/"
TELLING = "It took until the air ran thin."


@pytest.fixture
def path(home):
    return with_a_goal(home / "wreck.offtime")


def told_by(path):
    with Campaign.open(path) as campaign:
        return campaign.settings.teller, campaign.settings.tone


def listen_to_the_witness(page):
    page.goto(URL)
    page.locator("#panel-the-story").get_by_role("button", name="Question").click()
    settled(page)
    click(page, "Listen")


def test_when_offtime_tells_the_scene_is_written_in_and_the_panel_moves_on(page, path, axe):
    listen_to_the_witness(page)
    expect(page.locator("#book")).to_contain_text(TELLING)
    expect(page.locator("#question")).to_have_attribute("data-question", "week.assemble")
    panel = page.locator("#panel-the-story")
    expect(panel.get_by_role("img", name="The trail: 1 of 4")).to_be_visible()
    expect(panel.get_by_role("list", name="Threats")).to_contain_text("The underwriters")
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator(".asked .in-brief")).to_contain_text("Learn who sank the Petrel")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    axe(page)


def test_a_player_who_tells_is_asked_and_may_write_or_edit_the_stock_telling(page, path):
    page.goto(URL + "settings")
    page.get_by_role("radio", name="I do").check()
    page.get_by_text("Settings saved").wait_for()
    listen_to_the_witness(page)
    expect(page.locator("#prompt")).to_contain_text("trust")
    assert page.locator("#prompt").bounding_box()["y"] < page.locator("#note").bounding_box()["y"]
    expect(page.locator("#book")).to_contain_text("It was a start.")
    expect(page.locator("#book")).not_to_contain_text(TELLING)

    press(page, "w")
    page.keyboard.type("They had served together.")
    press(page, "Escape", "Enter")
    expect(page.locator("#book")).to_contain_text("They had served together.")
    expect(page.locator("#book")).not_to_contain_text(TELLING)

    press(page, "u", "2")
    expect(page.get_by_label("The telling")).to_have_value(TELLING)
    page.keyboard.type(" Nobody minded.")
    press(page, "Control+Enter")
    expect(page.locator("#book")).to_contain_text(f"{TELLING} Nobody minded.")


@pytest.mark.parametrize(
    ("chosen", "saved"),
    [({}, ("player", "mixed")), ({"teller": "offtime", "tone": "serious"}, ("offtime", "serious"))],
)
def test_a_new_campaign_asks_who_tells_it_and_in_what_tone(client, home, chosen, saved):
    form = " ".join(client.get("/new").text.split())
    assert 'value="player" checked' in form
    assert 'value="mixed" checked' in form
    client.post("/new", data={"name": "told", "seed": "1", **chosen})
    assert told_by(home / "told.offtime") == saved


def test_a_tone_that_is_none_is_refused(client, path):
    reply = client.post("/new", data={"name": "told", "tone": "purple"})
    assert (reply.status_code, "is not a tone" in reply.text) == (422, True)
    assert [it.name for it in path.parent.glob("*.offtime")] == [path.name]
