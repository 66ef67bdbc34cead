"""The question that the player was looking at is still there after an aside, whatever its pace."""

from dataclasses import replace

import pytest

from offtime.rules.game import BOX_ONE

ORACLE = "task.oracle"


def see_it_through(campaign, finish):
    """The aside's own questions, as far as the step that it interrupted."""
    while any(call.interrupted for call in campaign.progress.agenda[1:]):
        finish(campaign)


def by_default(campaign):
    question = campaign.question
    campaign.answer(None, question.default, {it.id: it.default or "Rain" for it in question.fields})


def by_running_on(campaign):
    campaign.run_on(None)


@pytest.fixture
def at_box_one(campaign):
    campaign.auto_weeks(1)
    assert (campaign.question.id, campaign.question.pace) == (BOX_ONE, "quiet")
    return campaign


@pytest.mark.parametrize("finish", [by_default, by_running_on])
def test_asides_after_autoplay_do_not_start_the_week(at_box_one, finish):
    campaign, asked, day = at_box_one, at_box_one.question, at_box_one.look().now.day
    for _ in range(2):
        campaign.aside(None, ORACLE)
        assert campaign.question.step == ORACLE
        see_it_through(campaign, finish)
        assert (campaign.question, campaign.look().now.day) == (asked, day)
    campaign.answer(None, "begin")
    assert campaign.question.id != BOX_ONE


def test_autoplay_goes_on_from_an_interrupted_question(at_box_one):
    weeks = len(at_box_one.journal.weeks())
    at_box_one.aside(None, ORACLE)
    at_box_one.auto_weeks(1)
    assert len(at_box_one.journal.weeks()) == weeks + 1


def test_a_question_stays_though_its_stop_has_been_turned_off(campaign):
    campaign.configure(replace(campaign.settings, stops=[10]))
    for _ in range(200):
        if campaign.question.id == "chance.patron":
            break
        by_default(campaign)
    campaign.configure(replace(campaign.settings, stops=[]))
    campaign.aside(None, ORACLE)
    see_it_through(campaign, by_default)
    assert (campaign.question.id, campaign.question.pace) == ("chance.patron", "quiet")


def test_box_one_comes_back_after_somebody_joins_there(at_box_one):
    at_box_one.answer(None, "recruit")
    at_box_one.bring_in(None, "Ada Quill 777777 Age 30\nPilot-1", settled=True)
    assert (len(at_box_one.look().now.party), at_box_one.question.id) == (2, BOX_ONE)
