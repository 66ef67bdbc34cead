"""Files that are broken, foreign or forged."""

import os
import sqlite3
import zlib
from contextlib import closing
from copy import deepcopy
from pathlib import PureWindowsPath

import pytest

from offtime.campaign import file
from offtime.campaign.backups import back_up
from offtime.campaign.campaign import Campaign
from offtime.campaign.packing import LARGEST_UNPACKED
from offtime.engine.steps import Call
from offtime.engine.turn import FAULT
from offtime.model.errors import Refused
from tests.campaigns import arrange, files_in, offtime, tamper

MISSHAPEN = zlib.compress(b'{"id": 5}').hex()
PLAY = ("auto", "--weeks", 1)
READ = ("export", "--format", "json")


def refusal(path, command):
    before = files_in(path.parent)
    result = offtime(command[0], path, *command[1:])
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.count("\n") == 1
    assert files_in(path.parent) == before
    return result.stderr


@pytest.mark.parametrize("kept", [100, 5000, -4096, -1])
def test_a_truncated_file(path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    assert "m.offtime is damaged" in refusal(path, PLAY)


@pytest.mark.parametrize("data", [b"", b"Dear diary," * 100])
def test_a_foreign_file(path, data):
    path.write_bytes(data)
    assert "not an Offtime campaign" in refusal(path, PLAY)


def test_another_programs_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE campaign (name)")
    assert "not an Offtime campaign" in refusal(tmp_path / "other", PLAY)


def test_no_file(tmp_path):
    assert "no campaign file" in refusal(tmp_path / "missing", PLAY)
    (tmp_path / "folder").mkdir()
    assert "no campaign file" in refusal(tmp_path / "folder", PLAY)
    assert "cannot be read" in refusal(tmp_path / ("x" * 300), PLAY)


def test_a_newer_releases_file(path):
    tamper(path, "CREATE TABLE novelties (it)")
    tamper(path, "PRAGMA user_version = 99")
    assert "newer Offtime" in refusal(path, PLAY)


@pytest.mark.parametrize(
    "sql",
    [
        "CREATE TRIGGER trap AFTER INSERT ON turns BEGIN DELETE FROM journal; END",
        "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n",
        "ALTER TABLE campaign ADD COLUMN swollen AS (zeroblob(1000))",
        "CREATE INDEX costly ON ledger (hex(zeroblob(amount % 2)))",
    ],
)
def test_a_strangers_sql_is_never_run(path, sql):
    tamper(path, sql)
    assert "that Offtime did not make" in refusal(path, PLAY)


def test_a_database_browsers_tidying_is_harmless(path):
    tamper(path, "ANALYZE")
    tamper(path, "VACUUM")
    assert offtime("auto", path, "--weeks", 1).exit_code == 0


@pytest.mark.parametrize(
    ("sql", "command"),
    [
        ("UPDATE versions SET json = '{' WHERE key = 'week:week'", PLAY),
        (f"UPDATE versions SET json = x'{MISSHAPEN}' WHERE key LIKE 'character:%'", PLAY),
        ("UPDATE versions SET json = NULL WHERE key = 'now:now'", READ),
        ("DELETE FROM latest WHERE kind = 'now'", READ),
        ("DELETE FROM latest WHERE kind = 'world'", PLAY),
        ("DELETE FROM campaign", PLAY),
        ("UPDATE campaign SET head = 9999", PLAY),
        ("UPDATE campaign SET seed = 'x'", PLAY),
        ("UPDATE campaign SET settings = '[]'", PLAY),
        ("UPDATE turns SET progress = x'00ff'", PLAY),
        ("UPDATE turns SET progress = 'text'", PLAY),
        ("UPDATE journal SET details = 'null'", READ),
        ("UPDATE journal SET details = CAST(x'ff' AS TEXT)", READ),
        ("UPDATE ledger SET day = 'soon'", READ),
        ("UPDATE ledger SET memo = x'00'", READ),
        ("DROP TABLE notes", READ),
    ],
)
def test_a_tampered_row(path, sql, command):
    tamper(path, sql)
    assert "m.offtime is damaged" in refusal(path, command)


@pytest.mark.parametrize("swollen", [b" " * (LARGEST_UNPACKED + 1), b"[" * 100_000], ids=len)
def test_a_turn_that_swells_or_nests_without_end(path, swollen):
    tamper(path, "UPDATE turns SET progress = ?", zlib.compress(swollen, 1))
    assert "m.offtime is damaged" in refusal(path, PLAY)


def test_an_unknown_step_is_not_run_and_can_be_skipped(path, tmp_path):
    with Campaign.open(path) as campaign:
        progress = deepcopy(campaign.progress)
        progress.agenda.insert(1, Call("os.mkdir", {"path": str(tmp_path / "proof")}))
        arrange(campaign, progress=progress)
    assert "has no rule called os.mkdir" in refusal(path, PLAY)
    with Campaign.open(path) as campaign:
        campaign.answer(None, campaign.question.default)
        assert campaign.question.id == FAULT
        campaign.answer(None, "skip")
        campaign.auto_weeks(1)
    assert not (tmp_path / "proof").exists()


def test_a_fault_of_the_programs_own_is_not_blamed_on_the_file(path):
    with pytest.raises(KeyError), Campaign.open(path):
        raise KeyError("ours")


@pytest.mark.parametrize("name", ["m&mode=ro#1 100%41.offtime", "Žofie 星.offtime"])
def test_any_name_will_do(path, name):
    assert offtime("note", path.rename(path.with_name(name)), "x").exit_code == 0


@pytest.mark.skipif(os.name == "nt", reason="only here can a share's path be the name of a local file")
def test_a_path_on_a_windows_share_reaches_sqlite_as_it_is(path, monkeypatch):
    class OnShare(PureWindowsPath):
        def resolve(self):
            return self

    share = OnShare(r"\\server\games\m.offtime")
    monkeypatch.chdir(path.parent)
    path.rename(str(share))
    with closing(file._connect(share)) as db:
        assert file.format_of(db)


def test_only_corruption_is_called_damage(path):
    for sql in ("SELECT nonsense", "INSERT INTO turns SELECT * FROM turns"):
        with pytest.raises(Refused, match="could not be used") as raised, Campaign.open(path) as campaign:
            campaign.db.execute(sql)
        assert not isinstance(raised.value, file.Damaged)
    tamper(back_up(path), "PRAGMA user_version = 99")
    assert "newer Offtime" in offtime("backups", path).stdout
