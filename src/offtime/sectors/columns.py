"""Settling what each column holds: by the player's word, by its heading, or else by what is in it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from offtime.model.errors import Refused, quoted
from offtime.sectors.bases import marks_in
from offtime.sectors.codes import hex_in, uwp_in, word_in, zone_in
from offtime.sectors.fields import FIELDS, Column, Row, headed, spelling
from offtime.sectors.rows import UWP_PARTS

SAMPLES = 3
_MANY = ("bases", "zone", "giants", "unused")
"""Fields that several columns may add to."""
_PLAYERS_OWN = ("comments", "notes", "note")


def settle_columns(rows: Sequence[Row], said: Mapping[str, str]) -> list[Column]:
    """From left to right and numbered from 1, without those that are empty and have no heading."""
    values: dict[Column, list[str]] = defaultdict(list)
    for row in rows:
        for column, text in row.cells.items():
            values[column] += [text] if text else []
    columns = sorted((it for it in values if values[it] or it.heading), key=lambda column: column.number)
    for number, column in enumerate(columns, start=1):
        column.number, column.samples = number, tuple(dict.fromkeys(values[column]))[:SAMPLES]
    told = {_named(name, columns): _known(field) for name, field in said.items()}
    for column, field in told.items():
        column.field, column.guessed = field, False
    untold = [column for column in columns if column not in told]
    # The usual heading wins, so that a player's own Comments can stand beside Remarks.
    together, settled = {frozenset(row.cells) for row in rows}, [it for it in told if it.field != "remarks"]
    for column in sorted(untold, key=lambda it: (not it.samples, headed(it.heading)[1])):
        rivals = [it for it in settled if it.field == column.field and it.field not in _MANY]
        adds = column.field == "remarks" and spelling(column.heading) not in _PLAYERS_OWN
        if not adds and any({it, column} <= row for it in rivals for row in together):
            column.field, column.guessed = "", False
        settled.append(column)
    for column in untold:
        _check(column, values[column], {it.field for it in columns if it.samples})
    return columns


def label_of(column: Column) -> str:
    shown = ", ".join(map(quoted, column.samples))
    return f"Column {column.number}{f', {quoted(column.heading)}' if column.heading else ''} ({shown})"


def _named(name: str, columns: list[Column]) -> Column:
    for column in columns:
        if name.strip().casefold() in (str(column.number), column.heading.casefold() or None):
            return column
    raise Refused(f"It has no column {quoted(name)}. Give a heading, or a number from 1 to {len(columns)}.")


def _known(field: str) -> str:
    known = field if field in FIELDS else headed(field)[0]
    if not known:
        raise Refused(f"No column can hold {quoted(field)}. The choices are {', '.join(FIELDS)}.")
    return known


def _check(column: Column, values: list[str], fields: set[str]) -> None:
    """What a column holds overrules a heading that cannot be right, and stands in for one that is strange."""
    texts = set(values)
    shares = {"hex": hex_in, "uwp": uwp_in}
    if column.field in shares and column.heading and not any(map(shares[column.field], texts)):
        may_be_part = column.heading.lower() in shares or fields & {"starport", "tech"}
        column.field = column.field if may_be_part else ""
    if (column.field in UWP_PARTS[1:-1] and "uwp" in fields) or (
        column.field in ("column", "row") and "hex" in fields
    ):
        column.field = "unused"
    if column.field or not texts:
        return
    marks = {mark for text in texts for mark in marks_in(text)}
    zones = set(map(zone_in, texts))
    likely = {
        "hex": "row" not in fields and all(map(hex_in, texts)),
        "uwp": "starport" not in fields and 2 * sum(map(bool, map(uwp_in, texts))) > len(texts),
        "zone": zones <= set("GAR")
        and ("R" in zones or any(word_in(it) for it in texts if zone_in(it) == "A")),
        "bases": marks <= set("NSAWG") and "S" in marks,
        "name": len(texts) == len(values) and all(len(it) > 1 and it[0].isalpha() for it in texts),
    }
    column.field = next((name for name, fits in likely.items() if fits and name not in fields), "")
    column.guessed = bool(column.field)
