"""Finding every fault in a house-rule pack's data, each with its key and cause."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from offtime.model.errors import Refused
from offtime.rulebook.book import PARTS, SECTIONS, Rulebook
from offtime.rulebook.files import Data, published
from offtime.rulebook.limits import size_faults
from offtime.rulebook.packs import REMOVE, Fault
from offtime.rulebook.prose import FORMS, SLOT

_NUMBER_FORMS = {"cr", "date", "signed", "#"}
_PERSON_FORMS = {"first", "they", "them", "their", "was"}
_GIVEN = {
    "events.chart.rows": "{who.they} {world}",
    "jobs.missions": "{who.they} {patron.they} {mark.they} {thing} {world}",
    "rumours.stock.frames": "{who.they} {world} {goods} {ship} {near} {person.they} {patron.they} {mark.they}"
    " {thing}",
}
"""The slots of every text in the tables that players add their own stories to."""


def shape_faults(pack: Data) -> list[Fault]:
    """What must be right before the pack can be laid over the rulebook at all."""
    faults = []
    for part, value in pack.items():
        if part not in PARTS:
            faults.append(Fault(part, f"the rulebook has no such part{hint(part, PARTS)}"))
        elif not isinstance(value, dict) or "extend" in value:
            faults.append(Fault(part, "this must be a table"))
    if isinstance(text := pack.get("text"), dict):
        faults += _text_faults("text", text, published("text"))
    return faults


def table_faults(book: Rulebook, pack: Data) -> list[Fault]:
    faults = []
    for section in (*SECTIONS, "switches"):
        try:
            getattr(book, section)
        except ValidationError as invalid:
            faults += [_explained(section, error) for error in invalid.errors()]
        except Refused as refused:
            faults += [*size_faults(section, pack.get(section, {}))] or [Fault(section, str(refused))]
    return faults


def slot_faults(pack: Data) -> list[Fault]:
    """A template may use the slots that the published text in its place, or beside it, uses."""
    return [fault for part in pack for fault in _slot_faults(part, pack[part], [published(part)])]


def removal_faults(key: str, mine: Any, theirs: Any) -> Iterator[Fault]:
    """Removing what is not there is a slip of the pen, and the rules read every switch."""
    if isinstance(mine, dict) and isinstance(theirs, dict):
        for name, value in mine.items():
            if key.startswith("switches") and (value == REMOVE or name == "replace"):
                yield Fault(f"{key}.{name}", "the rules need every switch; change its default instead")
            elif value == REMOVE and name not in theirs:
                yield Fault(f"{key}.{name}", f"there is no such key to remove{hint(name, theirs)}")
            else:
                yield from removal_faults(f"{key}.{name}", value, theirs.get(name))


def _text_faults(key: str, mine: Any, theirs: Any) -> Iterator[Fault]:
    if not isinstance(theirs, dict):
        ways = mine.get("extend") if isinstance(mine, dict) and len(mine) == 1 else mine
        ways = [ways] if isinstance(mine, str) else ways
        if not (isinstance(ways, list) and ways and all(isinstance(way, str) for way in ways)):
            yield Fault(key, "this must be text, a list of texts, or { extend = [...] }")
    elif not isinstance(mine, dict) or mine == REMOVE or "replace" in mine:
        yield Fault(key, "the rules need every text in this table; change them one at a time")
    else:
        for name, value in mine.items():
            if name in theirs:
                yield from _text_faults(f"{key}.{name}", value, theirs[name])
            else:
                yield Fault(f"{key}.{name}", f"no rule uses this text{hint(name, theirs)}")


def _explained(section: str, error: ErrorDetails) -> Fault:
    causes = {"missing": "this is missing", "extra_forbidden": "no rule reads this key"}
    cause = causes.get(error["type"], error["msg"].removeprefix("Value error, "))
    return Fault(".".join(map(str, (section, *error["loc"]))), cause[:1].lower() + cause[1:])


def _slot_faults(key: str, mine: Any, theirs: list[Any]) -> Iterator[Fault]:
    if isinstance(mine, str):
        theirs = [slots for table, slots in _GIVEN.items() if key.startswith(f"{table}.")] or theirs
        if "{" in mine or "}" in mine:
            yield from (Fault(key, cause) for cause in _template_faults(mine, _forms_by_slot(theirs)))
        return
    theirs = [it for one in theirs for it in (one if isinstance(one, list) else [one])]
    if isinstance(mine, list):
        for value in mine:
            yield from _slot_faults(key, value, theirs)
    elif isinstance(mine, dict):
        tables = [it for it in theirs if isinstance(it, dict)]
        siblings = [inner for table in tables for inner in table.values()]
        rows = (
            not key.startswith("text") and len(siblings) > 3 and all(isinstance(it, dict) for it in siblings)
        )
        for name, value in mine.items():
            same = theirs if name == "extend" else [table[name] for table in tables if name in table]
            yield from _slot_faults(f"{key}.{name}", value, siblings if rows or not same else same)


def _template_faults(template: str, known: Mapping[str, set[str]]) -> Iterator[str]:
    for name, form, unit in SLOT.findall(template):
        form = "#" if unit else form
        if name not in known:
            yield f"unknown slot {{{name}}}; here you can use {', '.join(sorted(known)) or 'none'}"
        elif form not in (*FORMS, "#"):
            yield f"{{{name}.{form}}} has an unknown form; the forms are {', '.join(filter(None, FORMS))}"
        elif any(form in kind and not known[name] & kind for kind in (_NUMBER_FORMS, _PERSON_FORMS)):
            yield f"the slot {{{name}}} cannot take the form {form}"
    if stray := re.search(r"\{[^{}]{0,30}\}?|\}", SLOT.sub("", template)):
        yield f"{stray[0]} is not a slot; write one as {{name}} or {{name.form}}"


def _forms_by_slot(value: Any, found: dict[str, set[str]] | None = None) -> dict[str, set[str]]:
    found = {} if found is None else found
    if isinstance(value, str):
        for name, form, unit in SLOT.findall(value):
            found.setdefault(name, set()).add("#" if unit else form)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _forms_by_slot(inner, found)
    return found


def hint(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name, sorted(known), 1, cutoff=0.7)
    return f"; did you mean {near[0]}?" if near else ""
