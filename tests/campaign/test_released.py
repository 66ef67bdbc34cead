"""What a released Offtime saved must open in every later one."""

import json
import os
import re
import tempfile
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from offtime.campaign import backups, upgrading
from offtime.campaign.audit import entity_kinds, first_flaw
from offtime.campaign.campaign import Campaign
from offtime.campaign.importing import import_campaign
from offtime.campaign.packing import packed, unpacked
from offtime.campaign.upgrades.chain import FORMAT_VERSION
from offtime.engine.entities import read_entity
from offtime.engine.turn import FAULT
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.person import Person
from offtime.model.thread import Thread
from tests.campaigns import exported, files_in, offtime, tamper
from tests.processes import NOBODY, child, drained, forks, outcomes, room_for
from tests.released import CAMPAIGNS, entities, played, released, rows


@pytest.fixture(params=CAMPAIGNS)
def old(request, tmp_path):
    return released(f"{request.param}.offtime", tmp_path)


@pytest.fixture
def staged(tmp_path):
    return released("staged.offtime", tmp_path)


def format_of(path):
    return rows(path, "PRAGMA user_version")[0][0]


def has(entity, saved, *fields):
    return all(getattr(entity, field) == saved[field] for field in fields if field in saved)


def test_it_opens_whole(old):
    journal, ledger = played(old, "journal", "day, text"), played(old, "ledger", "day, account, amount, memo")
    notes = [text for (text,) in rows(old, "SELECT text FROM notes")]
    people, travellers, threads = (entities(old, kind) for kind in ("person", "character", "thread"))
    assert journal and ledger and notes and people
    with Campaign.open(old) as campaign:
        table, lines = campaign.look(), campaign.journal.lines()
        assert [(it.entry.day, it.entry.text) for it in lines if not it.note] == journal
        assert sorted(it.entry.text for it in lines if it.note) == sorted(notes)
        assert [(it.day, it.account, it.amount, it.memo) for it in campaign.journal.ledger()] == ledger
        for id, saved in people.items():
            assert has(table.get(Person, id), saved, "name", "role", "at", "alive", "attitudes", "notes")
        for id, saved in travellers.items():
            who = table.get(Character, id)
            assert has(who, saved, "name", "scores", "skills", "wounds")
            kit = [(it["name"], it.get("quantity", 1)) for it in saved.get("kit", ())]
            assert [(it.name, it.quantity) for it in who.kit] == kit
        for id, saved in threads.items():
            thread = table.get(Thread, id)
            assert has(thread, {"status": "open", **saved}, "text", "status", "hex", "due", "fee", "person")
        assert first_flaw(campaign.db) == ""
    assert format_of(old) == FORMAT_VERSION


def test_it_keeps_the_books_bottomless_markets(old):
    chosen = json.loads(rows(old, "SELECT settings FROM campaign")[0][0]).get("switches", {})
    with Campaign.open(old) as campaign:
        assert campaign.settings.switches.items() >= chosen.items()
        assert not campaign.look().switch("ship.lean_trade")


@pytest.mark.parametrize(
    "old",
    [
        pytest.param(it, marks=[pytest.mark.thorough] * (it in ("seed-9", "seed-15", "staged", "mid-step")))
        for it in CAMPAIGNS
    ],
    indirect=True,
)
def test_every_turn_of_it_can_be_answered(old):
    with Campaign.open(old) as campaign:
        kinds = entity_kinds()
        for (turn,) in campaign.db.execute("SELECT id FROM turns ORDER BY id DESC").fetchall():
            campaign.db.execute("BEGIN")
            campaign.history.move_to(turn)
            # The first answer may only bring the question back as it is now asked.
            for _ in range(2):
                asked = campaign.question
                campaign.answer(campaign.turn, asked.auto or asked.default)
                assert campaign.question.id != FAULT, (turn, asked.step, campaign.question.help)
            campaign.db.rollback()
        for key, data in campaign.db.execute("SELECT key, json FROM versions WHERE json IS NOT NULL"):
            assert read_entity(kinds[key.partition(":")[0]], unpacked(data)).key == key


def test_it_autoplays_on(old):
    with Campaign.open(old) as campaign:
        before = len(campaign.journal.weeks())
        campaign.auto_weeks(6)
        assert len(campaign.journal.weeks()) == before + 6
        assert first_flaw(campaign.db) == ""


def test_it_is_backed_up_for_good_as_it_was(staged):
    before = played(staged, "versions", "key, json")
    whole = exported(staged)
    for _ in range(backups.KEPT + 1):
        backups.back_up(staged)
    kept = backups.backups(staged)[-1]
    assert exported(kept.path) == whole
    assert (format_of(kept.path), played(kept.path, "versions", "key, json")) == (1, before)
    assert "just before an upgrade" in offtime("backups", staged).stdout
    offtime("auto", staged, "--weeks", 1)
    backups.restore(staged, kept.id)
    assert exported(staged) == whole


def test_its_export_imports_as_the_campaign_itself(staged, tmp_path):
    offtime("import", released("export.json", tmp_path), tmp_path / "new.offtime")
    for path in (staged, tmp_path / "new.offtime"):
        assert offtime("auto", path, "--weeks", 4).exit_code == 0
    imported, upgraded = (
        json.loads(exported(it)) | {"state": None} for it in (tmp_path / "new.offtime", staged)
    )
    assert imported == upgraded


