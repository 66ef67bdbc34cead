"""Format 1 kept a sector file's base letters as they stood, and a list's marks among its remarks."""

import re

from offtime.campaign.upgrades.upgrade import Json

_COMBINED = {"A": "NS", "2": "NS", "B": "NW", "F": "KM", "H": "CK", "J": "K", "L": "K", "Q": "M"}
_COMBINED |= {"U": "RT", "X": "W", "Y": "D", "Z": "KM", "NONE": "", "NAVAL": "N", "NAVY": "N", "SCOUT": "S"}
_RUN_TOGETHER = re.compile(r"(N?S?[RTCP]*)(G?)")
_NAVAL_BY_OWNER = re.compile("F So|G V|P (?:..)?Dr")


def world_decoded(world: Json) -> Json:
    """A letter that could mean several things is left for the player."""
    bases, allegiance, remarks = (world.get(name, "") for name in ("bases", "allegiance", "remarks"))
    first, _, rest = remarks.partition(" ")
    giant = False
    if not bases and not allegiance and re.fullmatch("N?S?G?", first):
        bases, giant, remarks = first.removesuffix("G"), first.endswith("G"), rest
    elif len(bases) > 1 and (letters := _RUN_TOGETHER.fullmatch(bases)):
        bases, giant = letters[1], bool(letters[2])
    elif _NAVAL_BY_OWNER.match(f"{bases} {allegiance}") or (bases, world["uwp"][0]) == ("P", "A"):
        bases = "K"
    if not allegiance and re.search(r"(?:^|\.| [A-Z][a-z]|^[A-Z][a-z]| [AR]) ?\bG$", remarks):
        giant, remarks = True, remarks[:-1].rstrip()
    pbg = world.get("pbg", "")
    if giant and pbg[2:] in ("", "?", "0"):
        # A 0 was rolled on arrival, for want of this mark.
        pbg = pbg.ljust(2, "?")[:2] + "1"
    # With no PBG the file was not Traveller Map's, and other lists mean other things by these.
    decoded = (
        bases if bases in ("F", "H", "L", "X", "Y") and not world.get("pbg") else _COMBINED.get(bases, bases)
    )
    changed = {"bases": decoded, "remarks": remarks, "pbg": pbg}
    return {name: value for name, value in (world | changed).items() if value or name not in changed}
