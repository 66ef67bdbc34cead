"""What the game takes from the player's notes: new people, places and threads, and whom to bring back.

A note is not a turn, so what it makes is saved before every turn, where undo cannot reach it.
"""

import sqlite3
import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from offtime.campaign.history import History
from offtime.campaign.journal import Journal
from offtime.campaign.names import Link, Names
from offtime.campaign.whereabouts import whereabouts
from offtime.engine.entities import row_of, to_json
from offtime.engine.steps import Call
from offtime.engine.table import Table
from offtime.engine.turn import Turn
from offtime.model.entity import Entity
from offtime.model.errors import quoted
from offtime.model.naming import Bracket, brackets, folded, without_brackets
from offtime.model.now import Now
from offtime.model.person import Person, TakenName
from offtime.model.records import Appearance
from offtime.model.story import HERE, Lately
from offtime.rules import game

HEARD = "note.heard"
NOTES_HEARD = 20
CHARACTERS_HEARD = 20_000
"""They are read each week, and whenever they change."""


def make_new_names(db: sqlite3.Connection, turn: Turn, text: str) -> list[Entity]:
    """Whatever the note has in brackets that nothing is called yet. Nothing else in `turn` is saved."""
    if not (unknown := _unknown(Names(db), turn, text)):
        return []
    # The rules are slow to import, and most notes make nothing.
    from offtime.rules.overrides.noted import make, new_names

    made = []
    for it in new_names(turn.table(), unknown):
        table = turn.table(Call(HEARD, place=f"note/{folded(it.words)}"))
        made.append(_saved(db, make(table, it.kind, it.words), table.say("oracle.what")))
    return made


def _unknown(names: Names, turn: Turn, text: str) -> list[Bracket]:
    # The step that is asking has not yet saved its people.
    on_show = {folded(it.name) for line in turn.progress.lines for it in line.mentions}
    on_show |= {it.split()[0] for it in on_show if it}
    each = {(it.kind, folded(it.words)): it for it in brackets(text)}.values()
    return [it for it in each if folded(it.words) not in on_show and not names.called(it.words, kind=it.kind)]


def _saved(db: sqlite3.Connection, entity: Entity, what: str) -> Entity:
    """Under an id that no turn will give out."""
    history, prefix = History(db), entity.id.rstrip("0123456789")
    ids = (f"{prefix}n{n}" for n in count(1 + history.count_outside_turns(entity.KIND)))
    entity = replace(entity, id=next(id for id in ids if not history.has_held(f"{entity.KIND}:{id}")))
    history.add_outside_turns(entity.key, row_of(entity), Journal(db).end())
    if isinstance(entity, Person):
        history.add_records([Appearance(entity.seen, entity.at, entity.id, what)], outside_turns=True)
        if not history.has_held((taken := TakenName(id=entity.name)).key):
            history.add_outside_turns(taken.key, row_of(taken), 0)
    return entity


def take_back(db: sqlite3.Connection, named: list[Link]) -> list[str]:
    """Of what a mended or deleted note had `named`: whatever a note made and nothing else has used."""
    history, gone = History(db), []
    # An aside may be open on it, with nothing saved yet.
    under_way = to_json(replace(history.progress(), question=None))
    for key, name in {it.key: it.name for it in named if it.key}.items():
        if not history.is_untouched(key) or f'{key.partition(":")[2]}"' in under_way:
            continue
        if not Journal(db).search(about=key, last=1):
            history.remove_outside_turns(key)
            if key.startswith(f"{Person.KIND}:"):
                history.remove_outside_turns(TakenName(id=name).key)
            gone.append(name)
    return gone


def news_of(made: list[Entity]) -> list[str]:
    each = [f"{it.KIND} {quoted(_name(it))}" for it in made]
    return [f"New in the story: {', '.join(each)}."] if each else []


def _name(entity: Entity) -> str:
    return str(getattr(entity, "name", "") or getattr(entity, "text", ""))


