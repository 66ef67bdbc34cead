"""A note is read under the question that it answers."""

from dataclasses import replace

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.book import as_book
from offtime.campaign.export.markdown import as_markdown
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.importing import import_campaign
from offtime.web.app import create_app
from tests.stories import follow_the_lead, with_a_goal

NOTE = "His mother, who has the recipe."


@pytest.fixture
def asked(tmp_path):
    path = with_a_goal(tmp_path / "wreck.offtime")
    with Campaign.open(path) as campaign:
        campaign.configure(replace(campaign.settings, teller="player"))
    with Campaign.open(follow_the_lead(path)) as campaign:
        assert campaign.question.prompt.startswith("Why does")
        yield campaign


def readings(campaign, folder):
    page = create_app(folder).test_client().get("/c/wreck/journal").text
    week = next(it for it in as_notes(campaign).values() if "It was a start." in it)
    return as_markdown(campaign), week, as_book(campaign), page


def test_a_question_is_shown_only_above_a_note(asked, tmp_path):
    question = asked.question.prompt
    assert not any(question in it for it in readings(asked, tmp_path))
    asked.note(NOTE)
    asked.note("And his aunt.")
    asked.answer(None, "own")
    markdown, week, book, page = readings(asked, tmp_path)
    for it in (markdown, week):
        assert f"*{question}*\n\n> {NOTE}" in it
        assert it.count(question) == 1
    for it in (book, page):
        assert it.index("It was a start.") < it.index(f"<em>{question}</em>") < it.index(NOTE)


def test_an_import_keeps_the_question(asked, tmp_path):
    asked.note(NOTE)
    import_campaign(as_json(asked).encode(), "wreck.json", tmp_path / "copy.offtime")
    with Campaign.open(tmp_path / "copy.offtime") as copy:
        assert f"*{asked.question.prompt}*" in as_markdown(copy)
