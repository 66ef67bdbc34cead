"""All that is wrong with a pack, on top of those before it."""

from collections.abc import Mapping
from functools import lru_cache

import tomli_w

from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.rulebook.book import Rulebook
from offtime.rulebook.checking import (
    reference_faults,
    removal_faults,
    shape_faults,
    slot_faults,
    table_faults,
    text_faults,
)
from offtime.rulebook.packs import Fault, read_pack
from offtime.rules.references import known_in


def faults_in(packs: Mapping[str, str], *, stored: bool = False) -> list[str]:
    """Each as `file: key: cause`. A pack is judged on top of the readable ones before it.

    Those already `stored` in a campaign may have passed an older check, so they need only be readable.
    """
    found: list[str] = []
    readable: dict[str, str] = {}
    inherited: list[Fault] = []
    for name, text in packs.items():
        try:
            unreadable, slips = faults_of(readable, name, text)
        except Refused as refused:
            found.append(one_line(str(refused)))
            continue
        own = [*unreadable, *(it for it in slips if not stored and it not in inherited)]
        found += (one_line(f"{name}: {key}: {cause}") for key, cause in dict.fromkeys(own))
        if not unreadable:
            readable[name], inherited = text, slips
    return found


def readable_among(packs: Mapping[str, str]) -> dict[str, str]:
    faults = faults_in(packs, stored=True)
    return {name: it for name, it in packs.items() if not any(f.startswith(f"{name}: ") for f in faults)}


def faults_of(earlier: Mapping[str, str], name: str, text: str) -> tuple[list[Fault], list[Fault]]:
    """What keeps a table or a text from being read, and all the rest."""
    return _faults(tuple(earlier.items()), name, text)


@lru_cache(maxsize=32)
def _faults(packs: tuple[tuple[str, str], ...], name: str, text: str) -> tuple[list[Fault], list[Fault]]:
    """Remembered, because one change of packs asks about each several times."""
    earlier, pack = dict(packs), read_pack(name, text)
    shapes = shape_faults(pack)
    # A part of the wrong shape cannot be laid over the rulebook, but the others can still be checked.
    usable = {part: value for part, value in pack.items() if part not in {fault.key for fault in shapes}}
    book = Rulebook({**earlier, name: tomli_w.dumps(usable)})
    in_tables = table_faults(book, usable)
    unreadable = {fault.key.partition(".")[0] for fault in in_tables}
    whole = {part: value for part, value in usable.items() if part not in unreadable}
    known = known_in(Rulebook({**earlier, name: tomli_w.dumps(whole)}) if unreadable else book)
    before = Rulebook(earlier)
    slips = [
        *(fault for part in usable for fault in removal_faults(part, usable[part], before.data(part))),
        *reference_faults(known),
    ]
    return [*shapes, *in_tables, *text_faults(usable, known.texts_used), *slot_faults(usable)], slips
