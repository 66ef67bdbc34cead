"""Whatever the player does next, what they typed in the browser is still there."""

import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.campaign.notes import LONGEST_NOTE
from offtime.model.person import Person
from tests.browsing import click, press, settled
from tests.campaigns import answer_sensibly, kept, to_a_spark
from tests.serving import playing


def notes(path):
    with Campaign.open(path) as campaign:
        return [line.entry.text for line in campaign.journal.lines() if line.note]


def set_aside(path):
    with Campaign.open(path) as campaign:
        return kept(campaign)


def filing(page):
    """Waits, at the end of its block, for drafts to reach the file."""
    return page.expect_response(lambda reply: "/drafts" in reply.url and reply.ok)


@pytest.fixture
def adding(new_campaign):
    made = new_campaign(weeks=1)
    with Campaign.open(made.path) as campaign:
        campaign.aside(None, "edit.person", {"id": "new"})
    return made


@pytest.fixture
def spark(new_campaign):
    made = new_campaign()
    with Campaign.open(made.path) as campaign:
        to_a_spark(campaign)
    return made


def test_a_form_outlasts_the_oracle_a_note_undo_another_page_and_a_reload(page, adding):
    def is_as_typed():
        settled(page)
        expect(page.get_by_label("Name", exact=True)).to_have_value("Ysolde Marr")
        expect(page.get_by_label("Notes")).to_have_value("Owes the captain\na life.")
        expect(page.locator("select[name$=pronoun]")).to_have_value("they")

    page.goto(adding.url)
    page.get_by_label("Name", exact=True).fill("Ysolde Marr")
    page.get_by_label("Notes").fill("Owes the captain\na life.")
    page.select_option("select[name$=pronoun]", "they")
    click(page, "Oracle")
    press(page, "Escape", "Enter")
    is_as_typed()
    page.fill("#note", "She came aboard wet.")
    click(page, "Add to the journal")
    is_as_typed()
    press(page, "Escape", "u", "Escape", "y")
    is_as_typed()
    page.get_by_role("link", name="Journal", exact=True).click()
    page.go_back()
    is_as_typed()
    page.reload()
    is_as_typed()
    with filing(page):
        page.click(".choice.main")
    with Campaign.open(adding.path) as campaign:
        person = campaign.look().all(Person)[-1]
    assert (person.name, person.pronoun, person.notes) == ("Ysolde Marr", "they", "Owes the captain\na life.")
    assert (notes(adding.path), set_aside(adding.path)) == (["She came aboard wet."], [])


@pytest.mark.thorough
def test_one_persons_draft_never_fills_anothers_form(page, new_campaign):
    made = new_campaign(weeks=4)
    with Campaign.open(made.path) as campaign:
        one, other = campaign.look().all(Person)[:2]
    for person, typed in ((one, ""), (other, ""), (one, "Limps.")):
        page.goto(f"{made.url}person/{person.id}")
        click(page, "Edit")
        expect(page.get_by_label("Notes")).to_have_value(typed)
        if person is one and not typed:
            page.click("summary.main")
            page.get_by_label("Notes").fill("Limps.")
        click(page, "Undo")


def test_letting_the_dice_finish_takes_the_name_and_the_picks(page, new_campaign):
    made = new_campaign(party=0)
    page.goto(made.url)
    press(page, "1")
    page.get_by_label("Name", exact=True).fill("Ysolde Marr")
    click(page, "Let the dice finish")
    expect(page.locator("#book")).to_contain_text("Ysolde")
    click(page, "Undo")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Ysolde Marr")
    press(page, "Escape", "1", "2")
    picks = page.locator(".asked select")
    offered = [it.input_value() for it in picks.all()]
    pick = next(it for it in picks.first.locator("option").all_inner_texts() if it not in offered)
    picks.first.select_option(pick)
    click(page, "Let the dice finish")
    with Campaign.open(made.path) as campaign:
        lines = [line.entry.text for line in campaign.journal.lines()]
    born = next(n for n, text in enumerate(lines) if "Ysolde Marr" in text)
    assert pick in lines[born + 1]


def test_an_undone_paragraph_goes_back_in_its_form_and_then_stays_in_the_journal(page, spark):
    page.goto(spark.url)
    page.get_by_text("Edit this").first.click()
    page.get_by_label("What really happened").fill("The clerk was her brother.")
    press(page, "Control+Enter", "u")
    expect(page.get_by_label("What really happened")).to_be_visible()
    expect(page.get_by_label("What really happened")).to_have_value("The clerk was her brother.")
    page.click("button.choice.main")
    expect(page.locator("#notices")).to_contain_text("stays in the journal")
    expect(page.locator(".kind-note")).to_contain_text("The clerk was her brother.")


