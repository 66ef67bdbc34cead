"""The parsed copy of a rulebook file is never anything but its TOML."""

import os
import sys
import tomllib

import pytest

from offtime.rulebook.files import parsed


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    file = tmp_path / "gear.toml"
    file.write_text("price = 10", "utf-8")
    return file


def test_a_second_reading_does_not_parse(file, tmp_path, monkeypatch):
    parsed(file, tmp_path / "cache" / "copy")
    monkeypatch.delattr(tomllib, "loads")
    assert parsed(file, tmp_path / "cache" / "copy") == {"price": 10}


def test_an_edit_counts_even_with_the_same_size_and_time(file, tmp_path):
    parsed(file, tmp_path / "copy")
    was = file.stat()
    file.write_text("price = 20", "utf-8")
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert parsed(file, tmp_path / "copy") == {"price": 20}


def test_a_copy_cut_short_is_made_again(file, tmp_path):
    copy = tmp_path / "copy"
    parsed(file, copy)
    whole = copy.read_bytes()
    for length in range(len(whole)):
        copy.write_bytes(whole[:length])
        assert parsed(file, copy) == {"price": 10}
        assert len(copy.read_bytes()) == len(whole)


def test_it_is_read_where_no_copy_can_be_kept(file):
    assert parsed(file, file / "not a folder" / "copy") == {"price": 10}
