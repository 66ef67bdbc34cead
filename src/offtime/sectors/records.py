"""Worlds given as named values: JSON, or lines such as `UWP: A788899-C`."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from offtime.model.errors import Refused
from offtime.sectors.codes import LONE_HEX, find_uwp, hex_in
from offtime.sectors.fields import Line, Row, headed
from offtime.sectors.splitting import plain
from offtime.sectors.tables import Columns

_LABEL = re.compile(
    r"(?:^[-*•>#\s]*|[,;|]\s+|\s\s|\s(?=[A-Za-z]+:))([A-Za-z][\w?]*(?: [\w?]+){0,2}) ?[:=](?=\s|$)"
)
_ITEM = re.compile(r"\s+[-*•] (.+)")
_LISTS = ("bases", "remarks")
_JSON = re.compile(r'[\[\s]*+\{\s*["}]|\s*+\[[\[\s]*+["\]]')
_COMMENT = re.compile(r"^[ \t]*//.*", re.MULTILINE)


def is_json(text: str) -> bool:
    return bool(_JSON.match(_COMMENT.sub("", text[:5000])))


def json_rows(text: str, columns: Columns) -> Iterator[Row]:
    """Each object that has a UWP or a starport, however it is wrapped."""
    found = list(_worlds(_parsed(text), ""))
    if not found:
        raise Refused(
            "It is JSON of an unknown shape. Offtime reads JSON like Traveller Map's, in which each world"
            " has a Hex and a UWP. Save the worlds as text or CSV instead."
        )
    for number, world in enumerate(found, start=1):
        values = dict(_flattened(world))
        yield Row(
            Line(f"entry {number}", ""), dict(zip(columns.under([*values]), values.values(), strict=True))
        )


def _parsed(text: str) -> Any:
    """One value, or one after another."""
    decoder, text = json.JSONDecoder(), _COMMENT.sub("", text).rstrip()
    at = len(text) - len(text.lstrip())
    values: list[Any] = []
    try:
        while at < len(text) and len(values) < 20_000:
            value, end = decoder.raw_decode(text, at)
            values.append(value)
            at = next((n for n in range(end, len(text)) if not text[n].isspace()), len(text))
    except json.JSONDecodeError as error:
        raise Refused(f"It seems to be JSON, but is broken at line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise Refused("It seems to be JSON, but is nested too deeply or holds a huge number.") from None
    return values


def _worlds(value: Any, key: str, depth: int = 0) -> Iterator[dict[str, Any]]:
    if depth > 8:
        return
    if isinstance(value, list):
        for it in value:
            yield from _worlds(it, "", depth + 1)
    elif isinstance(value, dict):
        fields = {headed(name[:60])[0] for name in value}
        if fields & {"uwp", "starport"} or {"hex", "name"} <= fields:
            yield {"Hex": key, **value} if hex_in(key) and "hex" not in fields else value
        else:
            for name, it in value.items():
                yield from _worlds(it, name, depth + 1)


def _flattened(world: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in world.items():
        if isinstance(value, dict) and headed(name)[0] == "bases":
            yield name, " ".join(base for base, there in value.items() if there)
        elif isinstance(value, dict):
            known = {inner: it for inner, it in value.items() if headed(inner)[0] and inner not in world}
            yield from ((inner, _text(it)) for inner, it in (known or {name: value}).items())
        else:
            yield name, _text(value)


def _text(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def labelled_rows(lines: Sequence[Line], columns: Columns) -> tuple[list[Row], list[Line]] | None:
    """With the lines that have no label. A world ends where one of its labels comes round again."""
    if not any(re.search(r"(?:UWP|UPP|port|profile)\** ?[:=]", line.text, re.IGNORECASE) for line in lines):
        return None
    records: list[tuple[Line, dict[str, str]]] = []
    passed: dict[Line, None] = {}
    titles: list[Line | None] = []
    title, label = None, ""
    for line in lines:
        before, *rest = _LABEL.split(plain(line.text))
        if not rest and records and (item := _ITEM.match(before)) and headed(label)[0] in _LISTS:
            records[-1][1][label] += f" {item[1]}"
        elif not rest or before.strip():
            passed[title := line] = None
        for label, value in zip(rest[::2], rest[1::2], strict=True):
            if not records or label in records[-1][1]:
                records.append((line, {}))
                titles.append(title)
            value = value.strip(" \t\"',")
            if headed(label)[0] == "uwp" and (uwp := find_uwp(value)) and value[uwp.end() :]:
                value, records[-1][1][f"After the {label}"] = uwp[0], value[uwp.end() :]
            records[-1][1][label], title = value, None
    fields = {headed(label)[0] for _, record in records for label in record}
    for (_, record), heading in zip(records, titles, strict=True):
        # The line above a world's labels may give its name and its hex.
        if heading and not {"name", "hex"} <= fields and not find_uwp(heading.text):
            text = plain(heading.text)
            hex = re.search(rf"\(?({LONE_HEX.pattern})\)?", text) if "hex" not in fields else None
            record |= {"Hex": hex[1]} if hex else {}
            record |= (
                {} if "name" in fields else {"Name": text.replace(hex[0] if hex else "", "").strip("#-–:* ")}
            )
            del passed[heading]
    if not {"hex", "row"} & {headed(label)[0] for _, record in records for label in record}:
        return None
    rows = [Row(line, dict(zip(columns.under([*it]), it.values(), strict=True))) for line, it in records]
    return rows, list(passed)
