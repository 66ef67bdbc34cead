"""Real processes and real files: kills, a full disk, a read-only folder, and two programs at once."""

import gc
import os
import shutil
import tempfile
import time
from pathlib import Path
from random import Random

import pytest

from offtime.campaign import file
from offtime.campaign.campaign import Campaign, Stale
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.file import transaction
from offtime.model.errors import Refused
from offtime.rulebook.book import rulebook
from offtime.web.app import create_app
from tests.campaigns import answer_sensibly, exported, files_in, offtime, played_campaign
from tests.processes import NOBODY, child, drained, forks, outcomes, room_for


@pytest.mark.thorough
@forks
def test_200_kills_lose_no_acknowledged_answer(path, tmp_path):
    def play(send):
        # A collection would copy all the memory that the fork shares.
        gc.disable()
        with Campaign.open(path) as campaign:
            while True:
                send(campaign.turn)
                answer_sensibly(campaign)

    # Or each child would read the rulebook for itself.
    rulebook().sourced()
    random, pace = Random(1), 0.02
    for _ in range(200):
        with child(play) as pipe:
            began = pipe.recv()
            time.sleep(random.uniform(0, pace))
        *_, last = began, *drained(pipe)
        # Whatever the machine's speed, about half of the kills come before the first answer is saved.
        pace *= 1.2 if last == began else 1 / 1.2
        with Campaign.open(path) as campaign:
            assert campaign.turn in (last, last + 1)
            assert campaign.question.options
    with Campaign.open(path) as killed, Campaign.open(played_campaign(tmp_path / "spared")) as spared:
        assert killed.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert killed.turn > spared.turn + 50
        with transaction(spared.db):
            while spared.turn < killed.turn:
                answer_sensibly(spared)
        assert as_json(killed) == as_json(spared)


@forks
def test_a_disk_that_takes_no_more_spoils_nothing(path):
    before, folder = files_in(path.parent), path.parent
    for code, message in outcomes(
        room_for(2000),
        ["auto", path, "--weeks", 1],
        ["note", path, "Lost?"],
        ["new", folder / "new.offtime"],
        ["export", path, "--format", "json", "-o", folder / "m.json"],
        ["backups", path, "--make"],
    ):
        assert code == 1
        assert "full" in message or "too large" in message
    assert files_in(folder) == before


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(path):
    with pytest.raises(Refused, match="The disk is full"), Campaign.open(path) as campaign:
        campaign.db.execute("PRAGMA max_page_count = 1")
        while True:
            saved = as_json(campaign)
            campaign.auto_weeks(1)
    assert exported(path) == saved
    assert offtime("auto", path, "--weeks", 1).exit_code == 0


@forks
@pytest.mark.parametrize("mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_played(path, mode):
    def limit():
        if os.geteuid() == 0:
            os.setuid(NOBODY)

    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as name:
        locked = Path(shutil.copy(path, name))
        before = locked.read_bytes()
        locked.chmod(mode)
        locked.parent.chmod(0o555)
        commands = [
            ["export", locked, "--format", "markdown"],
            ["auto", locked, "--weeks", 1],
            ["undo", locked],
            ["new", locked.with_name("new.offtime")],
        ]
        # Another user may be unable to read the program, so load all of it first.
        for words in (["export", path, "--format", "markdown"], ["auto", path, "--weeks", 1], ["undo", path]):
            offtime(*words)
        offtime("new", path.with_name("warm.offtime"), "--seed", 1)
        export, auto, undo, new = outcomes(limit, *commands[:3], [*commands[3], "--seed", 1])
        assert export == (0, "")
        assert auto == undo
        assert (auto[0], new[0]) == (1, 1)
        assert "read-only" in auto[1]
        assert "Permission denied" in new[1]
        assert files_in(locked.parent) == {locked: before}


def test_of_two_windows_on_one_question_only_the_first_is_heard(path):
    with Campaign.open(path) as one, Campaign.open(path) as other:
        seen, option = other.turn, other.question.default
        one.answer(seen, option)
        after = as_json(one)
        with pytest.raises(Stale):
            other.answer(seen, option)
        assert as_json(other) == after


def test_a_campaign_held_by_another_program_is_busy(path, campaign, monkeypatch):
    monkeypatch.setattr(file, "WAIT", 0.01)
    with transaction(campaign.db):
        assert "busy in another window" in offtime("undo", path).stderr


@forks
def test_the_app_and_the_command_line_share_a_campaign(path, tmp_path):
    browser = create_app(tmp_path).test_client()
    with Campaign.open(path) as campaign:
        form = {"turn": campaign.turn, "option": campaign.question.default}
    commands = ["auto", path, "--weeks", 1], ["note", path, "From the other window"]
    assert [code for code, _ in outcomes(lambda: None, *commands)] == [0, 0]
    after = exported(path)
    assert "moved on" in browser.post("/c/m/answer", data=form, follow_redirects=True).text
    assert exported(path) == after
    assert "From the other window" in browser.get("/c/m/").text


@forks
def test_a_reader_sees_one_turn_while_another_process_writes(path):
    with Campaign.open(path) as campaign:
        turns = {as_json(campaign)}
        campaign.undo()
        turns.add(as_json(campaign))

    def to_and_fro(send):
        with Campaign.open(path) as campaign:
            while True:
                for move in (campaign.redo, campaign.undo):
                    move()
                    time.sleep(0.01)

    seen, reads = set(), 0
    with child(to_and_fro), Campaign.open(path) as campaign:
        while reads < 25 or (len(seen) < 2 and reads < 2000):
            seen.add(as_json(campaign))
            reads += 1
    assert seen == turns
