"""A new campaign from a JSON export. The export may be a stranger's, so all of it is checked."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from offtime.campaign.audit import MISREADINGS, entity_kinds, first_flaw
from offtime.campaign.campaign import Campaign
from offtime.campaign.create import new_campaign
from offtime.campaign.export_reader import (
    CHANGED,
    Export,
    ExportedEntity,
    ExportedLine,
    ExportedMovement,
    ExportedWeek,
    ExportedWords,
)
from offtime.campaign.json_parts import NotJson
from offtime.campaign.note_places import AHEAD, put_in_order
from offtime.campaign.set_aside import Words
from offtime.campaign.upgrades.chain import FORMAT_VERSION, Chain
from offtime.engine.entities import Row, from_json, read_entity, row_of
from offtime.engine.steps import Progress
from offtime.model.decoding import decoded
from offtime.model.errors import Refused, Unreadable, quoted
from offtime.model.json_limits import modest
from offtime.model.now import Visit
from offtime.model.records import Appearance, Entry, FinishedWeek, Movement, Record
from offtime.model.settings import Settings
from offtime.rules import game

LARGEST_EXPORT = 100 * 2**20
T = TypeVar("T")


def import_campaign(data: bytes, file_name: str, path: Path) -> None:
    """Never overwrites. The new campaign plays on with the same dice, and has nothing to undo."""
    with _blaming(file_name):
        export = Export(_text_of(data))
        del data
        chain, export_is_older = Chain(export.version), export.version < FORMAT_VERSION
        name, seed = export.value("name", str), export.value("state.seed", int)
        settings = _upgraded(Settings, chain.settings, export.value("state.settings", str))
        progress = _upgraded(Progress, chain.progress, export.value("state.progress", str))
    with new_campaign(path, name=name, seed=seed, settings=settings) as campaign, _blaming(file_name):
        campaign.history.add("{}", progress, {}, _records(export))
        _add_words(campaign, export, chain)
        # Last, because it loads the rules, and most faults can be found sooner.
        campaign.history.add_changes(_rows(export, chain))
        del export
        if export_is_older:
            _finish_upgrade(campaign)
        _check(campaign)
        put_in_order(campaign.db, campaign.progress.lines, campaign.look().now.day)


@contextmanager
def _blaming(file_name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        cause = str(refused)
    except NotJson as fault:
        cause = f"It is not JSON, or has been cut short ({fault})."
    except (OverflowError, sqlite3.DataError):
        cause = "It holds a number or a text that is too big to save."
    else:
        return
    raise Refused(f"{file_name} cannot be imported. {cause}")


def _text_of(data: bytes) -> str:
    if len(data) > LARGEST_EXPORT:
        raise Refused(f"It is over the limit of {LARGEST_EXPORT // 2**20} MB.")
    if data.startswith(b"SQLite"):
        raise Refused("It is a campaign file already, not a JSON export. Open it as it is.")
    # As it was exported, it is ASCII. Working that out would take three times its size in memory.
    return data.decode() if data.startswith(b"{\n") and data.isascii() else decoded(data, "It")


def _upgraded(kind: type[T], upgrade: Callable[[str], str], text: str) -> T:
    try:
        return from_json(kind, upgrade(modest(text)))
    except (Unreadable, RecursionError, *MISREADINGS):
        raise Refused(f"{CHANGED} (state.{kind.__name__.lower()}).") from None


def _finish_upgrade(campaign: Campaign) -> None:
    """Whatever keeps it from being finished is for `_check` to name."""
    with suppress(*MISREADINGS):
        campaign.finish_upgrade()


def _rows(export: Export, chain: Chain) -> dict[str, Row]:
    kinds, rows = entity_kinds(), {}
    for it in export.records("state.entities", ExportedEntity):
        kind = it.key.partition(":")[0]
        if kind not in kinds and kind not in chain.kinds:
            raise Refused(f"{quoted(it.key)} is a kind of thing that this Offtime does not know.")
        try:
            if (fields := chain.entity(it.key, modest(it.fields))) is not None:
                rows[it.key] = row_of(read_entity(kinds[kind], fields))
        except (Unreadable, RecursionError, *MISREADINGS):
            raise Refused(f"Its record of {quoted(it.key)} makes no sense.") from None
    return rows


def _records(export: Export) -> Iterator[Record]:
    for week in export.records("weeks", ExportedWeek):
        yield FinishedWeek(week.date, week.hex, [*map(Visit, week.boxes, week.dice)], week.events)
    for it in export.records("ledger", ExportedMovement):
        yield Movement(it.date, it.account, it.amount, it.kind, it.memo)
    yield from export.records("state.appearances", Appearance)


def _add_words(campaign: Campaign, export: Export, chain: Chain) -> None:
    for it in export.records("journal", ExportedLine):
        if it.kind == "note":
            after = AHEAD if it.awaits and it.ahead else campaign.journal.end()
            campaign.notes.add(it.text, it.date, it.hex, after, it.awaits)
        else:
            kind = chain.line_kind(it.kind, it.text)
            campaign.history.add_records(
                [Entry(it.date, it.hex, kind, it.text, it.rolls, it.mentions, it.changes, it.asked)]
            )
    if export.has("set_aside"):
        scraps = [Words(it.label, it.text) for it in export.records("set_aside", ExportedWords)]
        campaign.set_aside.add(reversed(scraps))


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
