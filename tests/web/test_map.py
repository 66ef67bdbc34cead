import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import Sector, World
from offtime.sectors.read import read_sector
from tests.playing import cluster

MARKUP = '<img src="x">'


@pytest.fixture
def made(new_campaign):
    more = [
        Sector(name=f"Łuk/{MARKUP}", credits=MARKUP),
        World(id="0101", name=MARKUP, uwp="???????-?", remarks=MARKUP),
        Thread(id="t90", kind="job", text="Take the crate to Cinder", hex="2010"),
        Person(id="p90", name="Odile Rask", pronoun="she", role="broker", home="2010"),
    ]
    return new_campaign(entities=[*cluster()[1:], *more])


def test_a_worlds_page_has_its_people_threads_neighbours_and_history(client, made):
    cinder = client.get(made.url + "world/2010").text
    for words in ("a vacc suit is needed", "Odile Rask", "Take the crate", "Far Anchor", "1 parsec from"):
        assert words in cinder
    with Campaign.open(made.path) as campaign:
        campaign.note("It rained *frogs*.")
    assert "<em>frogs</em>" in client.get(made.url + "world/1910").text
    assert "frogs" not in client.get(made.url + "world/2010").text
    assert client.get(made.url + "world/0202").status_code == 404


@pytest.mark.parametrize("address", ["map", "world/0101", "map?to=0101", f"map?at={MARKUP}x", "sector.svg"])
def test_names_stay_text(client, made, address):
    text = client.get(made.url + address).text
    assert "&lt;img" in text
    assert "<img" not in text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("to=far+anchor&jump=1", "2 jumps"),
        ("to=2111&jump=999999", "1 jump<"),
        ("to=2111&from=Harrow&jump=x", "2 jumps"),
        ("to=0101", "longer jump"),
        ("to=1910", "starts and ends"),
        ("at=9999", "not a hex"),
    ],
)
def test_a_course_or_the_reason_for_none(client, made, query, words):
    assert words in client.get(f"{made.url}map?{query}").text


def test_the_tab_download_is_the_sector(client, made):
    download = client.get(made.url + "sector.tab")
    assert download.headers["Content-Disposition"].startswith("attachment")
    assert len(read_sector(download.data, "it.tab").worlds) == 6


@pytest.mark.thorough
def test_the_map_pans_zooms_and_opens_worlds(page, made, axe):
    page.goto(made.url + "map")
    spot = page.locator('[data-hex="2010"] .spot')
    expect(page.locator(".map-view")).to_have_attribute("data-detail", "near")
    axe(page)
    before = spot.bounding_box()
    page.mouse.move(before["x"] + 40, before["y"] + 40)
    page.mouse.down()
    page.mouse.move(before["x"] - 60, before["y"] + 40, steps=3)
    page.mouse.up()
    assert spot.bounding_box()["x"] == pytest.approx(before["x"] - 100, abs=1)
    page.mouse.wheel(0, -150)
    expect(page.locator(".map-sheet svg")).not_to_have_attribute("width", "2475")
    assert spot.bounding_box()["width"] > before["width"] * 1.3
    page.keyboard.press("Home")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".map-aim")).to_contain_text("Harrow")
    spot.click()
    page.get_by_role("heading", name="Cinder").wait_for()
    axe(page)
    page.get_by_role("button", name="Edit this world").click()
    page.get_by_role("heading", name="Edit Cinder").wait_for()
