"""Reading a whole campaign to find what is wrong with it. Too slow for every opening, so it is run on an
import, and to explain a failure."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from offtime.campaign.history import History
from offtime.campaign.journal import Journal
from offtime.engine.entities import from_json, read_entity
from offtime.engine.steps import Progress
from offtime.engine.turn import Turn
from offtime.model.character import STATS, Character
from offtime.model.ehex import DIGITS
from offtime.model.entity import Entity
from offtime.model.errors import Refused, in_words, quoted
from offtime.model.hexes import read_hex
from offtime.model.now import Now, Week
from offtime.model.settings import Settings
from offtime.model.world import Sector, World
from offtime.rules import game

MISREADINGS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
"""What code raises when it is handed data of the wrong shape."""


class FaultyPacks(Refused):
    """The file is sound, and a backup would not help."""


@contextmanager
def blaming_packs(settings: Callable[[], Settings]) -> Iterator[None]:
    """No check can foresee all that a pack does to the rules. Without one, a failure is the program's own."""
    try:
        yield
    except (*MISREADINGS, RecursionError) as error:
        if not (packs := settings().packs):
            raise
        cause = in_words(error)
        raise Refused(
            f"That cannot be done under the house rules in {', '.join(packs)} ({cause})."
        ) from error


def entity_kinds() -> dict[str, type[Entity]]:
    game.steps()
    kinds = Entity.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.KIND: kind for kind in kinds if "KIND" in vars(kind)}


def first_flaw(db: sqlite3.Connection) -> str:
    """A sentence, or empty text for a sound campaign."""
    for part, check in _CHECKS.items():
        try:
            check(db)
        except FaultyPacks:
            raise
        except Refused as refused:
            return str(refused)
        except MISREADINGS:
            return f"Its {part} cannot be read."
    return ""


def _column_types(db: sqlite3.Connection) -> None:
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for _, column, kind, *_ in db.execute(f"PRAGMA table_info({table})").fetchall():
            query = f"SELECT 1 FROM {table} WHERE typeof({column}) NOT IN ('null', lower(?))"
            if kind and db.execute(query, (kind,)).fetchone():
                raise Refused(f"Its {table} table has the wrong kind of value as a row's {column}.")


def _settings(db: sqlite3.Connection) -> None:
    ((seed, settings),) = db.execute("SELECT seed, settings FROM campaign").fetchall()
    int(seed)
    if packs := from_json(Settings, settings).packs:
        # The checker is slow to import, and most commands never need it.
        from offtime.campaign.pack_faults import faults_in

        if faults := faults_in(packs, stored=True):
            advice = "The campaign's house rules have faults. `offtime rules remove` takes a pack out."
            raise FaultyPacks("\n".join([advice, *faults]))


def _entities(db: sqlite3.Connection) -> None:
    kinds = entity_kinds()
    for key, row in History(db).everything():
        entity = read_entity(kinds[key.partition(":")[0]], row.json)
        if entity.key != key or not _is_whole(entity):
            raise Refused(f"Its record of {quoted(key)} makes no sense.")


def _is_whole(entity: Entity) -> bool:
    match entity:
        case World():
            return bool(read_hex(entity.hex) == entity.hex and re.fullmatch(r"\S{7}-\S", entity.uwp))
        case Character():
            return all(0 <= entity.scores.get(stat, -1) < len(DIGITS) for stat in STATS)
    return True


def _position(db: sqlite3.Connection) -> None:
    (settings,) = db.execute("SELECT settings FROM campaign").fetchone()
    table = Turn(History(db), Progress([]), seed=0, settings=from_json(Settings, settings)).table()
    now = table.get(Now)
    needed: list[tuple[type[Entity], str]] = [(Week, ""), (Sector, ""), (World, now.hex)]
    for kind, id in needed + [(Character, id) for id in now.party]:
        if not table.find(kind, id):
            raise Refused(f"It has no record of {quoted(f'{kind.KIND} {id}'.strip())}.")


def _question(db: sqlite3.Connection) -> None:
    progress = History(db).progress()
    options = [option.id for option in progress.question.options] if progress.question else []
    if not progress.agenda or not progress.question or progress.question.default not in options:
        raise Refused("It has no question to go on from.")


def _journal(db: sqlite3.Connection) -> None:
    for _ in Journal(db).every_line():
        pass
    Journal(db).weeks()


_CHECKS = {
    "tables": _column_types,
    "seed or settings": _settings,
    "records of people, worlds and things": _entities,
    "date and place": _position,
    "latest turn": _question,
    "journal": _journal,
}
