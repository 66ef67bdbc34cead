import re

import pytest
from playwright.sync_api import expect


def menu_of(client, url):
    nav = re.search(r'<nav aria-label="Campaign">(.*?)</nav>', client.get(url).text, re.S)[1]
    return re.findall('href="(.*?)"', nav)


@pytest.mark.thorough
def test_the_screens_around_play_are_accessible_and_fit_a_phone(page, client, new_campaign, axe):
    """Those with no check of their own. They share one tab, because axe-core is slow to load."""
    url = new_campaign(weeks=1).url
    inside = (
        "journal threads factions ledger export settings odds characters person/p1 world/1910 tables?q=seek"
        " faction/fa1"
    )
    outside = "/ /new /glossary /roll /campaigns/test/backups /c/missing/"
    screens = [*outside.split(), *(url + it for it in inside.split()), url + "tables/week.encounter?roll=1"]
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/new")
    for n, screen in enumerate(screens):
        reply = client.get(screen)
        assert reply.status_code == (404 if "missing" in screen else 200), screen
        page.emulate_media(color_scheme="dark" if n % 2 else "light")
        page.evaluate(
            "it => { document.body = new DOMParser().parseFromString(it, 'text/html').body }", reply.text
        )
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, screen


def test_the_dice_tray_and_a_terms_meaning_are_at_hand(page, new_campaign):
    page.goto(new_campaign().url)
    page.locator(".traveller").get_by_text("UPP").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Universal Personality Profile")
    page.keyboard.press("d")
    page.locator("#tray").get_by_role("button", name="3D").click()
    expect(page.locator("#tray .die")).to_have_count(3)
    page.get_by_label("Other dice").fill("999999D")
    page.keyboard.press("Enter")
    expect(page.locator("#tray")).to_contain_text("too many dice")


@pytest.mark.parametrize("details", [{"party": 0}, {"party": 2, "ship": "free-trader", "weeks": 3}])
def test_every_link_on_every_screen_leads_somewhere(client, new_campaign, details):
    url = new_campaign(**details).url
    pages = [client.get(screen) for screen in menu_of(client, url)]
    assert {page.status_code for page in pages} == {200}
    links = {link for page in pages for link in re.findall(r'<a [^>]*href="(/[^"#]*)', page.text)}
    # One of each shape is enough.
    for link in {re.sub(r"=[^&]*|(?<=/)[^/]*[0-9.][^/]*$", "", it): it for it in sorted(links)}.values():
        assert client.get(link.replace("&amp;", "&"), follow_redirects=True).status_code == 200, link


def test_a_template_line_that_ends_in_a_tag_keeps_its_space(client):
    source = "{% if true %}\n{% if true %}Paid for.{% endif %}\n{% if true %}Sound.{% endif -%}\n{% endif %}"
    assert client.application.jinja_env.from_string(source).render().split() == ["Paid", "for.", "Sound."]


def test_an_error_page_leads_somewhere_that_works(client, new_campaign):
    made = new_campaign()

    def ways_on(url):
        return re.findall('<a [^>]*href="(.*?)"', client.get(url).text)

    assert ways_on(made.url + "person/nobody") == [made.url, made.url + "settings", "/campaigns"]
    assert ways_on("/c/missing/") == ["/campaigns"]
    made.path.write_bytes(made.path.read_bytes()[:9000])
    assert ways_on(made.url) == ["/campaigns/test/backups", "/campaigns"]
