"""What a kill or a full disk leaves behind, and that it never gets in the way."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from offtime.campaign import backups as rolling
from offtime.campaign import file
from offtime.campaign.backups import back_up, backups, folder_of, restore
from offtime.campaign.campaign import Campaign
from offtime.campaign.writing import staged, write_new
from offtime.cli.commands import auto
from offtime.model.errors import Refused
from offtime.web.library import Library
from tests.campaigns import exported, files_in, offtime, tamper
from tests.processes import child, drained, forks, outcomes, room_for

pytestmark = forks


def killed_in_mid_change(path):
    """Leaves the file half changed, and the journal that would put it right."""

    def work(send):
        db = sqlite3.connect(path)
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM journal; DELETE FROM versions;")
        send("begun")
        os.read(os.pipe()[0], 1)

    before = path.read_bytes()
    with child(work) as pipe:
        pipe.recv()
    assert path.read_bytes() != before
    assert Path(f"{path}-journal").stat().st_size


def killed_in_mid_write(*words):
    def work(send):
        room_for(3000, fatal=True)()
        send(offtime(*words).exit_code)

    with child(work) as pipe:
        assert not [*drained(pipe)]


def is_sound(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("maker", ["restore", "import", "new"])
def test_a_deleted_campaigns_journal_is_not_applied_to_the_next(path, tmp_path, maker):
    back_up(path)
    (tmp_path / "m.json").write_text(earlier := exported(path), "ascii")
    offtime("auto", path, "--weeks", 2)
    killed_in_mid_change(path)
    path.unlink()
    words = {"restore": ["backups", path, "--restore", 1], "import": ["import", tmp_path / "m.json", path]}
    assert offtime(*words.get(maker, ["new", path, "--seed", 5])).exit_code == 0
    assert is_sound(path)
    assert (exported(path) == earlier) == (maker != "new")


def test_a_campaign_is_deleted_and_brought_back_whole_after_a_kill(path, tmp_path):
    before, library = exported(path), Library(tmp_path)
    killed_in_mid_change(path)
    library.deleted.take(path)
    assert exported(library.deleted.path("m")) == before
    assert [it.name for it in files_in(tmp_path)] == ["m.offtime"]


@pytest.mark.parametrize("state", ["smaller", "damaged", "deleted"])
def test_a_restore_on_a_full_disk_changes_nothing(path, tmp_path, state):
    small = path.read_bytes()
    tamper(path, "UPDATE campaign SET name = ?", "x" * 100_000)
    backup = back_up(path)
    path.write_bytes(small if state == "smaller" else small[:9000])
    if state == "deleted":
        path.unlink()
    before = files_in(tmp_path)
    ((code, message),) = outcomes(room_for(len(small) + 50_000), ["backups", path, "--restore", 1])
    assert (code, "full" in message) == (1, True)
    if state == "smaller":
        # SQLite may leave its own tidying to the next opening.
        exported(path)
    assert files_in(tmp_path) == before
    assert offtime("backups", path, "--restore", 1).exit_code == 0
    assert exported(path) == exported(backup)


@pytest.mark.parametrize("command", ["import", "new", "export", "backups", "vault"])
def test_a_killed_command_can_be_tried_again_and_leaves_nothing_over(path, tmp_path, command):
    (tmp_path / "m.json").write_text(exported(path), "ascii")
    offtime("note", path, "Long. " * 1000)
    made = tmp_path / "made"
    words = {
        "import": ["import", tmp_path / "m.json", made],
        "new": ["new", made, "--seed", 1],
        "export": ["export", path, "--format", "markdown", "-o", made],
        "backups": ["backups", path, "--make"],
        "vault": ["export", path, "--format", "vault", "-o", made],
    }[command]
    killed_in_mid_write(*words)
    assert [*tmp_path.rglob("*part*")]
    again = offtime(*words)
    assert (again.exit_code, again.stderr) == (0, "")
    assert not [*tmp_path.rglob("*-part")]


def test_a_backup_clears_unfinished_ones_and_nothing_else(path):
    folder_of(path).mkdir()
    for name in ("20260101-120000-000001.part", "20260101-120000-000001.part-journal", "mine.part"):
        (folder_of(path) / name).touch()
    made = back_up(path)
    assert {it.name for it in folder_of(path).iterdir()} == {made.name, "mine.part"}


@pytest.mark.parametrize("has_links", [True, False])
def test_of_two_writers_neither_spoils_the_others_file(tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise OSError(errno.EPERM, "No links here")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with staged(tmp_path / "slow") as part:
        part.write_bytes(b"slow")
        write_new(tmp_path / "quick", b"quick")
    with pytest.raises(Refused, match="already exists"), staged(tmp_path / "same"):
        write_new(tmp_path / "same", b"same")
    assert files_in(tmp_path) == {tmp_path / name: name.encode() for name in ("slow", "quick", "same")}


def test_a_backup_is_as_private_as_its_campaign(path):
    path.chmod(0o600)
    backup = back_up(path)
    path.unlink()
    restore(path, backup.stem)
    assert {it.stat().st_mode & 0o777 for it in (backup, path)} == {0o600}


def test_no_answer_slips_in_while_a_restore_keeps_its_copy(path, monkeypatch):
    def copy_and_try_a_note(*details):
        kept = copy(*details)
        assert "busy" in offtime("note", path, "Lost?").stderr
        return kept

    backup, copy = back_up(path), rolling._copy
    monkeypatch.setattr(file, "WAIT", 0.01)
    monkeypatch.setattr(rolling, "_copy", copy_and_try_a_note)
    assert restore(path, backup.stem) == backups(path)[0].path


def test_a_long_run_of_autoplay_lets_other_writers_in(path, monkeypatch):
    def play(send):
        save = Campaign.auto_weeks
        monkeypatch.setattr(Campaign, "auto_weeks", lambda *details: [save(*details), send("saved")])
        offtime("auto", path, "--weeks", 100_000)

    monkeypatch.setattr(auto, "WEEKS_A_SAVE", 4)
    waits = []
    with child(play) as pipe, Campaign.open(path) as campaign:
        for _ in range(5):
            while pipe.poll():
                pipe.recv()
            pipe.recv()
            # Long enough for the next weeks to be under way.
            pipe.poll(0.02)
            asked = campaign.turn
            with file.transaction(campaign.db):
                waits.append((campaign.turn - asked) // 4)
                campaign.note("Meanwhile")
    # In saves, not seconds, which a busy machine would stretch.
    assert sorted(waits)[2] <= 2
