"""What a released Offtime saved must open in every later one. Never remake these files: add a migration."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from offtime.campaign.audit import first_flaw
from offtime.campaign.campaign import Campaign
from offtime.cli.main import main

RELEASED = Path(__file__).parent / "released"
COUNTS = {"party": 2, "weeks": 9, "ledger": 177, "journal": 387, "cast": 36, "threads": 19}
STANDING = ("133-1105", "2032", {"c1": 41495, "c2": 35548, "ship": 7713598})


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(RELEASED / "format-1.offtime", tmp_path))


def exported(path):
    return json.loads(CliRunner().invoke(main, ["export", str(path), "--format", "json"]).stdout)


def test_a_format_1_campaign_opens_whole(path):
    campaign = exported(path)
    counts = {key: len(campaign[key]) for key in ("party", "weeks", "ledger", "journal", "cast", "threads")}
    assert counts == COUNTS
    assert (campaign["date"], campaign["hex"], campaign["accounts"]) == STANDING
    assert "A note from the first release." in [line["text"] for line in campaign["journal"]]
    with Campaign.open(path) as opened:
        assert first_flaw(opened.db) == ""


def test_it_resumes_in_mid_step_and_plays_on(path):
    with Campaign.open(path) as campaign:
        paused = campaign.progress.agenda[0]
        assert paused.answers
        campaign.answer(campaign.turn, campaign.question.default)
        # It paused in a market, which has had a new ware since, and so asks afresh.
        assert (campaign.question.id, campaign.progress.agenda[0].answers) == ("shop.market", [])
        campaign.answer(campaign.turn, campaign.question.default)
        assert paused.number not in [call.number for call in campaign.progress.agenda]
        weeks = len(campaign.journal.weeks())
        campaign.auto_weeks(3)
        assert len(campaign.journal.weeks()) == weeks + 3


def test_every_turn_of_it_can_be_undone_and_redone(path):
    before = exported(path)
    with Campaign.open(path) as campaign:
        last = campaign.turn
        while campaign.history.before(campaign.turn):
            campaign.undo()
        assert not campaign.journal.weeks()
        assert first_flaw(campaign.db) == ""
        while campaign.turn != last:
            campaign.redo()
    assert exported(path) == before
