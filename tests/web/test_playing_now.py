"""One click on the front page, and the first questions."""

import pytest
from playwright.sync_api import expect

from offtime.campaign.campaign import Campaign
from offtime.campaign.hints import hint_for
from offtime.model.story import Story
from offtime.rules.stories.goals import goals
from tests.browsing import click, press


def start(client, home, seed):
    assert client.post("/play-now", data={"seed": str(seed)}).status_code == 303
    return Campaign.open(next(home.glob("*.offtime")))


@pytest.mark.parametrize("seed", range(3))
def test_it_opens_in_a_lead_of_the_goal_with_ways_to_choose_from(client, home, seed):
    with start(client, home, seed) as campaign:
        table = campaign.look()
        (goal,) = goals(table)
        lead = table.get(Story, campaign.progress.agenda[0].args["thread_id"])
        assert (campaign.question.id, lead.occasion.split(".")[0], lead.parent) == (
            "story.choose",
            "lead",
            goal.id,
        )
        assert len([it for it in campaign.question.options if not it.group]) >= 2
        assert table.now.day == table.rules.week.first_day


def test_each_hint_is_given_once_and_none_is_written_down(client, home):
    with start(client, home, 1) as campaign:
        promised, given = campaign.settings.hints, []
        for _ in range(60):
            if not campaign.settings.hints:
                break
            if hint := hint_for(campaign.settings, campaign.question):
                given.append(hint)
            campaign.answer(None, campaign.question.default)
        assert len(given) == len(set(given)) == len(promised) == 5
        journal = " ".join(line.entry.text for line in campaign.journal.lines(last=1000))
        assert not [hint for hint in given if hint in journal]


def test_one_click_reaches_the_scene_and_one_more_ends_the_hints(page, axe):
    page.goto("/")
    click(page, "Play now")
    expect(page.locator("#first-time")).to_contain_text("a lead of your goal")
    axe(page)
    click(page, "No more hints")
    expect(page.locator("#question")).to_have_attribute("data-question", "story.choose")
    press(page, "Enter")
    expect(page.locator("#first-time")).to_have_count(0)