@pytest.mark.thorough
def test_words_that_an_answer_leaves_behind_are_set_aside(page, spark, axe):
    page.goto(spark.url)
    page.get_by_text("Edit this").first.click()
    page.get_by_label("What really happened").fill("<b>Nobody</b> came.")
    page.click("button.choice.main")
    expect(page.locator("#notices")).to_contain_text("“<b>Nobody</b> came.” was not used")
    page.goto(spark.url + "set-aside")
    expect(page.locator(".scrap-text")).to_have_text(["<b>Nobody</b> came."])
    axe(page)
    click(page, "Add to the journal")
    assert (notes(spark.path), set_aside(spark.path)) == (["<b>Nobody</b> came."], [])


@pytest.mark.thorough
def test_a_form_that_another_window_has_answered_is_set_aside(page, adding):
    page.goto(adding.url)
    page.get_by_label("Notes").fill("Limps.")
    with Campaign.open(adding.path) as campaign:
        campaign.aside(None, "task.oracle")
        answer_sensibly(campaign)
    page.click(".choice.main")
    expect(page.locator("#refusal")).to_contain_text("moved on")
    expect(page.get_by_label("Notes")).to_have_value("Limps.")
    with Campaign.open(adding.path) as campaign:
        answer_sensibly(campaign)
    page.click(".choice.main")
    expect(page.locator("#notices")).to_contain_text("“Limps.” was not used")
    assert set_aside(adding.path) == ["Limps."]


@pytest.mark.thorough
def test_prose_outlasts_a_reload_an_old_tab_and_a_lost_connection(page, new_campaign):
    made = new_campaign()
    page.goto(made.url)
    page.fill("#note", "Half a thought")
    page.reload()
    expect(page.locator("#note")).to_have_value("Half a thought")

    with Campaign.open(made.path) as campaign:
        campaign.auto_weeks(1)
    press(page, "Enter")
    expect(page.locator("#refusal")).to_contain_text("moved on")
    page.context.set_offline(True)
    page.click(".choice.main")
    expect(page.locator("#notices")).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(page.locator("#note")).to_have_value("Half a thought")

    click(page, "Add to the journal")
    expect(page.locator(".kind-note")).to_have_count(1)
    page.reload()
    expect(page.locator("#note")).to_have_value("")


def test_what_is_typed_while_an_answer_is_on_its_way_stays_in_the_box(page, new_campaign):
    made, held = new_campaign(), []
    page.goto(made.url)
    page.route("**/answer*", lambda route: held.append(route))
    page.fill("#note", "Sent.")
    page.click(".choice.main")
    page.focus("#note")
    page.keyboard.type(" Not yet")
    held[0].continue_()
    settled(page)
    page.keyboard.type(", or ever")
    expect(page.locator("#note")).to_have_value(" Not yet, or ever")
    assert notes(made.path) == ["Sent."]


def test_two_tabs_share_one_draft(page, new_campaign):
    made, other = new_campaign(), page.context.new_page()
    for tab in (page, other):
        tab.goto(made.url)
    page.fill("#note", "One")
    expect(other.locator("#note")).to_have_value("One")
    other.fill("#note", "One, two")
    expect(page.locator("#note")).to_have_value("One, two")
    click(page, "Add to the journal")
    expect(other.locator("#note")).to_have_value("")
    assert notes(made.path) == ["One, two"]


@pytest.mark.thorough
def test_two_browsers_cannot_write_over_each_other(browser, page, address, new_campaign):
    made = new_campaign()
    page.goto(made.url)
    with filing(page):
        page.fill("#note", "Begun")
    with browser.new_context(base_url=address) as elsewhere:
        other = elsewhere.new_page()
        other.goto(made.url)
        expect(other.locator("#note")).to_have_value("Begun")
        for tab, text in ((other, "Begun there"), (page, "Begun here")):
            with filing(tab):
                tab.fill("#note", text)
    assert set_aside(made.path) == ["Begun here", "Begun there"]


@pytest.mark.thorough
def test_drafts_follow_the_campaign_to_another_port_with_one_write(page, adding, tmp_path):
    writes = []
    page.on("request", lambda request: request.method == "POST" and writes.append(request.url))
    page.goto(adding.url)
    with filing(page):
        page.get_by_label("Notes").fill("Limps.")
        page.locator("#note").press_sequentially("Forty keys, or near enough, and one write")
    assert len(writes) <= 2
    page.fill("#note", "Typed as the tab closes")
    page.goto("about:blank")
    with playing(tmp_path, adding.path, "--no-browser", "--port", 0) as address:
        page.goto(address)
        expect(page.locator("#note")).to_have_value("Typed as the tab closes")
        expect(page.get_by_label("Notes")).to_have_value("Limps.")
        with filing(page):
            click(page, "Add to the journal")
    page.goto(adding.url)
    expect(page.locator("#note")).to_have_value("")


