"""Small files that ask for gigabytes. Each is read by a process that may not have them."""

import json
import sqlite3
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.packing import LARGEST_UNPACKED
from offtime.model.errors import Refused
from offtime.model.records import Entry, Mention, Roll
from offtime.model.world import Sector
from offtime.web.app import create_app
from tests.campaigns import arrange, exported, files_in, offtime, tamper
from tests.processes import child, outcomes
from tests.released import released

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits memory as Linux does")
EMPTIES = "[" + "{}," * 999_999 + "{}]"
LONG_KEY = json.dumps({"said": {"k" * 200_000: ["x"] * 10_000}})


def little_memory():
    """200 MB more than the test's own process has."""
    import resource

    most = int(Path("/proc/self/statm").read_text("ascii").split()[0]) * resource.getpagesize() + 200 * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (most, most))


def refusal(*words):
    before = files_in(words[1].parent)
    ((code, message),) = outcomes(little_memory, words)
    assert (code, files_in(words[1].parent) == before) == (1, True)
    return message


@pytest.mark.parametrize(
    ("where", "swollen", "cause"),
    [
        (["journal"], EMPTIES, "journal.0.date"),
        (["journal", 0, "rolls"], EMPTIES, "far larger"),
        (["journal", 0, "rolls"], "[" + "{}," * 20_000 + "{}]", "journal.0"),
        (["name"], EMPTIES, "far larger"),
        (["state", "entities"], EMPTIES, "state.entities.0.key"),
        (["state", "progress"], json.dumps(f'{{"agenda": {EMPTIES}}}'), "state.progress"),
        (["state", "entities", 0], json.dumps({"key": "week:week", "fields": LONG_KEY}), "week:week"),
    ],
    ids=lambda it: str(it)[:25],
)
def test_an_export_of_countless_faults(path, tmp_path, where, swollen, cause):
    holder = whole = json.loads(exported(path))
    for key in where[:-1]:
        holder = holder[key]
    holder[where[-1]] = "HERE"
    (tmp_path / "m.json").write_text(json.dumps(whole).replace('"HERE"', swollen), "ascii")
    assert cause in refusal("import", tmp_path / "m.json", tmp_path / "copy")


def with_people(path, size):
    """150 more, each a sound record with a name of this size."""
    record = json.dumps({"id": "p0", "name": "a" * size, "pronoun": "she", "role": "clerk", "home": "1910"})
    data = zlib.compress(record.encode())
    with closing(sqlite3.connect(path)) as db, db:
        for key in (f"person:x{number}" for number in range(150)):
            version = db.execute("INSERT INTO versions VALUES (NULL, 1, ?, '', ?)", (key, data)).lastrowid
            db.execute("INSERT INTO latest VALUES (?, 'person', '', ?)", (key, version))
    return path


@pytest.mark.parametrize(("size", "cause"), [(15_000_000, "far larger"), (3_000_000, "of its size")])
def test_a_campaign_of_rows_that_swell(path, size, cause):
    assert cause in refusal("export", with_people(path, size), "--format", "json")


def test_an_old_campaign_of_turns_that_swell(tmp_path):
    path = released("frontier.offtime", tmp_path)
    data = zlib.compress(json.dumps({"agenda": [], "padding": "a" * 3_000_000}).encode())
    tamper(path, "INSERT INTO turns SELECT NULL, ?, '{}' FROM versions LIMIT 150", data)
    assert "of its size" in refusal("undo", path)


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("UPDATE journal SET details = ? WHERE id = (SELECT max(id) FROM journal)", f'{{"rolls":{EMPTIES}}}'),
        ("UPDATE versions SET json = ? WHERE key = 'week:week'", zlib.compress(LONG_KEY.encode())),
    ],
    ids=["countless faults", "a long key"],
)
def test_a_row_whose_faults_would_fill_the_memory(path, sql, value):
    tamper(path, sql, value)
    reading = ["auto", "--weeks", 1] if "week" in sql else ["export", "--format", "html"]
    assert "far larger" in refusal(reading[0], path, *reading[1:])


def test_nothing_is_saved_that_could_not_be_read_again(campaign):
    for sector in (Sector(name="a" * LARGEST_UNPACKED), Sector(name="a", borders=[[(1, 1)] * 100_000])):
        with pytest.raises(Refused, match="too big to save"):
            arrange(campaign, sector)


def test_a_record_that_is_read_again_and_again_counts_once(path):
    with Campaign.open(path) as campaign:
        arrange(campaign, Sector(name="a" * 3_000_000))
        assert {len(campaign.look().get(Sector).name) for _ in range(10)} == {3_000_000}


def test_a_note_that_swells_is_shown_on_the_play_screen_and_in_the_book(path, tmp_path):
    def show(send):
        little_memory()
        for url in ("/c/m/", "/c/m/download?format=html"):
            page = client.get(url)
            send((page.status_code, "[a] " * 12_000 in page.text, len(page.data) < 10**6))

    client = create_app(tmp_path).test_client()
    offtime("note", path, f"[a]: https://a.test/{'a' * 50_000}\n\n" + "[a] " * 12_000 + "end")
    with child(show) as pipe:
        assert [pipe.recv(), pipe.recv()] == [(200, True, True)] * 2


def test_a_line_of_countless_dice_and_names_makes_a_page_of_about_its_own_size(path, tmp_path):
    roll = Roll("Heap", "2D", [1] * 50_000, 1, 1)
    names = tuple(Mention("person:p1", f"n{number}") for number in range(2000))
    with Campaign.open(path) as campaign:
        now = campaign.look().now
        text = " ".join(name for _, name in names)
        arrange(campaign, records=[Entry(now.day, now.hex, "event", text, (roll,), names)])
    page = create_app(tmp_path).test_client().get("/c/m/").text
    assert (text[-100:] in page, "1 " * 49_000 in page, len(page) < 300_000) == (True, True, True)
