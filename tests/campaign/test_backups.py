from datetime import timedelta

import pytest

from offtime.campaign import backups as rolling
from offtime.campaign.backups import KEPT, back_up, back_up_if_due, backups, folder_of, restore
from offtime.campaign.campaign import Campaign, Stale
from offtime.model.errors import Refused
from tests.campaigns import answer_sensibly, exported, files_in, offtime, tamper


def test_play_makes_a_backup_and_then_waits(path):
    offtime("auto", path, "--weeks", 1)
    first = exported(path)
    offtime("auto", path, "--weeks", 1)
    assert [exported(backup.path) for backup in backups(path)] == [first]


def test_only_the_oldest_of_our_own_backups_are_let_go(path, monkeypatch):
    monkeypatch.setattr(rolling, "INTERVAL", timedelta(0))
    first = back_up(path)
    replaced = restore(path, first.stem)
    own = folder_of(path) / "before the war.offtime"
    own.write_bytes(b"mine")
    for _ in range(KEPT):
        back_up_if_due(path)
    assert len(backups(path)) == KEPT + 1
    assert (first.exists(), replaced.exists(), own.exists()) == (False, True, True)


def test_a_restore_can_itself_be_taken_back(path):
    offtime("backups", path, "--make")
    earlier = exported(path)
    offtime("note", path, "Later")
    later = exported(path)
    assert "Restored" in offtime("backups", path, "--restore", 1).stdout
    assert exported(path) == earlier
    assert "just before a restore" in offtime("backups", path).stdout.splitlines()[0]
    offtime("backups", path, "--restore", 1)
    assert exported(path) == later


def test_a_window_left_open_sees_the_restore_and_cannot_answer_an_old_question(path, campaign):
    backup, turn = back_up(path), campaign.turn
    answer_sensibly(campaign)
    seen = campaign.turn
    restore(path, backup.stem)
    assert campaign.turn == turn
    answer_sensibly(campaign)
    with pytest.raises(Stale):
        campaign.answer(seen, campaign.question.default)


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_note_written_after_a_restore_never_takes_an_earlier_ones_id(path, is_lost):
    def id_of_a_new_note():
        with Campaign.open(path) as campaign:
            campaign.note("Words")
            return campaign.journal.search(kind="note")[-1].note

    backup, earlier = back_up(path), id_of_a_new_note()
    if is_lost:
        path.unlink()
    restore(path, backup.stem)
    assert id_of_a_new_note() > earlier


def scribbled(data):
    return data[:8192] + b"\xff" * (len(data) - 8192)


@pytest.mark.parametrize("spoil", [lambda data: data[:9000], lambda data: b"", scribbled])
def test_damage_is_never_backed_up_and_is_kept_when_it_is_replaced(path, spoil):
    backup, sound = back_up(path), exported(path)
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    with pytest.raises(Refused, match="from a backup"):
        back_up(path)
    assert [*folder_of(path).iterdir()] == [backup]
    assert restore(path, backup.stem).read_bytes() == spoiled
    assert exported(path) == sound


def test_a_deleted_campaign_can_be_restored(path):
    backup, sound = back_up(path), exported(path)
    path.unlink()
    assert restore(path, backup.stem) is None
    assert exported(path) == sound


def test_a_restore_that_cannot_be_done_changes_nothing(path):
    backup, spoiled = back_up(path), back_up(path)
    spoiled.write_bytes(scribbled(spoiled.read_bytes()))
    tamper(path, "PRAGMA user_version = 99")
    before = files_in(path.parent)
    for id, cause in [("../m", "no backup called"), (spoiled.stem, "damaged"), (backup.stem, "newer")]:
        with pytest.raises(Refused, match=cause):
            restore(path, id)
    assert files_in(path.parent) == before


def test_a_backup_that_fails_does_not_fail_the_answer(path, caplog):
    folder_of(path).write_text("In the way", encoding="utf-8")
    assert offtime("note", path, "Kept").exit_code == 0
    assert "Kept" in exported(path)
    assert "No backup was made" in caplog.text
