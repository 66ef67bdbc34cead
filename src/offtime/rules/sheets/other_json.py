"""Another program's JSON, written out as a sheet with headings."""

from collections.abc import Iterator
from typing import Any

from offtime.rules.sheets.lexicon import Lexicon

_NAMES = ("name", "skill", "item", "career", "service")
_FIGURES = ("level", "value", "score", "quantity", "qty", "count")


def as_sheet(lex: Lexicon, data: dict[str, Any]) -> str:
    return "\n\n".join(_lines(lex, data))


def _lines(lex: Lexicon, data: dict[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        label, heading = key.replace("_", " "), lex.headings.get(lex.key(key))
        if value in (None, "", [], {}):
            continue
        if heading == "upp" and isinstance(value, list) and not isinstance(value[0], dict):
            yield f"{label}: {' '.join(map(str, value))}"
        elif heading == "kit" and isinstance(value, dict) and {*map(lex.key, value)} <= lex.headings.keys():
            yield from _lines(lex, value)
        elif heading in ("skills", "kit", "upp") and isinstance(value, dict | list):
            entries = (
                [f"{name} {_words(it)}" for name, it in value.items()]
                if isinstance(value, dict)
                else map(_words, value)
            )
            yield f"{label}: {'; '.join(entries)}"
        elif (
            heading in (None, "career", "name")
            and isinstance(value, dict | list)
            and (records := _records(value))
        ):
            for record in records:
                yield from _lines(
                    lex,
                    {(key if it == "name" and heading == "career" else it): v for it, v in record.items()},
                )
        else:
            yield f"{label}: {' '.join(_words(value).split())}"


def _records(value: dict[str, Any] | list[Any]) -> list[dict[str, Any]]:
    records = value if isinstance(value, list) else [value]
    return records if all(isinstance(it, dict) for it in records) else []


def _words(value: Any) -> str:
    """`{"name": "Pilot", "level": 2}` is `Pilot 2`, with anything else in brackets."""
    if isinstance(value, list):
        is_pair = len(value) == 2 and isinstance(value[1], int | float)
        return (" " if is_pair else ", ").join(map(_words, value))
    if not isinstance(value, dict):
        return str(value)
    fields = {key.lower(): _words(it) for key, it in value.items() if it not in (None, "", [], {})}
    name = next((fields.pop(it) for it in _NAMES if it in fields), "")
    figure = next((fields.pop(it) for it in _FIGURES if it in fields), "")
    rest = ", ".join(it if key.startswith("spec") else f"{key} {it}" for key, it in fields.items())
    return " ".join(filter(None, [name, figure, rest and f"({rest})"]))
