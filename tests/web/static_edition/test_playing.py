"""The whole game in the browser, offline."""

import re
from datetime import datetime, timedelta, timezone
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.formats import FORMATS
from offtime.web.library import Library

PACK = Path(__file__).parents[3] / "examples" / "frontier.toml"


def story(campaign):
    return FORMATS["markdown"].make(campaign, True).decode()


def test_a_career_and_two_weeks_give_the_journal_that_they_give_natively(open_tab, client, home):
    client.post("/new", data={"name": "Twin", "seed": "7"})
    tab = open_tab("/new")
    tab.app.fill("[name=name]", "Twin")
    tab.app.click("#own-sector summary")
    tab.app.fill("[name=seed]", "7")
    tab.press(".primary[name=begin]")
    with Campaign.open(Library(home).path("twin")) as native:
        while len(native.journal.weeks()) < 2:
            option = native.question.auto or native.question.default
            native.answer(None, option)
            tab.press(f'#question [name=option][value="{option}"]')
            assert tab.turn == native.turn
        assert any("career" in line.entry.kind for line in native.journal.lines())
        with Campaign.open(tab.save_copy()) as brought_back:
            assert story(brought_back) == story(native)
            for campaign in (brought_back, native):
                campaign.auto_weeks(1)
            assert story(brought_back) == story(native)


@pytest.mark.thorough
def test_pages_keys_back_reload_and_printing(playing, axe):
    tab, page, turn = playing, playing.page, playing.turn
    page.keyboard.press("u")
    tab.app.wait_for_selector(f"#question:not([data-turn='{turn}'])")
    axe(page)

    for label in ("Map", "Journal"):
        with tab.app.expect_navigation():
            tab.app.click(f"nav a:text-is('{label}')")
    page.wait_for_url("**#/c/test/journal*")
    assert page.title().startswith("Journal")
    page.reload()
    tab.wait()
    assert "/app/c/test/journal" in tab.app.url
    page.evaluate("history.back()")
    page.wait_for_url("**#/c/test/map")
    with tab.app.expect_navigation():
        tab.app.evaluate("location.reload()")
    name, map = tab.download(lambda: tab.app.click("text=Save as SVG"))
    assert name.endswith(".svg")
    assert "Harbour" in map.read_text("utf-8")

    # Each page of the menu, since any of them might need a module that the build left out.
    links = tab.app.eval_on_selector_all("nav[aria-label=Campaign] a", "(all) => all.map((it) => it.href)")
    assert len(links) > 8
    for link in links:
        assert tab.app.evaluate("(link) => fetch(link).then((it) => it.status)", link) == 200, link

    def sheets():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))

    tab.go("/glossary")
    assert sheets() > 1
    tab.go("/c/test/character/c1")
    assert sheets() == 1
    assert tab.app.is_visible("[data-print]")


@pytest.mark.thorough
def test_uploads_packs_and_exports(open_tab, tmp_path):
    rows = [("Hex", "Name", "UWP"), ("0101", "Café Noir", "A788877-9"), ("0102", "Tallow", "B564655-8")]
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    (tmp_path / "mine.csv").write_text("\r\n".join(map(",".join, rows)), "cp1252")
    tab = open_tab("/new")
    for name in ("mine.xlsx", "mine.csv"):
        tab.app.set_input_files("[name=sector]", tmp_path / name)
        tab.press("[name=look]")
        assert name in tab.app.content()
        assert "Café Noir" in tab.app.text_content("main")
    tab.app.fill("[name=name]", "Mine")
    tab.press(".primary[name=begin]")

    assert "/c/mine/" in tab.app.url, tab.app.inner_text("main")
    tab.go("/c/mine/settings")
    assert tab.page.title().startswith("Settings"), tab.app.inner_text("main")
    tab.app.set_input_files("[name=pack]", PACK)
    assert (
        tab.download(lambda: tab.app.click("a:text-is('frontier.toml')"))[1].read_bytes() == PACK.read_bytes()
    )

    tab.go("/c/mine/export")
    made = {id: tab.download(lambda id=id: tab.app.click(f"[name=format][value={id}]"))[1] for id in FORMATS}
    with Campaign.open(tab.save_copy()) as campaign:
        for id in ("markdown", "html", "csv"):
            assert made[id].read_bytes() == FORMATS[id].make(campaign, True)
    assert ZipFile(made["vault"]).testzip() is None
    tab.go("/campaigns")
    tab.bring_in(made["json"])
    assert "/c/mine-2/" in tab.app.url


@pytest.mark.thorough
def test_a_start_from_the_snapshot_has_its_own_dice_and_the_players_clock(playing, open_tab):
    def throws(tab):
        fetched = "(url) => fetch(url).then((it) => it.text())"
        return [tab.app.evaluate(fetched, "../../roll?dice=20D") for _ in range(2)]

    assert len({*throws(playing), *throws(open_tab("/c/test/"))}) == 4
    playing.go("/campaigns/test/backups")
    times = [datetime.now(timezone(timedelta(hours=5, minutes=45)))]
    playing.press("text=Back up now")
    times.append(datetime.now(times[0].tzinfo))
    expect(playing.app.locator(".shelf")).to_contain_text(re.compile("|".join(f"{it:%H:%M}" for it in times)))