def listen(db: sqlite3.Connection, turn: Turn) -> None:
    """Before a turn is played. The step that is asking goes first, so that its question stays true."""
    query = "SELECT after, day, hex, text FROM notes WHERE NOT deleted ORDER BY after DESC, rank DESC LIMIT ?"
    notes, agenda = db.execute(query, (NOTES_HEARD,)).fetchall(), turn.progress.agenda
    if not (notes or History(db).row(Lately().key)) or any(it.step == HEARD for it in agenda[:1]):
        return
    heard = zlib.crc32(repr(([text for *_, text in notes], turn.progress.week)).encode())
    if heard == turn.progress.heard:
        return
    turn.progress.heard = heard
    table, journal, left, people = turn.table(), Journal(db), CHARACTERS_HEARD, list[str]()
    today = list[_Note]()
    for place, day, hex, text in notes:
        pace = table.rules.story.pace
        if left > 0 and len({*people}) < pace.most_written_of and table.now.day - day <= pace.days_written_of:
            links = journal.links(text[:left], place)
            keys = (it.key.partition(":") for it in reversed(links))
            people += [id for kind, _, id in keys if kind == Person.KIND]
            if day == table.now.day and any(_invented(table, it) for it in links):
                party_at = _party_at(table.now, hex, is_fresh=place >= journal.end())
                today.append(_Note(text[:left], place, links, party_at))
            left -= len(text)
    written = [*dict.fromkeys(people)][: table.rules.story.pace.most_written_of][::-1] if people else []
    placed = _placed(table, journal, today[::-1])
    # It is still waiting if the asking step has more than one question.
    if waiting := next((n for n, it in enumerate(agenda) if it.step == HEARD), 0):
        earlier = agenda[waiting].args.get("placed", {})
        agenda[waiting] = Call(HEARD, {"people": written, "placed": earlier | placed})
    elif placed or written != (table.peek(Lately) or Lately()).written:
        agenda.insert(1, Call(HEARD, {"people": written, "placed": placed}))


def has_a_note_for(db: sqlite3.Connection, day: int) -> bool:
    query = "SELECT day FROM notes WHERE NOT deleted ORDER BY after DESC, rank DESC LIMIT ?"
    return (day,) in db.execute(query, (NOTES_HEARD,)).fetchall()


def as_if_heard(db: sqlite3.Connection, turn: Turn) -> Table:
    """With people where the notes have put them, as an aside will find them. `turn` is not to be saved."""
    listen(db, turn)
    game.steps()
    for call in turn.progress.agenda:
        if call.step == HEARD:
            turn.rehearse(call)
    return turn.table()


class _Note(NamedTuple):
    text: str
    place: int
    links: Sequence[Link]
    party_at: str | None


def _placed(table: Table, journal: Journal, notes: list[_Note]) -> dict[str, str]:
    """Where today's notes, oldest first, have put the player's own people."""
    placed, named = dict[str, str](), set[str]()
    for text, place, links, party_at in notes:
        own = {it.id: it for link in links if (it := _invented(table, link))}
        if party_at == HERE:
            # Someone who is made in jump is a fellow passenger.
            made = (id for id, it in own.items() if it.met == table.now.day and it.meetings == 1)
            placed |= {id: HERE for id in made if id not in named}
        named |= own.keys()
        if "[[" in text:
            # A description may name a world.
            text = without_brackets(text, as_named=True)
            links = journal.links(text, place)
        for id, where in whereabouts(text, links, table.rules.text).items():
            if id in own and (at := party_at if where == HERE else where) is not None:
                placed[id] = at
    return placed


def _invented(table: Table, link: Link) -> Person | None:
    kind, _, id = link.key.partition(":")
    person = table.peek(Person, id) if kind == Person.KIND else None
    return person if person and person.invented else None


def _party_at(now: Now, hex: str, *, is_fresh: bool) -> str | None:
    """When today's note was written: at its hex, or in jump, which is `HERE`. None if that is past."""
    if now.away == "jump":
        return HERE if is_fresh else None
    return hex if hex == now.hex else None
