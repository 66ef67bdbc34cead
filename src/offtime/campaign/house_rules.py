"""Taking house-rule packs into a campaign, and writing the rulebook out as one."""

from collections.abc import Collection, Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import tomli_w

from offtime.campaign.older_packs import brought_forward
from offtime.campaign.pack_faults import faults_in
from offtime.model.decoding import decoded
from offtime.model.errors import Refused, quoted
from offtime.model.settings import FormerPack, Settings
from offtime.model.text import one_line
from offtime.rulebook.book import PARTS, Rulebook
from offtime.rulebook.packs import check_size

MOST_PACKS = 20
MOST_FORMER_PACKS = 10


def with_packs(settings: Settings, files: Iterable[tuple[str, bytes]]) -> Settings:
    """Each file is a name and its bytes, and replaces a pack of that name. Any fault refuses them all."""
    added: dict[str, str] = {}
    for file_name, data in files:
        name = one_line(PurePath(file_name).name)
        if name in added:
            raise Refused(f"Two of those packs are called {name}. Rename one.")
        check_size(name, len(data))
        added[name] = decoded(data, name)
    if not added:
        return settings
    packs = {**settings.packs, **added}
    try:
        return _checked(settings, packs)
    except Refused as as_written:
        forward = _as_older(packs, added)
        if forward == packs:
            raise
        try:
            return _checked(settings, forward)
        except Refused as as_older:
            # The reading with fewer faults is the likelier.
            raise min(as_written, as_older, key=lambda it: str(it).count("\n")) from None


def _as_older(packs: Mapping[str, str], added: Container[str]) -> dict[str, str]:
    """A pack does not say which release it was written for, so each new one that has faults is tried."""
    forward: dict[str, str] = {}
    for name, text in packs.items():
        forward[name] = text
        if name in added and any(it.startswith(f"{name}: ") for it in faults_in(forward)):
            with suppress(Refused):
                forward[name] = brought_forward({it: forward[it] for it in forward if it != name}, name, text)
    return forward


def without_pack(settings: Settings, name: str) -> Settings:
    if name not in settings.packs:
        raise Refused(f"This campaign has no pack called {quoted(name)}.")
    return _checked(settings, {other: text for other, text in settings.packs.items() if other != name})


def with_former_pack(settings: Settings, name: str) -> Settings:
    """Takes back a removal or a replacement. The copy that this displaces can be put back in its turn."""
    if name not in settings.former_packs:
        kept = f" These can be put back: {', '.join(settings.former_packs)}." * bool(settings.former_packs)
        raise Refused(f"This campaign has no earlier copy of {quoted(name)}.{kept}")
    former, names = settings.former_packs[name], [*settings.packs]
    if name not in names:
        names.insert(former.place, name)
    packs = {it: former.text if it == name else settings.packs[it] for it in names}
    others = {other: it for other, it in settings.former_packs.items() if other != name}
    return _checked(replace(settings, former_packs=others), packs, allowed=former.faults)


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


def _checked(settings: Settings, packs: dict[str, str], allowed: Collection[str] = ()) -> Settings:
    """Only a new fault refuses the change, or one old pack's could keep another from being removed."""
    if len(packs) > MOST_PACKS:
        raise Refused(f"A campaign can hold at most {MOST_PACKS} packs.")
    going = {name: text for name, text in settings.packs.items() if packs.get(name) != text}
    faults = faults_in(packs)
    before = faults_in(settings.packs) if faults or going else []
    staying = tuple(f"{name}: " for name in settings.packs if name not in going)
    if new := [it for it in faults if it not in allowed and not (it.startswith(staying) and it in before)]:
        advice = ["A later pack relies on that one. Change or remove it first."]
        raise Refused("\n".join(advice * any(it.startswith(staying) for it in new) + new))
    former = [(name, it) for name, it in settings.former_packs.items() if name not in going]
    for name, text in going.items():
        former.append((name, FormerPack(text=text, place=[*settings.packs].index(name), faults=before)))
    return replace(settings, packs=packs, former_packs=dict(former[-MOST_FORMER_PACKS:]))