def test_a_draft_left_in_the_browser_by_the_first_release_is_taken_up(page, new_campaign):
    made = new_campaign()
    page.goto("/campaigns")
    page.evaluate(
        "Object.assign(localStorage, {'draft:~:1:note': 'From before', 'draft:~:2:note': 'Not ours'})"
    )
    with filing(page):
        page.goto(made.url)
    expect(page.locator("#note")).to_have_value("From before")
    assert set_aside(made.path) == ["From before"]


def test_a_form_outside_any_campaign_keeps_its_draft_until_it_is_sent(page):
    page.goto("/new")
    page.get_by_label("Name").first.fill("First Light")
    page.get_by_label("With a Free Trader").check()
    page.reload()
    expect(page.get_by_label("Name").first).to_have_value("First Light")
    expect(page.get_by_label("With a Free Trader")).to_be_checked()
    click(page, "Begin")
    page.goto("/new")
    expect(page.get_by_label("Name").first).to_have_value("")


@pytest.mark.thorough
def test_a_note_is_written_after_any_line_edited_deleted_and_brought_back(page, new_campaign):
    made = new_campaign(weeks=1)
    page.goto(made.url + "journal")
    page.get_by_role("link", name="Write after this").first.press("Enter")
    page.get_by_label("Your note").fill("Early on")
    page.reload()
    expect(page.get_by_label("Your note")).to_have_value("Early on")
    page.goto(made.url + "journal")
    page.click(".margin[data-drafted]")
    expect(page.get_by_label("Your note")).to_be_focused()
    press(page, "Control+Enter")
    expect(page.locator(".book .line").nth(1)).to_contain_text("Early on")
    page.get_by_role("link", name="Edit this note").press("Enter")
    settled(page)
    page.keyboard.type(", it rained")
    press(page, "Control+Enter")
    expect(page.locator(".kind-note .prose")).to_have_text("Early on, it rained")
    page.get_by_role("link", name="Edit this note").press("Enter")
    click(page, "Delete this note")
    expect(page.locator(".kind-note")).to_have_count(0)
    click(page, "Bring it back")
    expect(page.locator(".book .line").nth(1)).to_contain_text("Early on, it rained")

    page.get_by_role("link", name="Edit this note").press("Enter")
    page.get_by_label("Your note").fill("Second thoughts")
    with filing(page):
        page.get_by_role("link", name="Cancel").click()
    expect(page.locator(".margin[data-drafted]")).to_have_count(0)
    assert (notes(made.path), set_aside(made.path)) == (["Early on, it rained"], ["Second thoughts"])


def test_editing_a_note_that_another_window_has_changed_loses_neither(client, new_campaign):
    made = new_campaign()
    client.post(made.url + "notes", data={"text": "First"})
    was = client.get(made.url + "?edit=1").text.partition('name="was" value="')[2].partition('"')[0]
    for text in ("First, and theirs", "First, and mine"):
        shown = client.post(made.url + "notes/1", data={"text": text, "was": was}, follow_redirects=True).text
        assert ("Another window" in shown) == text.endswith("mine")
    assert (notes(made.path), set_aside(made.path)) == (["First, and mine"], ["First, and theirs"])
    for gone in ({}, {"why": "deleted", "id": 1, "erase": 1}):
        client.post(made.url + "notes/1", data={"delete": 1})
        client.post(made.url + "set-aside", data=gone)
        client.post(made.url + "notes/1", data={"text": "Still writing"})
        assert notes(made.path) == ["Still writing"]


def test_without_the_script_words_are_set_aside(client, adding):
    with Campaign.open(adding.path) as campaign:
        form = {"turn": campaign.turn, "note": "", "step": "task.oracle", "field[save].notes": "Limps."}
    assert "kept under Set aside" in client.post(adding.url + "aside", data=form, follow_redirects=True).text
    long = "x" * (LONGEST_NOTE + 1)
    assert "Split it in two" in client.post(adding.url + "notes", data={"text": long}).text
    assert set_aside(adding.path) == [long, "Limps."]


@pytest.mark.parametrize(
    "body", ["", "{}", '[{"id": 1}]', '[{"id":"a","field":"","label":"","text":"","at":1e30}]']
)
def test_a_malformed_draft_is_refused(client, new_campaign, body):
    assert client.post(new_campaign().url + "drafts", data=body).status_code == 400


@pytest.mark.thorough
def test_the_play_screen_warns_of_undone_weeks_and_then_tells_of_the_backup(page, new_campaign):
    page.goto(new_campaign(weeks=3).url)
    page.fill("#note", "Third week")
    click(page, "Undo")
    press(page, "u")
    expect(page.locator("#book > .kind-note")).to_contain_text("in play that you have undone")
    expect(page.locator("#undone")).to_contain_text("2 weeks of play")
    press(page, "Enter")
    expect(page.locator("#notices")).to_contain_text("A backup was kept first")
    expect(page.locator("#undone")).to_have_count(0)
    page.get_by_text("A note waits for the story").click()
    expect(page.get_by_text("Third week")).to_be_visible()
