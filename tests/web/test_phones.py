"""On a small phone, every page keeps all of its columns, and the question stays in sight over a keyboard."""

import html
import re
from collections import deque

import pytest

from tests.browsing import click, settled

PHONE = {"width": 360, "height": 740}
KEYBOARD_UP = {"width": 360, "height": 340}
NO_PAGE = {"static", "export.download", "settings.download_pack", "notes.names"}
TOO_WIDE = """(text) => {
  document.body = new DOMParser().parseFromString(text, "text/html").body;
  for (const it of document.querySelectorAll("main details")) { it.removeAttribute("name"); it.open = true; }
  const lost = [...document.querySelectorAll("table")].filter((table) => {
    const edge = Math.min(innerWidth, table.closest(".scrolls")?.getBoundingClientRect().right ?? innerWidth);
    return [...table.querySelectorAll("th, td")].some((it) => it.getBoundingClientRect().right > edge + 1
      || (it.closest("tbody") && it.textContent.trim() && getComputedStyle(it).display === "none"));
  });
  const page = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  return [...page, ...lost.map((it) => it.innerText.slice(0, 60))];
}"""


def every_page(client, *starts):
    """Follows links: one address for each view, and more where its tables differ from page to page."""
    routes = client.application.url_map.bind("localhost")
    waiting, seen, views = deque(starts), set(starts), {}
    while waiting:
        url = waiting.popleft()
        view = routes.match(url.partition("?")[0])[0]
        most = 4 if view in ("odds.read", "tables.one") else 1
        if view in NO_PAGE or views.get(view, 0) >= most:
            continue
        views[view] = views.get(view, 0) + 1
        reply = client.get(url, follow_redirects=True)
        assert reply.status_code == 200, url
        yield view, url, reply
        links = [html.unescape(it) for it in re.findall(r'<a [^>]*href="(/[^"#]*)', reply.text)]
        waiting.extend(it for it in dict.fromkeys(links) if it not in seen)
        seen.update(links)


@pytest.mark.thorough
def test_no_table_on_any_page_loses_a_column(page, client, new_campaign, monkeypatch):
    monkeypatch.setattr("offtime.web.pages.odds.CHARACTERS", 20)
    url = new_campaign(weeks=3, party=2, ship="free-trader").url
    page.set_viewport_size(PHONE)
    page.goto("/new")
    by_form = [
        "/roll",
        *(url + it for it in ("map?to=1909", "oracles/table/motive", "skill-levels?term=1&target=8")),
    ]
    too_wide, views = {}, set()
    for view, address, reply in every_page(client, "/", url, *by_form):
        views.add(view)
        if reply.mimetype == "text/html" and (lost := page.evaluate(TOO_WIDE, reply.text)):
            too_wide[address] = lost
    worlds = "Hex,Name,UWP,Bases,Zone\n0101,Ombrel Landing,A788877-9,NS,A\n"
    assert not page.evaluate(TOO_WIDE, client.post("/new", data={"pasted": worlds, "look": ""}).text)
    assert not too_wide
    pages = {it.endpoint for it in client.application.url_map.iter_rules() if "GET" in it.methods}
    assert pages - views == NO_PAGE


@pytest.mark.thorough
def test_a_field_beside_a_choice_squeezes_neither(page, client):
    page.set_viewport_size(PHONE)
    page.goto(client.post("/play-now", data={"seed": "1"}).location)
    offer = page.locator(".run > div.offer:has(.kind-select, .kind-hex)").first
    for _ in range(12):
        if not offer.count():
            page.locator(".choice.main").click()
            settled(page)
    for part in (".choice", ".fields"):
        assert offer.locator(part).bounding_box()["width"] > 0.7 * PHONE["width"]


def in_sight(page, *selectors):
    """Those that are whole on the screen, with nothing over them."""
    whole = """(it) => {
      const { left, top, bottom } = it.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) => it.contains(document.elementFromPoint(left + 8, y)));
    }"""
    return tuple(it for it in selectors if page.locator(it).evaluate(whole))


@pytest.mark.parametrize("answers", [0, 1, 2], ids=["a scene", "its telling", "box 1"])
def test_the_question_and_the_writing_box_stay_over_the_keyboard(page, client, answers):
    page.set_viewport_size(PHONE)
    page.goto(client.post("/play-now", data={"seed": "1"}).location)
    for _ in range(answers):
        page.locator(".choice.main").click()
        settled(page)
    page.locator("#note").click()
    page.set_viewport_size(KEYBOARD_UP)
    needed = ("#prompt", "#note", "[data-save]")
    for words in ("It rained.", "\nIt went on raining." * 12):
        page.keyboard.insert_text(words)
        assert in_sight(page, *needed) == needed
    click(page, "Add to the journal")
    assert "It rained." in page.inner_text("#book")
