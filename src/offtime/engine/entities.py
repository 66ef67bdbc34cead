"""The entities that a turn has loaded, and what it has changed in them."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from offtime.model.entity import Entity
from offtime.model.errors import Unreadable

E = TypeVar("E", bound=Entity)
T = TypeVar("T")


class Row(NamedTuple):
    shelf: str
    json: str


class Store(Protocol):
    def row(self, key: str) -> Row | None: ...

    def rows(self, kind: str, shelf: str | None) -> Mapping[str, Row]: ...


class MemoryStore:
    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._rows = {entity.key: row_of(entity) for entity in entities}

    def row(self, key: str) -> Row | None:
        return self._rows.get(key)

    def rows(self, kind: str, shelf: str | None) -> dict[str, Row]:
        return {key: row for key, row in self._rows.items() if _is_on(key, row.shelf, kind, shelf)}

    def apply(self, changes: Mapping[str, Row | None]) -> None:
        self._rows = {key: row for key, row in {**self._rows, **changes}.items() if row}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object) -> str:
    """Defaults are left out to keep the file small, so changing a default changes the save format."""
    return _adapter(cast(type, type(value))).dump_json(value, exclude_defaults=True).decode()


def from_json(kind: type[T], json: str | bytes) -> T:
    try:
        return cast(T, _adapter(cast(type, kind)).validate_json(json))
    except ValidationError as error:
        raise Unreadable(f"A saved record ({kind.__name__.lower()}) cannot be read.") from error


def row_of(entity: Entity) -> Row:
    return Row(entity.shelf, to_json(entity))


def _is_on(key: str, its_shelf: str, kind: str, shelf: str | None) -> bool:
    return key.startswith(f"{kind}:") and shelf in (None, its_shelf)


class Entities:
    """Loads on use. After each step its changes are kept or dropped; the store is never written."""

    def __init__(self, store: Store) -> None:
        self.changes: dict[str, Row | None] = {}
        self._store = store
        self._loaded: dict[str, Entity | None] = {}
        self._kept: dict[str, Row | None] = {}
        self._touched: dict[str, Entity | None] = {}

    def find(self, kind: type[E], id: str) -> E | None:
        key = f"{kind.KIND}:{id}"
        if key not in self._loaded:
            if key not in self._kept:
                self._kept[key] = self._store.row(key)
            row = self._kept[key]
            self._loaded[key] = from_json(kind, row.json) if row else None
        self._touched[key] = entity = self._loaded[key]
        return cast(E | None, entity)

    def all(self, kind: type[E], shelf: str | None) -> list[E]:
        stored = self._store.rows(kind.KIND, shelf)
        for key, row in stored.items():
            self._kept.setdefault(key, row)
        keys = {*stored}
        for newer in (self.changes, self._touched):
            keys.update(key for key, it in newer.items() if it and _is_on(key, it.shelf, kind.KIND, shelf))
        # Shorter first, so that t9 comes before t10.
        found = (self.find(kind, key.partition(":")[2]) for key in sorted(keys, key=lambda k: (len(k), k)))
        return [entity for entity in found if entity and shelf in (None, entity.shelf)]

    def put(self, key: str, entity: Entity | None) -> None:
        self._loaded[key] = self._touched[key] = entity

    def keep(self) -> None:
        for key, entity in self._touched.items():
            row = row_of(entity) if entity else None
            if key not in self._kept or row != self._kept[key]:
                self.changes[key] = self._kept[key] = row
        self._touched.clear()

    def drop(self) -> None:
        for key in self._touched:
            del self._loaded[key]
        self._touched.clear()
