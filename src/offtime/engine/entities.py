"""The entities that a turn has loaded, and what it has changed in them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from offtime.model.entity import Entity
from offtime.model.errors import Unreadable
from offtime.model.json_limits import modest
from offtime.model.memo import Memo

E = TypeVar("E", bound=Entity)
T = TypeVar("T")


class Row(NamedTuple):
    shelf: str
    json: str


@dataclass
class _Formed:
    form: str = ""


class Store(Protocol):
    def row(self, key: str) -> Row | None: ...

    def rows(self, kind: str, shelf: str | None) -> Mapping[str, Row]: ...


class MemoryStore:
    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._rows = {entity.key: row_of(entity) for entity in entities}

    def row(self, key: str) -> Row | None:
        return self._rows.get(key)

    def rows(self, kind: str, shelf: str | None) -> dict[str, Row]:
        on_shelf = (it for it in self._rows.items() if shelf is None or it[1].shelf == shelf)
        return {key: row for key, row in on_shelf if key.startswith(f"{kind}:")}

    def apply(self, changes: Mapping[str, Row | None]) -> None:
        for key, row in changes.items():
            if row:
                self._rows[key] = row
            else:
                self._rows.pop(key, None)


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    """Slow to make, so a server asks for each before its first answer."""
    return TypeAdapter(kind)


def to_json(value: object) -> str:
    """Defaults are left out to keep the file small, so changing a default changes the save format."""
    kind: type = type(value)
    return adapter(kind).serializer.to_json(value, exclude_defaults=True).decode()


def from_json(kind: type[T], json: str) -> T:
    """An unknown field is refused, or renaming one would lose its data in silence."""
    try:
        return cast(T, adapter(cast(type, kind)).validate_json(modest(json), extra="forbid"))
    except ValidationError as error:
        raise Unreadable(f"A saved record ({kind.__name__.lower()}) cannot be read.") from error


def read_entity(kind: type[E], json: str) -> E:
    """As whichever of its kind's forms it was saved."""
    if not kind.FORMS:
        return from_json(kind, json)
    try:
        form = kind.FORMS[adapter(_Formed).validate_json(json).form]
    except (ValidationError, KeyError) as error:
        raise Unreadable(f"A saved record ({kind.KIND}) cannot be read.") from error
    return cast(E, from_json(form, json))


def row_of(entity: Entity) -> Row:
    return Row(entity.shelf, to_json(entity))


SHARED = Memo[tuple[str, str], Entity](1_000_000)
"""By kind and JSON: entities that are only read, which any turn or page may use. Parsing is slow."""


def _shared(kind: type[Entity], json: str) -> Entity:
    return SHARED.get((kind.KIND, json)) or SHARED.keep((kind.KIND, json), read_entity(kind, json), len(json))


_AHEAD: dict[tuple[str, str], Entity] = {}
"""By kind and JSON: copies that nobody has had yet. Whoever takes one out owns it."""


def _own(kind: type[Entity], json: str) -> Entity:
    return _AHEAD.pop((kind.KIND, json), None) or read_entity(kind, json)


