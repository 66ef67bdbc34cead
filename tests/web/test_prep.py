import pytest


@pytest.mark.thorough
def test_the_page_warns_first_then_shows_truths_and_prints_without_its_controls(page, new_campaign, axe):
    made = new_campaign()
    before = made.path.read_bytes()
    page.goto(made.url + "prep")
    assert page.get_by_text("Spoilers.").is_visible()
    assert not page.get_by_text("The truth.").count()
    page.get_by_label("Seed").fill("1")
    page.get_by_label("Weeks").fill("20")
    page.get_by_role("button", name="Show me the spoilers").click()
    page.get_by_text("The truth.").first.wait_for()
    axe(page)
    page.emulate_media(media="print")
    assert not page.get_by_label("Seed").is_visible()
    assert not page.get_by_text("Skip ahead").is_visible()
    assert page.get_by_text("Local powers").is_visible()
    assert made.path.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"weeks": "99"}, "the most is 52"),
        ({"world": "<b>"}, "&lt;b&gt;"),
        ({"seed": "x"}, "not a whole number"),
    ],
)
def test_bad_input_is_refused_on_the_page(client, new_campaign, typed, cause):
    response = client.get(new_campaign().url + "prep", query_string={"spoilers": "yes", **typed})
    assert response.status_code == 400
    assert cause in response.text
