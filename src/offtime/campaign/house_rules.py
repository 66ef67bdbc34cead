"""Taking house-rule packs into a campaign, and writing the rulebook out as one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import tomli_w

from offtime.model.decoding import decoded
from offtime.model.errors import Refused, quoted
from offtime.model.settings import Settings
from offtime.model.text import one_line
from offtime.rulebook.book import PARTS, Rulebook
from offtime.rulebook.checking import (
    reference_faults,
    removal_faults,
    shape_faults,
    slot_faults,
    table_faults,
    text_faults,
)
from offtime.rulebook.packs import Fault, check_size, read_pack
from offtime.rules.references import known_in, name_faults, story_faults

MOST_PACKS = 20


def with_packs(settings: Settings, files: Iterable[tuple[str, bytes]]) -> Settings:
    """Each file is a name and its bytes, and replaces a pack of that name. Any fault refuses them all."""
    added: dict[str, str] = {}
    for file_name, data in files:
        name = one_line(PurePath(file_name).name)
        if name in added:
            raise Refused(f"Two of those packs are called {name}. Rename one.")
        check_size(name, len(data))
        added[name] = decoded(data, name)
    return _checked(settings, {**settings.packs, **added}) if added else settings


def without_pack(settings: Settings, name: str) -> Settings:
    if name not in settings.packs:
        raise Refused(f"This campaign has no pack called {quoted(name)}.")
    return _checked(settings, {other: text for other, text in settings.packs.items() if other != name})


def faults_in(packs: Mapping[str, str]) -> list[str]:
    """Each as `file: key: cause`. A pack is judged on top of the sound ones before it."""
    found: list[str] = []
    sound: dict[str, str] = {}
    for name, text in packs.items():
        try:
            faults = [f"{name}: {key}: {cause}" for key, cause in _faults(sound, name, text)]
        except Refused as refused:
            faults = [str(refused)]
        found += map(one_line, dict.fromkeys(faults))
        if not faults:
            sound[name] = text
    return found


def as_toml(book: Rulebook, paths: Iterable[str] = ()) -> str:
    """These tables, or the whole rulebook, as a pack that changes nothing until it is edited."""
    pack: dict[str, Any] = {}
    for path in paths or PARTS:
        part, *keys = path.split(".")
        value: Any = book.data(part) if part in PARTS else None
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value is None:
            raise Refused(f"The rulebook has no table {quoted(path)}. `offtime rules list` names them all.")
        *parents, last = part, *keys
        place = pack
        for key in parents:
            # Copied, because an earlier path may have put the rulebook's own data here.
            place[key] = dict(place.get(key, {}))
            place = place[key]
        place[last] = value
    return tomli_w.dumps(pack)


def _checked(settings: Settings, packs: dict[str, str]) -> Settings:
    if len(packs) > MOST_PACKS:
        raise Refused(f"A campaign can hold at most {MOST_PACKS} packs.")
    if faults := faults_in(packs):
        raise Refused("\n".join(faults))
    return replace(settings, packs=packs)


def _faults(earlier: Mapping[str, str], name: str, text: str) -> list[Fault]:
    pack = read_pack(name, text)
    faults = shape_faults(pack)
    # A part of the wrong shape cannot be laid over the rulebook, but the others can still be checked.
    usable = {part: value for part, value in pack.items() if part not in {fault.key for fault in faults}}
    book = Rulebook({**earlier, name: tomli_w.dumps(usable)})
    in_tables = table_faults(book, usable)
    unreadable = {fault.key.partition(".")[0] for fault in in_tables}
    whole = {part: value for part, value in usable.items() if part not in unreadable}
    readable = Rulebook({**earlier, name: tomli_w.dumps(whole)}) if unreadable else book
    before = Rulebook(earlier)
    faults += [fault for part in usable for fault in removal_faults(part, usable[part], before.data(part))]
    known = known_in(readable)
    return [
        *faults,
        *in_tables,
        *slot_faults(usable),
        *reference_faults(known),
        *text_faults(usable, known.texts_used),
        *story_faults(known),
        *name_faults(readable, whole),
    ]
