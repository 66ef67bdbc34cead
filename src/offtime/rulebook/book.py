"""The rulebook. Each section is read and checked the first time that a rule asks for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import TypeAdapter

from offtime.model.errors import Refused
from offtime.rulebook.files import Data, published
from offtime.rulebook.limits import size_faults
from offtime.rulebook.packs import leaves, overlay, read_pack

# The schemas are imported late, since they are slow to make and a command such as `note` needs none.
if TYPE_CHECKING:
    from offtime.model.settings import Settings
    from offtime.rulebook.plots import Plots
    from offtime.rulebook.schema import Schema, Sourced, Switch
    from offtime.rulebook.schemas.action import Action
    from offtime.rulebook.schemas.careers import Careers
    from offtime.rulebook.schemas.events import Events
    from offtime.rulebook.schemas.gear import Gear
    from offtime.rulebook.schemas.jobs import Jobs
    from offtime.rulebook.schemas.names import Names
    from offtime.rulebook.schemas.rumours import Rumours
    from offtime.rulebook.schemas.sheets import Sheets
    from offtime.rulebook.schemas.ship import Ship
    from offtime.rulebook.schemas.stories import Stories
    from offtime.rulebook.schemas.story import Story
    from offtime.rulebook.schemas.t4 import T4
    from offtime.rulebook.schemas.tables import Tables
    from offtime.rulebook.schemas.week import Week
    from offtime.rulebook.schemas.worlds import Worlds

S = TypeVar("S", bound="Schema")


def schema_of(section: str) -> Any:
    return getattr(import_module(f"offtime.rulebook.schemas.{section}"), section.title())


class Section(Generic[S]):
    """`rules.gear` is `data/gear.toml`, or the folder `data/gear/`, checked by `gear.Gear`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, book: Rulebook, owner: type) -> S:
        section: S
        if book is not rulebook() and not book.changes(self.name):
            section = getattr(rulebook(), self.name)
        else:
            schema: type[S] = schema_of(self.name)
            section = schema.model_validate(_with_ids(self.name, book.data(self.name)))
        vars(book)[self.name] = section
        return section


class Rulebook:
    action: Section[Action] = Section()
    careers: Section[Careers] = Section()
    events: Section[Events] = Section()
    gear: Section[Gear] = Section()
    jobs: Section[Jobs] = Section()
    names: Section[Names] = Section()
    rumours: Section[Rumours] = Section()
    sheets: Section[Sheets] = Section()
    ship: Section[Ship] = Section()
    stories: Section[Stories] = Section()
    story: Section[Story] = Section()
    t4: Section[T4] = Section()
    tables: Section[Tables] = Section()
    week: Section[Week] = Section()
    worlds: Section[Worlds] = Section()

    def __init__(self, packs: Mapping[str, str] | None = None) -> None:
        self._packs = {name: read_pack(name, text) for name, text in (packs or {}).items()}
        self._texts: dict[str, dict[str, list[str]]] = {}

    def data(self, path: str) -> Data:
        return overlay(path, published(path), self._packs)

    def changes(self, section: str) -> bool:
        """Whether any pack does. One in a stranger's campaign was never checked, and must not hang play."""
        for name, pack in self._packs.items():
            for key, cause in size_faults(section, pack.get(section, {})):
                raise Refused(f"{name}: {key}: {cause}.")
        return any(section in pack for pack in self._packs.values())

    def text(self, key: str) -> list[str]:
        """The ways to say `event.win`, which is `win` in `data/text/event.toml`. Empty if there are none."""
        file = key.partition(".")[0]
        if file not in self._texts:
            self._texts[file] = dict(_flattened(file, self.data(f"text.{file}")))
        return self._texts[file].get(key, [])

    @cached_property
    def plots(self) -> Plots:
        from offtime.rulebook.plots import Plots

        return Plots(self)

    @cached_property
    def begun(self) -> set[str]:
        """The plots and occasions that some story can lead to."""
        parts = ("stories", "jobs", "rumours", "story")
        if self is not rulebook() and not any(map(self.changes, parts)):
            return rulebook().begun
        found = (it for part in parts for it in leaves(self.data(part)))
        return {it for keys, it in found if "begin" in keys[-2:] or keys[-2:] == ("meanwhile", "on")}

    @cached_property
    def plain_careers(self) -> Careers:
        from offtime.rulebook.plain import plain

        return plain(self.careers)

    @cached_property
    def switches(self) -> dict[str, Switch]:
        """By id: `week.monthly_upkeep` is `monthly_upkeep` in `data/switches/week.toml`."""
        from offtime.rulebook.schema import Switch

        files = TypeAdapter(dict[str, dict[str, Switch]]).validate_python(self.data("switches"))
        return {f"{file}.{name}": it for file, switches in files.items() for name, it in switches.items()}

    @cached_property
    def usual_switches(self) -> dict[str, bool]:
        return {id: it.default for id, it in self.switches.items()}

    def sourced(self) -> dict[str, Sourced]:
        """Every table that names a source, by its dotted path."""
        sections = (name for name in SECTIONS if name != "stories")
        return {path: table for name in sections for path, table in _sourced(name, getattr(self, name))}


SECTIONS = tuple(name for name, value in vars(Rulebook).items() if isinstance(value, Section))
PARTS = (*SECTIONS, "switches", "text")
"""The top-level keys of a pack."""


def rulebook(settings: Settings | None = None) -> Rulebook:
    """The rulebook with a campaign's packs, shared between callers."""
    return _shared(tuple(settings.packs.items()) if settings else ())


@lru_cache(maxsize=8)
def _shared(packs: tuple[tuple[str, str], ...]) -> Rulebook:
    return Rulebook(dict(packs))


def _with_ids(path: str, data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if "rows" in data and "dice" in data:
        return {**data, "id": path}
    return {key: _with_ids(f"{path}.{key}", value) for key, value in data.items()}


def _flattened(path: str, data: Any) -> Iterator[tuple[str, list[str]]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _flattened(f"{path}.{key}", value)
    else:
        yield path, [data] if isinstance(data, str) else data


def _sourced(path: str, value: object) -> Iterator[tuple[str, Sourced]]:
    from offtime.rulebook.schema import Schema, Sourced

    if isinstance(value, Sourced):
        yield path, value
    if isinstance(value, Schema | dict):
        for key, inner in dict(value).items():
            yield from _sourced(f"{path}.{key}", inner)
