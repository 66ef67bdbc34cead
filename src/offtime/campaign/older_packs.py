"""What an older pack says that today's rulebook has no place for. It is set aside as comments in the pack,
so that it never stops play and is never lost."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tomli_w

from offtime.campaign.pack_faults import faults_of, readable_among
from offtime.campaign.upgrades.chain import Chain
from offtime.campaign.upgrades.packs import as_pack, entries, nested
from offtime.campaign.upgrades.published import Path, had_key
from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.rulebook.book import PARTS, rulebook
from offtime.rulebook.packs import Fault, read_pack
from offtime.rulebook.prose import forms_by_slot

OLDEST = 1
MOST_NAMED = 12
_HEADING = "# Set aside: "


def brought_forward(earlier: Mapping[str, str], name: str, text: str) -> str:
    """A pack from disk, read as one for 0.1.0. A slip of its author's stays in it, to be reported."""
    written = dict(entries(read_pack(name, text)))
    upgraded = Chain(OLDEST).packs({**earlier, name: text})[name]

    def outdated(fault: Fault, own: Mapping[Path, Any], _: bool) -> bool:
        return not own.keys() & written.keys() or _has_lost_its_place(fault.key, [*own.values()])

    return _with_set_aside(readable_among(earlier), name, upgraded, outdated)


def made_playable(packs: Mapping[str, str]) -> dict[str, str]:
    """A campaign's own packs, just upgraded. One that has a slip played on in spite of it, and still may."""

    def stops_play(fault: Fault, own: Mapping[Path, Any], unreadable: bool) -> bool:
        return (
            unreadable or fault.key.startswith("stories.") or _has_lost_its_place(fault.key, [*own.values()])
        )

    playable: dict[str, str] = {}
    for name, text in packs.items():
        try:
            playable[name] = _with_set_aside(readable_among(playable), name, text, stops_play)
        except Refused:
            # It never worked, and the game will say why.
            playable[name] = text
    return playable


def set_aside_in(name: str, text: str) -> str:
    """A sentence for the player, or empty text."""
    keys = re.findall(rf"^{_HEADING}(.+?): ", text, re.MULTILINE)
    more = f" and {len(keys) - MOST_NAMED} more" * (len(keys) > MOST_NAMED)
    words = f"These parts of {name} have no place in this Offtime, and are kept in it as comments"
    return one_line(f"{words}: {', '.join(keys[:MOST_NAMED])}{more}.") if keys else ""


def _with_set_aside(
    earlier: Mapping[str, str], name: str, text: str, goes: Callable[[Fault, dict[Path, Any], bool], bool]
) -> str:
    """Round by round, since one fault can hide another."""
    own, kept, comments = dict(entries(read_pack(name, text))), text, list[str]()
    while True:
        unreadable, slips = faults_of(earlier, name, kept)
        dotted = {".".join(path) + ".": path for path in own}
        blamed = {it: {path: own[path] for path in _blamed(dotted, it.key)} for it in (*unreadable, *slips)}
        going = {it: some for it, some in blamed.items() if some and goes(it, some, it in unreadable)}
        if not going:
            return "\n".join([kept, *comments, ""]) if comments else text
        for fault, some in going.items():
            if left := [(path, own.pop(path)) for path in some if path in own]:
                lines = tomli_w.dumps(nested(left)).split("\n")
                comments += [one_line(f"{_HEADING}{fault.key}: {fault.cause}")]
                comments += [f"# {line}" if line else "" for line in lines]
        kept = as_pack([*own.items()], like=text)


def _blamed(dotted: Mapping[str, Path], key: str) -> list[Path]:
    """The entries nearest to a fault's key. A story stands or goes whole."""
    names = key.split(".")[: 2 if key.startswith("stories.") else None]
    for length in range(len(names), 0, -1):
        at = ".".join(names[:length]) + "."
        if found := [path for it, path in dotted.items() if it.startswith(at) or at.startswith(it)]:
            return found
    return []


def _has_lost_its_place(key: str, values: list[Any]) -> bool:
    """0.1.0 had this key, or a slot that is used in it, and today's rulebook does not."""
    if not had_key(OLDEST, key):
        return False
    part, *names = key.split(".")
    today: Any = rulebook().data(part) if part in PARTS else None
    for name in names:
        today = today.get(name) if isinstance(today, dict) else None
    if today is None or (part == "text" and isinstance(today, dict) and len(values) == 1):
        return True
    return any(had_key(OLDEST, key, slot) for slot in {*_slots(values)} - {*_slots(today)})


def _slots(texts: Any) -> Iterator[str]:
    for name, forms in forms_by_slot(texts).items():
        yield from (name, *(f"{name}.{form}" for form in forms))
