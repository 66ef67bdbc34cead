"""A player's own sector on the New campaign page: what they brought, and how it was read.

Nothing is saved until they have seen it, so the files go back and forth in the form.
"""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from flask import abort, request
from markupsafe import Markup

from offtime.engine.bulk import BulkTable
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.model.world import World
from offtime.rules.core.worlds import describe
from offtime.sectors.chart import Marks, chart
from offtime.sectors.fields import FIELDS, Advice
from offtime.sectors.file import MOST_BYTES, SectorFile, Unusable
from offtime.sectors.load import LoadedSector, load_sector

PASTED = "Pasted worlds"
MEANINGS = {
    "naval": "A naval base",
    "scout": "A scout base",
    "naval+scout": "A naval and a scout base",
    "military": "A military base",
    "pirate": "A pirate base",
    "scout+pirate": "A scout and a pirate base",
    "giant": "A gas giant",
    "no giant": "No gas giant",
    "amber": "An amber zone",
    "red": "A red zone",
    "nothing": "Nothing that matters",
}
MOST_LISTED = 30


@dataclass
class Brought:
    data: bytes | None = None
    name: str = ""
    metadata: bytes | None = None
    advice: Advice = field(default_factory=Advice)
    pasted: bool = False
    file: SectorFile | None = None
    loaded: LoadedSector | None = None

    def take_from_form(self) -> None:
        typed, pasted = request.form, request.form.get("pasted", "")
        data, name = _upload("sector")
        if data is not None and pasted.strip():
            raise Refused("Give a file or pasted worlds, but not both.")
        if pasted.strip():
            self.data, self.name, self.pasted = pasted.encode(), PASTED, True
        else:
            self.data, self.name = (data, name) if name else (_kept("sector"), typed.get("sector_name", ""))
        self.metadata = _upload("metadata")[0] or _kept("metadata")
        # What was said of one file is no guide to another.
        if typed.get("advised") == self.digest:
            said = {name: value for name, value in typed.items() if value}
            self.advice = Advice(
                columns={it.removeprefix("column:"): said[it] for it in said if it.startswith("column:")},
                marks={it.removeprefix("mark:"): said[it] for it in said if it.startswith("mark:")},
                shift="shift" in said,
            )

    def load(self, seed: int) -> LoadedSector:
        try:
            self.loaded = load_sector(self.data, self.name, self.metadata, seed, "", advice=self.advice)
        except Refused as refused:
            self.file, self.metadata = refused.file if isinstance(refused, Unusable) else None, None
            raise
        self.file = self.loaded.file
        return self.loaded

    @property
    def digest(self) -> str:
        return sha256(self.data or b"").hexdigest()

    @property
    def reading(self) -> str:
        """Changes with anything that the preview depends on."""
        # A box left unticked says no more than the first reading did.
        advice = self.advice.columns, self.advice.marks, bool(self.advice.shift)
        return sha256(repr((self.digest, self.metadata, advice)).encode()).hexdigest()

    @property
    def kept(self) -> dict[str, str]:
        """The hidden fields that bring the files back."""
        files = {"kept_sector": None if self.pasted else self.data, "kept_metadata": self.metadata}
        kept = {name: b64encode(it).decode() for name, it in files.items() if it and len(it) <= MOST_BYTES}
        seen = self.reading if self.loaded else ""
        return {**kept, "sector_name": self.name, "advised": self.digest, "seen": seen}

    def preview(self) -> dict[str, Any]:
        shown = {
            "fields": {name: it[0] for name, it in FIELDS.items()},
            "meanings": MEANINGS,
            "most": MOST_LISTED,
        }
        if not self.loaded:
            return shown
        sector, worlds = self.loaded.sector, self.loaded.worlds
        table = BulkTable(0, Settings())
        return shown | {
            "chart": Markup(chart(sector, worlds, Marks(), cropped=True)),
            "described": [(world, describe(table, world)) for world in _telling(worlds)],
        }


def _telling(worlds: list[World]) -> list[World]:
    """Three that would show a misreading: the most bases, the worst zone, and one with no giant."""
    chosen: list[World] = []
    for merit in (lambda it: len(it.bases), lambda it: 2 * it.red + it.amber, lambda it: not it.gas_giant):
        chosen += sorted((it for it in worlds if it not in chosen), key=merit, reverse=True)[:1]
    return chosen


def _upload(name: str) -> tuple[bytes | None, str]:
    file = request.files.get(name)
    return (file.read(MOST_BYTES + 1), file.filename) if file and file.filename else (None, "")


def _kept(name: str) -> bytes | None:
    try:
        return b64decode(request.form.get(f"kept_{name}", "")) or None
    except ValueError:
        abort(400)
