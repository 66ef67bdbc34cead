"""Every table in the rulebook, with its source."""

from io import BytesIO
from typing import Any

from flask import Blueprint, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from offtime.campaign.house_rules import as_toml
from offtime.rulebook.schema import Sourced
from offtime.web.hooks import Nav, look

blueprint = Blueprint("tables", __name__)
NAV = Nav("Tables", "tables.index", order=80)


@blueprint.get("/tables")
def index() -> str:
    words = request.args.get("q", "").lower().split()
    sections: dict[str, list[tuple[str, str, Sourced]]] = {}
    for path, table in look().rules.tables().items():
        title = _title(path, table)
        if all(word in f"{path} {title} {table.source}".lower() for word in words):
            sections.setdefault(path.partition(".")[0], []).append((path, title, table))
    return render_template("tables.html", sections=sections)


@blueprint.get("/tables/<path>")
def one(path: str) -> str:
    table = look().rules.tables().get(path) or abort(404)
    hidden = {"id", "title", "source", "confirmed"}
    contents: dict[str, Any] = table.model_dump(exclude=hidden, exclude_defaults=True, mode="json")
    return render_template("table.html", path=path, title=_title(path, table), table=table, contents=contents)


@blueprint.get("/rules.toml")
def export() -> ResponseReturnValue:
    paths = request.args.getlist("table")
    toml = BytesIO(as_toml(look().rules, paths).encode())
    return send_file(toml, "application/toml", as_attachment=True, download_name="house-rules.toml")


def _title(path: str, table: Sourced) -> str:
    return str(getattr(table, "title", "") or " · ".join(path.split(".")[1:] or [path]).replace("_", " "))
