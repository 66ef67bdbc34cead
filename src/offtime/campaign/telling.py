"""The settings that say how a campaign is told, as every front end offers them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from offtime.engine.questions import Option
from offtime.model.errors import Refused, quoted
from offtime.model.settings import Settings, Teller, Tone
from offtime.rulebook.book import rulebook

VALUES = {"teller": get_args(Teller), "tone": get_args(Tone)}


class Setting(NamedTuple):
    id: str
    prompt: str
    options: list[Option]
    chosen: str


def for_a_new_campaign() -> Settings:
    return Settings(teller="player")


def telling_of(settings: Settings) -> list[Setting]:
    book = rulebook(settings)

    def words(key: str) -> str:
        return book.text(f"telling.{key}")[0]

    return [
        Setting(
            id,
            words(f"{id}.prompt"),
            [Option(id=it, label=words(f"{id}.{it}"), hint=words(f"{id}.{it}_hint")) for it in values],
            getattr(settings, id),
        )
        for id, values in VALUES.items()
    ]


def told(settings: Settings, chosen: Mapping[str, str]) -> Settings:
    """With whichever of them were chosen."""
    changes: dict[str, Any] = {id: chosen[id] for id in VALUES if id in chosen}
    for id, value in changes.items():
        if value not in VALUES[id]:
            raise Refused(f"{quoted(value)} is not a {id}. Choose one of {', '.join(VALUES[id])}.")
    return replace(settings, **changes)
