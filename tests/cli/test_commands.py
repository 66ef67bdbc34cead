import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import offtime as package
from offtime.campaign.campaign import Campaign
from tests.campaigns import exported, files_in, offtime

SECTOR = "Hex\tName\tUWP\n1910\tHome\tA788855-C\n1911\tAway\tB566643-8\n1912\tSmudge\tB56\n"


def process(*words, python=(), environment=None, **options):
    """The real program, for what a call in this process cannot show."""
    source = str(Path(package.__file__).parents[1])
    return subprocess.Popen(
        [sys.executable, *python, "-m", "offtime", *map(str, words)],
        env={**os.environ, "PYTHONPATH": source, **(environment or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )


def test_a_campaign_from_new_to_import(tmp_path):
    path, sector, pack = tmp_path / "m.offtime", tmp_path / "Reach.tab", tmp_path / "house.toml"
    sector.write_text(SECTOR, encoding="utf-8")
    pack.write_text('[week]\nfirst_date = "100-1110"\n', encoding="utf-8")
    made = offtime(
        "new", path, "--sector", sector, "--start", 1911, "--party", 2, "--rules", pack, "--seed", 1
    )
    assert "Away (1911)" in made.stdout
    assert "line 4" in made.stderr.lower()
    first = json.loads(exported(path))
    assert (first["date"], first["hex"], len(first["party"]), first["weeks"]) == ("100-1110", "1911", 2, [])

    played = offtime("auto", path, "--weeks", 3)
    assert ("3 weeks" in played.stdout, "Week 3 of 3" in played.stderr) == (True, True)
    offtime("note", path, "- a list,", "--weeks")
    for command, weeks in (("undo", 2), ("undo", 1), ("redo", 2)):
        offtime(command, path)
        whole = json.loads(offtime("export", path, "--format", "json").stdout)
        assert len(whole["weeks"]) == weeks
        assert whole["journal"][-1]["text"] == "- a list, --weeks"

    offtime("export", path, "--format", "json", "-o", tmp_path / "m.json")
    offtime("import", tmp_path / "m.json", tmp_path / "copy.offtime")
    assert exported(tmp_path / "copy.offtime") == exported(path)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new m.offtime", "already exists"),
        ("new no/such/folder.offtime", "cannot be written"),
        ("new n --sector missing.tab", "cannot be read"),
        ("new n --start 9999", "not a hex"),
        ("new n --party 13", "1<=x<=12"),
        ("new n --rules m.offtime", "m.offtime"),
        ("new n --ship zeppelin", "zeppelin"),
        ("auto m.offtime --weeks -1", "range"),
        ("redo m.offtime", "nothing to redo"),
        ("export m.offtime --format json -o m.offtime", "already exists"),
        ("export m.offtime --format vault", "--output"),
        ("export m.offtime --format vault -o m.offtime", "already exists"),
        ("import m.offtime n", "campaign file already"),
        ("backups m.offtime --restore 1", "no backup 1"),
        ("terminal missing", "no campaign file"),
        ("roll 999999D", "too many dice"),
        ("roll 2D --dice 3,7", "cannot show 7"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(path, monkeypatch, words, cause):
    monkeypatch.chdir(path.parent)
    before = files_in(path.parent)
    result = offtime(*words.split())
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert cause in result.stderr
    assert files_in(path.parent) == before


def test_roll():
    assert json.loads(offtime("roll", "2d6+1", "--dice", "3,4", "--json").stdout) == {
        "dice": [3, 4],
        "result": 8,
    }
    assert offtime("roll", "1D", "x", "50", "--dice", 2).stdout == "1D x 50: [2] = 100\n"
    # Python's first two random numbers from seed 1 are 0.134 and 0.847.
    assert offtime("roll", "2D", "--seed", 1).stdout == "2D: [1] [6] = 7\n"


def test_roll_loads_nothing_heavy():
    _, imports = process("roll", "2D", python=["-X", "importtime"]).communicate()
    assert b"offtime.model.dice" in imports
    assert not [name for name in (b"pydantic", b"rich", b"flask", b"sqlite3") if name in imports]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_piped_note_is_read_however_it_was_saved(path, encoding):
    offtime("note", path, "-", typed="Zoë’s café.\r\nShut.".encode(encoding))
    assert json.loads(exported(path))["journal"][-1]["text"] == "Zoë’s café.\nShut."


def test_a_note_can_be_piped_in_and_the_ledger_has_a_mark_only_in_a_file(path):
    offtime("note", path, "-", typed="One\n\nTwo\n")
    assert json.loads(exported(path))["journal"][-1]["text"] == "One\n\nTwo"
    offtime("export", path, "--format", "csv", "-o", path.with_suffix(".csv"))
    piped = offtime("export", path, "--format", "csv").stdout_bytes
    assert piped.startswith(b"date,account,amount,kind,memo")
    assert path.with_suffix(".csv").read_bytes() == b"\xef\xbb\xbf" + piped


def test_output_is_utf_8_whatever_the_locale(path):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert process("note", path, "Žofie 星", environment=locale).wait() == 0
    out, _ = process("terminal", path, environment=locale, stdin=subprocess.DEVNULL).communicate()
    assert "Žofie 星" in out.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_goes_nowhere_is_not_a_traceback(path):
    closed = process("terminal", path, stdin=subprocess.DEVNULL)
    closed.stdout.close()
    with Path("/dev/full").open("wb") as full:
        _, message = process("roll", "2D", stdout=full).communicate()
    assert message == b"Error: No space left on device.\n"
    assert (closed.stderr.read(), closed.wait()) == (b"", 1)


def test_ctrl_c_keeps_the_weeks_that_were_saved(path, monkeypatch):
    save, first = Campaign._save, len(json.loads(exported(path))["weeks"])

    def interrupted(campaign, *turn):
        save(campaign, *turn)
        if len(campaign.journal.weeks()) == first + 3:
            signal.default_int_handler(signal.SIGINT, None)

    monkeypatch.setattr(Campaign, "_save", interrupted)
    monkeypatch.setattr("offtime.cli.commands.auto.WEEKS_A_SAVE", 2)
    result = offtime("auto", path, "--weeks", 10)
    assert (result.exit_code, "saved 2 weeks" in result.stderr) == (130, True)
    assert len(json.loads(exported(path))["weeks"]) == first + 2