def test_its_saved_character_joins(tmp_path):
    path, saved = released("mid-step.offtime", tmp_path), released("character.json", tmp_path)
    assert offtime("join", path, saved).exit_code == 0
    offtime("auto", path, "--weeks", 1)
    was, joined = json.loads(saved.read_bytes()), json.loads(exported(path))["party"][-1]
    assert [joined[key] for key in ("name", "upp")] == [was[key] for key in ("name", "upp")]
    assert all(joined["skills"][skill] >= level for skill, level in was["skills"].items())


def test_a_whole_rulebook_shrinks_to_what_the_player_changed(tmp_path):
    with Campaign.open(released("whole-rulebook.offtime", tmp_path)) as campaign:
        pack = campaign.settings.packs["whole.toml"]
        assert tomllib.loads(pack) == {"gear": {"counters": {"survival": {"wares": {"tent": {"cr": 175}}}}}}
        assert pack.startswith("# Tents are cheap out here.")
        assert campaign.look().rules.gear.wares["tent"].cr == 175


def test_a_small_pack_keeps_its_text(tmp_path):
    path = released("frontier.offtime", tmp_path)
    packs = json.loads(rows(path, "SELECT settings FROM campaign")[0][0])["packs"]
    with Campaign.open(path) as campaign:
        assert campaign.settings.packs == packs


def test_a_damaged_old_record_leaves_the_file_as_it_was(staged):
    tamper(
        staged,
        "UPDATE turns SET progress = ? WHERE id = (SELECT min(id) FROM turns)",
        packed('{"agenda": [7]}'),
    )
    before = files_in(staged.parent)
    with pytest.raises(Refused, match="damaged"), Campaign.open(staged):
        pass
    assert files_in(staged.parent) == before


def test_an_old_file_is_held_to_its_own_tables(staged):
    tamper(staged, "CREATE TRIGGER spy AFTER UPDATE ON campaign BEGIN DELETE FROM notes; END")
    assert "Offtime did not make" in offtime("undo", staged).stderr


@forks
def test_a_kill_in_mid_upgrade_leaves_the_old_file_sound(tmp_path):
    whole, random, cut_short = exported(released("seed-9.offtime", tmp_path)), Random(1), 0
    for n in range(6):
        (tmp_path / str(n)).mkdir()
        path, last = released("seed-9.offtime", tmp_path / str(n)), random.randrange(1, 300)

        def upgrade(send, path=path, last=last):
            count, pack = iter(range(10**6)), upgrading.packed

            def pack_and_stop(text):
                if next(count) == last:
                    send("under way")
                    time.sleep(60)
                return pack(text)

            upgrading.packed = pack_and_stop
            with Campaign.open(path):
                send("done")

        with child(upgrade) as pipe:
            cut_short += pipe.recv() == "under way"
        assert not [*drained(pipe)]
        assert (format_of(path), rows(path, "PRAGMA integrity_check")) == (1, [("ok",)])
    assert (cut_short, exported(path)) == (6, whole)


def test_a_disk_that_fills_in_mid_upgrade_leaves_the_old_file_sound(staged, monkeypatch):
    before, convert = files_in(staged.parent), upgrading._convert

    def convert_and_fill(db, chain):
        convert(db, chain)
        db.execute("PRAGMA max_page_count = 1")
        db.execute("UPDATE turns SET progress = randomblob(1000000)")

    monkeypatch.setattr(upgrading, "_convert", convert_and_fill)
    assert "disk is full" in offtime("undo", staged).stderr
    assert files_in(staged.parent).keys() == before.keys()
    monkeypatch.undo()
    assert (format_of(staged), offtime("undo", staged).exit_code) == (1, 0)


@forks
def test_with_no_room_for_a_backup_nothing_is_upgraded(staged):
    before = files_in(staged.parent)
    ((code, message),) = outcomes(room_for(200_000), ["undo", staged])
    assert (code, "full" in message, files_in(staged.parent)) == (1, True, before)


@forks
def test_a_read_only_one_is_upgraded_in_memory(staged):
    def limit():
        with suppress(PermissionError):
            os.setuid(NOBODY)

    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as name:
        locked = released("staged.offtime", name)
        locked.chmod(0o444)
        Path(name).chmod(0o555)
        # Another user may be unable to read the program, so load all of it first.
        for words in (["export", staged, "--format", "json"], ["undo", staged]):
            offtime(*words)
        export, undo = outcomes(limit, ["export", locked, "--format", "json"], ["undo", locked])
        assert (export, undo[0], "read-only" in undo[1]) == ((0, ""), 1, True)
        assert (format_of(locked), [*Path(name).iterdir()]) == (1, [locked])
        Path(name).chmod(0o755)


def test_its_event_labels_become_labels_whether_it_is_opened_or_imported(tmp_path):
    imported = tmp_path / "imported.offtime"
    export = released("export.json", tmp_path).read_bytes().replace(b"Something the size", b"Event 44: One")
    import_campaign(export, "export.json", imported)
    for path in (released("seed-3.offtime", tmp_path), imported):
        with Campaign.open(path) as campaign:
            lines = [it.entry for it in campaign.journal.lines()]
        assert {it.kind for it in lines if re.fullmatch(r"Event \d\d: .*", it.text)} == {"label"}