class Entities:
    """Loads on use. After each step its changes are kept or dropped; the store is never written."""

    def __init__(self, store: Store) -> None:
        self.changes: dict[str, Row | None] = {}
        self._store = store
        self._loaded: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        """By kind and id; None for one that does not exist."""
        self._borrowed: set[tuple[str, str]] = set()
        """Those of `_loaded` that may be shared."""
        self._of_class: defaultdict[str, dict[type, list[Any]]] = defaultdict(dict)
        """By kind: those of `_loaded` that are of a class. Forgotten whenever that kind's change."""
        self._shelves_loaded: defaultdict[str, set[str | None]] = defaultdict(set)
        self._kept: dict[str, Row | None] = {}
        self._touched: dict[tuple[str, str], Entity | None] = {}
        """What the running step has been handed, and so may have changed."""

    def find(self, kind: type[E], id: str) -> E | None:
        """A copy that may be changed."""
        loaded, key = self._loaded[kind.KIND], (kind.KIND, id)
        if id in loaded and key not in self._borrowed:
            entity = loaded[id]
        else:
            entity = self._load(kind, id, _own)
            self._borrowed.discard(key)
        self._touched[key] = entity
        return entity if isinstance(entity, kind) else None

    def peek(self, kind: type[E], id: str) -> E | None:
        """Never change it, since it may be shared."""
        loaded = self._loaded[kind.KIND]
        entity = loaded[id] if id in loaded else self._borrow(kind, id)
        return entity if isinstance(entity, kind) else None

    def _borrow(self, kind: type[Entity], id: str) -> Entity | None:
        self._borrowed.add((kind.KIND, id))
        return self._load(kind, id, _shared)

    def _load(
        self, kind: type[Entity], id: str, read: Callable[[type[Entity], str], Entity]
    ) -> Entity | None:
        key = f"{kind.KIND}:{id}"
        if key not in self._kept:
            self._kept[key] = self._store.row(key)
        row = self._kept[key]
        entity = self._loaded[kind.KIND][id] = read(kind, row.json) if row else None
        self._of_class.pop(kind.KIND, None)
        return entity

    def all(self, kind: type[E], shelf: str | None, where: Callable[[E], object] | None) -> list[E]:
        # Shorter first, so that t9 comes before t10.
        ids = sorted([(len(it.id), it.id) for it in filter(where, self.peek_all(kind, [shelf]))])
        return [it for _, id in ids if (it := self.find(kind, id))]

    def peek_all(self, kind: type[E], shelves: Collection[str | None]) -> list[E]:
        """None stands for every shelf."""
        for shelf in shelves:
            if shelf not in self._shelves_loaded[kind.KIND]:
                self._load_shelf(kind, shelf)
        classes = self._of_class[kind.KIND]
        if kind not in classes:
            classes[kind] = [it for it in self._loaded[kind.KIND].values() if isinstance(it, kind)]
        return [*classes[kind]] if None in shelves else [it for it in classes[kind] if it.shelf in shelves]

    def _load_shelf(self, kind: type[Entity], shelf: str | None) -> None:
        self._shelves_loaded[kind.KIND].add(shelf)
        self._kept = {**self._store.rows(kind.KIND, shelf), **self._kept}
        for key, row in self._kept.items():
            if row and shelf in (None, row.shelf):
                its_kind, _, id = key.partition(":")
                if its_kind == kind.KIND and id not in self._loaded[its_kind]:
                    self._borrow(kind, id)

    def copy_ahead(self) -> None:
        """Parse all that is loaded once more, for a later turn to take. The store is not read."""
        loaded = (it for of_a_kind in self._loaded.values() for it in of_a_kind.values() if it)
        saved = {(it.KIND, row.json): type(it) for it in loaded if (row := self._kept.get(it.key))}
        copies = {(name, json): _own(kind, json) for (name, json), kind in saved.items()}
        _AHEAD.clear()
        _AHEAD.update(copies)

    def put(self, kind: str, id: str, entity: Entity | None) -> None:
        self._loaded[kind][id] = self._touched[kind, id] = entity
        self._borrowed.discard((kind, id))
        self._of_class.pop(kind, None)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Whatever is found inside this block may be changed, even for a page."""
        yield

    def keep(self) -> None:
        for (kind, id), entity in self._touched.items():
            key, row = f"{kind}:{id}", row_of(entity) if entity else None
            if key not in self._kept or row != self._kept[key]:
                self.changes[key] = self._kept[key] = row
        self._touched.clear()

    def forget_shelved(self) -> None:
        """Between turns: unload whatever has left the shelves in use, so that `all` does not slow down."""
        for kind, shelves in self._shelves_loaded.items():
            if None not in shelves:
                self._loaded[kind] = {
                    id: it for id, it in self._loaded[kind].items() if it and it.shelf in shelves
                }
        self._of_class.clear()

    def drop(self) -> None:
        for kind, id in self._touched:
            del self._loaded[kind][id]
            self._shelves_loaded.pop(kind, None)
        self._touched.clear()
        self._of_class.clear()


class OnlyRead(Entities):
    """For a page: nearly all that it finds is shared."""

    _shares = True

    def find(self, kind: type[E], id: str) -> E | None:
        return self.peek(kind, id) if self._shares and not kind.CHANGES_WHEN_READ else super().find(kind, id)

    @contextmanager
    def changing(self) -> Iterator[None]:
        self._shares = False
        yield
        self._shares = True
