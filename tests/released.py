"""Files that a released Offtime saved, and what they hold, read without the program's help."""

import json
import lzma
import sqlite3
import tomllib
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

FORMAT_1 = Path(__file__).parent / "campaign" / "released" / "format-1"
CAMPAIGNS = sorted(path.name.removesuffix(".offtime.xz") for path in FORMAT_1.glob("*.offtime.xz"))


def released(name, folder):
    """A copy of one, such as `staged.offtime`."""
    path = Path(folder, name)
    path.write_bytes(lzma.decompress((FORMAT_1 / f"{name}.xz").read_bytes()))
    return path


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def played(path, table, columns):
    return rows(path, f"SELECT {columns} FROM {table} WHERE turn <= (SELECT head FROM campaign) ORDER BY id")


def entities(path, kind):
    """As of the head, by id."""
    found = rows(path, f"SELECT json FROM latest JOIN versions ON id = version WHERE kind = '{kind}'")
    return {it["id"]: it for it in (json.loads(zlib.decompress(data)) for (data,) in found)}


@cache
def whole_rulebook():
    """As 0.1.0 exported it, with a tent at Cr175."""
    with TemporaryDirectory() as folder:
        ((settings,),) = rows(released("whole-rulebook.offtime", folder), "SELECT settings FROM campaign")
    return tomllib.loads(json.loads(settings)["packs"]["whole.toml"])
