"""A new campaign from a JSON export. The export may be a stranger's, so all of it is checked."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from offtime.campaign.audit import MISREADINGS, entity_kinds, first_flaw, in_brief
from offtime.campaign.campaign import Campaign
from offtime.campaign.create import new_campaign
from offtime.campaign.note_places import AHEAD, Awaited, put_in_order
from offtime.campaign.set_aside import Words
from offtime.campaign.upgrades.chain import FORMAT_VERSION, Chain
from offtime.engine.entities import Row, from_json, row_of
from offtime.engine.steps import Progress
from offtime.model.calendar import read_date
from offtime.model.decoding import decoded
from offtime.model.errors import Refused, Unreadable, quoted
from offtime.model.now import Visit
from offtime.model.records import Appearance, Entry, FinishedWeek, Mention, Movement, Record, Roll
from offtime.model.settings import Settings
from offtime.rules import game

LARGEST_EXPORT = 100 * 2**20
B = TypeVar("B", bound=BaseModel)
T = TypeVar("T")
_Day = Annotated[int, BeforeValidator(lambda text: read_date(str(text)))]


class _Version(BaseModel):
    version: int = Field(ge=1)


class _Marked(BaseModel):
    state: _Version


class _Week(BaseModel):
    date: _Day
    hex: str
    boxes: list[int]
    dice: list[int | None]
    events: list[int]


class _Movement(BaseModel):
    date: _Day
    account: str
    amount: int
    kind: str
    memo: str


class _Line(BaseModel):
    date: _Day
    hex: str = ""
    kind: str
    text: str
    rolls: tuple[Roll, ...] = ()
    mentions: tuple[Mention, ...] = ()
    awaits: Awaited | None = None
    ahead: bool = False


class _Words(BaseModel):
    label: str
    text: str


class _Entity(BaseModel):
    key: str
    fields: str


class _State(BaseModel):
    version: int
    seed: int
    settings: str
    progress: str
    entities: list[_Entity]
    appearances: list[Appearance]


class _Export(BaseModel):
    name: str
    weeks: list[_Week]
    ledger: list[_Movement]
    journal: list[_Line]
    set_aside: list[_Words] = []
    state: _State


def import_campaign(data: bytes, file_name: str, path: Path) -> None:
    """Never overwrites. The new campaign plays on with the same dice, and has nothing to undo."""
    try:
        export = _read(data)
        state, chain = export.state, Chain(export.state.version)
        rows = _rows(state.entities, chain)
        settings = _upgraded(Settings, chain.settings, state.settings)
        progress = _upgraded(Progress, chain.progress, state.progress)
    except Refused as refused:
        raise _refusal(file_name, refused) from None
    with new_campaign(path, name=export.name, seed=state.seed, settings=settings) as campaign:
        try:
            _fill(campaign, export, progress, rows)
            _check(campaign)
            put_in_order(campaign.db, progress.lines, campaign.look().now.day)
        except Refused as refused:
            raise _refusal(file_name, refused) from None
        except (OverflowError, sqlite3.DataError):
            raise _refusal(file_name, "It holds a number or a text that is too big to save.") from None


def _refusal(file_name: str, cause: object) -> Refused:
    return Refused(f"{file_name} cannot be imported. {cause}")


def _read(data: bytes) -> _Export:
    if len(data) > LARGEST_EXPORT:
        raise Refused(f"It is over the limit of {LARGEST_EXPORT // 2**20} MB.")
    if data.startswith(b"SQLite"):
        raise Refused("It is a campaign file already, not a JSON export. Open it as it is.")
    text = decoded(data, "It")
    if _parsed(_Marked, text, "It is not Offtime's JSON export").state.version > FORMAT_VERSION:
        raise Refused("It was exported by a newer Offtime. Upgrade to import it.")
    return _parsed(_Export, text, "Part of it is missing or has been changed")


def _parsed(shape: type[B], text: str, otherwise: str) -> B:
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            otherwise = "It is not JSON, or has been cut short"
        raise Refused(f"{otherwise} ({in_brief(error)}).") from None


def _upgraded(kind: type[T], upgrade: Callable[[str], str], text: str) -> T:
    try:
        return from_json(kind, upgrade(text))
    except (Unreadable, RecursionError, *MISREADINGS):
        raise Refused(f"Part of it is missing or has been changed (state.{kind.__name__.lower()}).") from None


def _rows(entities: list[_Entity], chain: Chain) -> dict[str, Row]:
    kinds, rows = entity_kinds(), {}
    for it in entities:
        kind = it.key.partition(":")[0]
        if kind not in kinds and kind not in chain.kinds:
            raise Refused(f"{quoted(it.key)} is a kind of thing that this Offtime does not know.")
        try:
            if (fields := chain.entity(it.key, it.fields)) is not None:
                rows[it.key] = row_of(from_json(kinds[kind], fields))
        except (Unreadable, RecursionError, *MISREADINGS):
            raise Refused(f"Its record of {quoted(it.key)} makes no sense.") from None
    return rows


def _fill(campaign: Campaign, export: _Export, progress: Progress, rows: dict[str, Row]) -> None:
    records: list[Record] = [
        *(FinishedWeek(it.date, it.hex, [*map(Visit, it.boxes, it.dice)], it.events) for it in export.weeks),
        *(Movement(it.date, it.account, it.amount, it.kind, it.memo) for it in export.ledger),
        *export.state.appearances,
    ]
    campaign.history.add("{}", progress, rows, records)
    for it in export.journal:
        if it.kind == "note":
            after = AHEAD if it.awaits and it.ahead else campaign.journal.end()
            campaign.notes.add(it.text, it.date, it.hex, after, it.awaits)
        else:
            campaign.history.add_records([Entry(it.date, it.hex, it.kind, it.text, it.rolls, it.mentions)])
    campaign.set_aside.add(Words(it.label, it.text) for it in reversed(export.set_aside))


def _check(campaign: Campaign) -> None:
    if flaw := first_flaw(campaign.db):
        raise Refused(flaw)
    for call in campaign.progress.agenda:
        if call.step not in game.steps():
            raise Refused(f"It waits on a rule, {quoted(call.step)}, that this Offtime does not have.")
    unexplained = Counter(campaign.look().now.balances)
    for movement in campaign.journal.ledger():
        unexplained[movement.account] -= movement.amount
    for account, amount in unexplained.items():
        if amount:
            raise Refused(f"Its ledger does not add up to the balance of account {quoted(account)}.")
