"""Every table in the rulebook, with its source."""

from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from offtime.campaign.house_rules import as_toml
from offtime.model.dice import read_dice
from offtime.rulebook.schema import DiceTable, Sourced
from offtime.rulebook.schemas.tables import Oracle
from offtime.web.hooks import Nav, look, sourced
from offtime.web.rows import row_label, thrown

blueprint = Blueprint("tables", __name__)
NAV = Nav("Tables", "tables.index", order=80)
MOST_COLUMNS = 14
SHORT = 40


@dataclass
class Block:
    """Any table's data, as plain facts, a grid, and parts under headings. Each value is a list of lines."""

    facts: dict[str, list[str]] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    rows: dict[str, list[list[str]]] = field(default_factory=dict)
    parts: dict[str, "Block"] = field(default_factory=dict)


@blueprint.get("/tables")
def index() -> str:
    words = request.args.get("q", "").lower().split()
    sections: dict[str, list[tuple[str, str, Sourced]]] = {}
    for path, table in sourced(look().rules).items():
        title = _title(path, table)
        if all(word in f"{path} {title} {table.source}".lower() for word in words):
            sections.setdefault(path.partition(".")[0], []).append((path, title, table))
    return render_template("tables.html", sections=sections)


@blueprint.get("/tables/<path>")
def one(path: str) -> ResponseReturnValue:
    table = sourced(look().rules).get(path) or abort(404)
    if isinstance(table, Oracle):
        return redirect(url_for("oracles.one", id=path.partition(".")[2]))
    hidden = {"id", "title", "source", "confirmed"}
    data = table.model_dump(exclude=hidden, exclude_defaults=True, mode="json")
    page: dict[str, Any] = {"path": path, "title": _title(path, table), "table": table}
    if not isinstance(table, DiceTable):
        return render_template("table.html", contents=_laid_out(data), **page)
    label, rows = partial(row_label, look().rules, table), data["rows"]
    if not _depth([*rows.values()]) and not any(isinstance(row, list) for row in table.rows.values()):
        rows = {totals: {"result": label(row)} for totals, row in table.rows.items()}
    if "roll" in request.args:
        faces, total = thrown(read_dice(table.dice))
        page |= {"faces": faces, "total": total, "result": label(table[total])}
    return render_template("table.html", contents=_laid_out(rows), dice=table.dice, **page)


@blueprint.get("/rules.toml")
def export() -> ResponseReturnValue:
    paths = request.args.getlist("table")
    toml = BytesIO(as_toml(look().rules, paths).encode())
    return send_file(toml, "application/toml", as_attachment=True, download_name="house-rules.toml")


def _title(path: str, table: Sourced) -> str:
    return str(getattr(table, "title", "") or " · ".join(path.split(".")[1:] or [path]).replace("_", " "))


def _laid_out(data: dict[str, Any]) -> Block:
    data = {key.replace("_", " "): value for key, value in data.items() if key != "id"}
    if len(data) > 1 and all(isinstance(row, dict) and _depth(row) <= 2 for row in data.values()):
        keys = list(dict.fromkeys(key for row in data.values() for key in row))
        if len(keys) <= min(MOST_COLUMNS, 2 * max(map(len, data.values()))):
            rows = {name: [_lines(row.get(key, "")) for key in keys] for name, row in data.items()}
            return Block(columns=[key.replace("_", " ") for key in keys], rows=rows)
    block = Block()
    for name, value in data.items():
        if isinstance(value, list) and _depth(value):
            value = {str(number): row for number, row in enumerate(value, 1)}
        if isinstance(value, dict):
            block.parts[name] = _laid_out(value)
        else:
            block.facts[name] = _lines(value)
    return block


def _lines(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{key.replace('_', ' ')}: {' '.join(_lines(inner))}" for key, inner in value.items()]
    if isinstance(value, list):
        lines = [", ".join(_lines(inner)) for inner in value]
        return [", ".join(lines)] if all(len(line) < SHORT for line in lines) else lines
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return [f"{value:,.10g}" if isinstance(value, int | float) else str(value or "")]


def _depth(value: Any) -> int:
    """How many tables deep it goes."""
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, dict) + max(map(_depth, inside), default=0)
