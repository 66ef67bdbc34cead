"""Reading a character's sheet from a file, for `character --read` and `join`."""

import sys
from pathlib import Path

import click
from pydantic_core import to_json

from offtime.cli.files import read_bytes
from offtime.engine.bulk import BulkTable
from offtime.engine.table import Table
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.model.text import printable
from offtime.rules.careers.character_json import LARGEST_FILE
from offtime.rules.careers.json_shape import character_json
from offtime.rules.careers.sheet import sheet_text
from offtime.rules.sheets.read import read_sheet, text_of
from offtime.rules.sheets.reading import Reading


def read_file(table: Table, path: Path) -> Reading:
    """`-` is standard input. A UPP that is there, but wrong, is refused."""
    data = sys.stdin.buffer.read(LARGEST_FILE + 1) if str(path) == "-" else read_bytes(path, LARGEST_FILE)
    reading = read_sheet(table, text_of(data, path.name))
    if fault := reading.lacks.get("upp"):
        raise Refused(fault)
    return reading


def show_reading(path: Path, *, as_json: bool) -> None:
    table = BulkTable(0, Settings())
    reading = read_file(table, path)
    who = reading.character()
    who.id = "c1"
    for nth, item in enumerate(who.kit, 1):
        item.id = f"i{nth}"
    if as_json:
        click.echo(to_json({**character_json(who, serious=reading.is_serious), "remarks": reading.remarks}))
    else:
        click.echo(
            printable(
                "\n\n".join(filter(None, [sheet_text(table, who).rstrip(), remarks_of(reading)]))
            ).encode()
        )


def remarks_of(reading: Reading) -> str:
    return "\n".join(["Remarks", *(f"- {it}" for it in reading.remarks)]) if reading.remarks else ""
