"""A connection that is kept, and what it has worked out, must never show the file as it used to be."""

import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from offtime.campaign.file import Damaged, Spare, new_file, open_file, snapshot, transaction, until_changed
from offtime.model.errors import Refused

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="nothing is kept open on Windows")


def file_named(path, name):
    with new_file(path) as db:
        db.execute("INSERT INTO campaign VALUES (?, '1', '{}', 0, '')", (name,))
    return path


@until_changed
def names(db):
    return db.execute("SELECT name FROM campaign").fetchall()


def rename(db, name):
    db.execute("UPDATE campaign SET name = ?", (name,))


@pytest.fixture
def path(tmp_path):
    return file_named(tmp_path / "one.offtime", "One")


@pytest.fixture
def spare():
    with closing(Spare()) as it:
        yield it


@pytest.fixture
def read(path, spare):
    def read(path=path):
        with open_file(path, spare) as db:
            return names(db)

    assert read() == [("One",)]
    return read


def test_a_file_that_is_left_alone_is_not_read_again_even_by_another_thread(read):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(read).result() is read()


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_another_file_in_its_place_is_seen(path, read, put):
    put(file_named(path.with_stem("two"), "Two"), path)
    assert read() == [("Two",)]


def test_so_is_one_that_came_while_it_was_in_use(path, spare, read):
    with open_file(path, spare):
        file_named(path.with_stem("two"), "Two").replace(path)
    assert read() == [("Two",)]


def test_each_file_has_its_own(path, read):
    assert read(file_named(path.with_stem("two"), "Two")) == [("Two",)]
    assert read() == [("One",)]


def test_it_is_still_refused_once_it_is_damaged_or_gone(path, read):
    with open_file(path) as db:
        db.execute("DROP TABLE drafts")
    with pytest.raises(Damaged):
        read()
    path.unlink()
    with pytest.raises(Refused, match="no campaign file"):
        read()


def test_it_keeps_no_other_program_waiting(path, read):
    with closing(sqlite3.connect(path, timeout=0)) as other, other:
        rename(other, "Two")
    assert read() == [("Two",)]


def test_two_callers_at_once_have_a_connection_each_and_see_each_others_changes(path, spare, read):
    with open_file(path, spare) as first, open_file(path, spare) as second:
        assert first is not second
        rename(second, "Two")
        with snapshot(first):
            assert names(first) == [("Two",)]
        rename(first, "Three")
        assert names(first) == names(second) == [("Three",)]


def test_a_change_that_is_taken_back_is_forgotten(path):
    with open_file(path) as db:
        with suppress(Refused), transaction(db):
            rename(db, "Two")
            assert names(db) == [("Two",)]
            raise Refused("No.")
        assert names(db) == [("One",)]
