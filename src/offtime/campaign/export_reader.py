"""Reading a JSON export a record at a time, so that the first fault ends it and memory stays small."""

from collections.abc import Iterator
from typing import Annotated, TypeVar, cast

from pydantic import BaseModel, BeforeValidator, ValidationError

from offtime.campaign.json_parts import NotJson, Part
from offtime.campaign.note_places import Awaited
from offtime.campaign.upgrades.chain import FORMAT_VERSION
from offtime.engine.entities import adapter
from offtime.model.calendar import read_date
from offtime.model.errors import Refused, quoted
from offtime.model.json_limits import modest
from offtime.model.records import Mention, Roll

T = TypeVar("T")
CHANGED = "Part of it is missing or has been changed"
_MOST_FAULTS = 1000
_Day = Annotated[int, BeforeValidator(lambda text: read_date(str(text)))]


class ExportedWeek(BaseModel):
    date: _Day
    hex: str
    boxes: list[int]
    dice: list[int | None]
    events: list[int]


class ExportedMovement(BaseModel):
    date: _Day
    account: str
    amount: int
    kind: str
    memo: str


class ExportedLine(BaseModel):
    date: _Day
    hex: str = ""
    kind: str
    text: str
    rolls: tuple[Roll, ...] = ()
    mentions: tuple[Mention, ...] = ()
    changes: tuple[str, ...] = ()
    asked: str = ""
    awaits: Awaited | None = None
    ahead: bool = False


class ExportedWords(BaseModel):
    label: str
    text: str


class ExportedEntity(BaseModel):
    key: str
    fields: str


class Export:
    """Its parts go by names such as `journal` and `state.seed`."""

    def __init__(self, text: str) -> None:
        self._parts = Part.of(text).members()
        state = self._parts["state"].members() if "state" in self._parts else {}
        self._parts |= {f"state.{key}": part for key, part in state.items()}
        self.version = self.value("state.version", int) if "version" in state else 0
        if self.version < 1:
            raise Refused("It is not Offtime's JSON export.")
        if self.version > FORMAT_VERSION:
            raise Refused("It was exported by a newer Offtime. Upgrade to import it.")

    def has(self, name: str) -> bool:
        return name in self._parts

    def value(self, name: str, kind: type[T]) -> T:
        return _read(self._part(name), name, kind)

    def records(self, name: str, kind: type[T]) -> Iterator[T]:
        part = self._part(name)
        if not part.is_list:
            raise Refused(f"{CHANGED} ({quoted(name)} is not a list).")
        return (_read(it, f"{name}.{number}", kind) for number, it in enumerate(part.items()))

    def _part(self, name: str) -> Part:
        if not self.has(name):
            raise Refused(f"{CHANGED} (there is no {quoted(name)}).")
        return self._parts[name]


def _read(part: Part, name: str, kind: type[T]) -> T:
    try:
        return cast(T, adapter(cast(type, kind)).validate_json(modest(part.text)))
    except ValidationError as error:
        # Pydantic can only list them all.
        if error.error_count() > _MOST_FAULTS:
            raise Refused(f"{CHANGED} ({quoted(name)}).") from None
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            fault = first["msg"].removeprefix("Invalid JSON: ").partition(" at line")[0]
            raise NotJson(part.whole, part.start, f"{fault}, in the record that begins") from None
        where = ".".join(map(str, [name, *first["loc"]]))
        raise Refused(f"{CHANGED} ({quoted(where)}: {first['msg']}).") from None
