import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from tests.browsing import click, press

MOST_WEEKS = 40


def test_on_a_phone_by_keyboard_a_note_makes_a_person_who_later_turns_up(page, new_campaign, axe):
    made = new_campaign()
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(made.url)
    press(page, "w")
    page.keyboard.type("I owe [[Ysolde Varr")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(
        [f"Ysolde Varrnew {kind}" for kind in ("person", "place", "thread")]
    )
    press(page, "Enter")
    page.keyboard.type(", of Tal")
    expect(page.get_by_role("listbox")).to_have_text("Tallowworld")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Tab", "Control+Enter")
    expect(page.locator("#notices")).to_contain_text("New in the story: person “Ysolde Varr”")
    note = page.locator(".kind-note")
    expect(note.locator(".prose")).to_have_text("I owe Ysolde Varr, of Tallow")
    expect(note.locator(".mention")).to_have_text(["Ysolde Varr", "Tallow"])

    with Campaign.open(made.path) as campaign:
        key = campaign.names.called("Ysolde Varr").key
        for _ in range(MOST_WEEKS):
            campaign.auto_weeks(1)
            if lines := [it for it in campaign.journal.search(about=key) if not it.note]:
                break
    note.get_by_role("link", name="Ysolde Varr").press("Enter")
    expect(page.locator("h1")).to_have_text("Ysolde Varr")
    expect(page.locator(".dated .line").first).to_contain_text("I owe Ysolde Varr")
    expect(page.locator(".dated .line").nth(1)).to_contain_text(lines[0].entry.text)


@pytest.mark.thorough
def test_a_note_is_found_by_a_full_name_edited_there_and_made_a_thread(page, new_campaign, axe):
    made = new_campaign()
    with Campaign.open(made.path) as campaign:
        campaign.note("[[Ysolde Varr]] came aboard.")
        campaign.note("Ysolde lied.")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(made.url + "journal?q=Ysolde+Varr")
    page.get_by_role("link", name="Edit this note").first.focus()
    press(page, "Enter")
    page.keyboard.type(" But why?")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Control+Enter")
    expect(page.locator(".dated .prose")).to_have_text(["Ysolde lied. But why?", "Ysolde Varr came aboard."])
    page.get_by_role("link", name="Edit this note").first.click()
    click(page, "Make it a thread")
    press(page, "Enter")
    page.goto(made.url + "journal")
    page.get_by_label("About").select_option(label="Ysolde lied. But why?")
    expect(page.locator(".dated .kind-note")).to_contain_text("Ysolde lied.")
    page.goto(made.url + "thread/" + page.get_by_label("About").input_value().partition(":")[2])
    expect(page.locator(".dated .kind-note")).to_contain_text("Ysolde lied.")


def test_any_line_can_be_made_a_thread(client, new_campaign):
    made = new_campaign(weeks=1)
    with Campaign.open(made.path) as campaign:
        line, turn = campaign.journal.last_line(), campaign.turn
    client.post(made.url + "notes", data={"after": line.place, "thread": turn, "text": ""})
    with Campaign.open(made.path) as campaign:
        assert campaign.question.options[0].fields[0].default == line.entry.text
        assert not campaign.journal.search(kind="note")


def test_a_name_stays_text(client, new_campaign):
    made = new_campaign()
    text = '[[person: <b>Zed</b> "Q"]] and [Harbour](https://example.org) and `Tallow` <i>Quill</i>'
    client.post(made.url + "notes", data={"text": text})
    page = client.get(made.url + "journal?kind=note").text
    assert ">&lt;b&gt;Zed&lt;/b&gt; “Q”</a>" in page
    assert (
        '<a href="https://example.org">Harbour</a> and <code>Tallow</code> &lt;i&gt;<a class="mention"'
        in page
    )
    assert "<b>Zed" not in page


@pytest.mark.parametrize("size", [(390, 844), (1280, 800)])
@pytest.mark.thorough
def test_the_list_of_names_leaves_the_question_in_view(page, new_campaign, size):
    made = new_campaign()
    with Campaign.open(made.path) as campaign:
        while not campaign.question.scene:
            campaign.answer(None, campaign.question.auto or campaign.question.default)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(made.url)
    press(page, "w")
    page.keyboard.type("I owe [[Ysolde Varr")
    expect(page.get_by_role("listbox")).to_contain_text("Ysolde Varrnew thread")
    names, question = (page.locator(it).bounding_box() for it in ("#names", "#prompt"))
    assert names["y"] >= 0
    assert names["y"] + names["height"] <= question["y"] or names["y"] >= question["y"] + question["height"]
