"""What a sheet's possessions become: kit from the price list, tickets, a ship or a membership."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from offtime.model.character import Character
from offtime.model.item import Condition, Item
from offtime.rulebook.prose import plural, singular
from offtime.rules.core import kit
from offtime.rules.sheets.lexicon import Lexicon, lexicon
from offtime.rules.sheets.reading import Reading, Way
from offtime.rules.sheets.things import Thing, ammunition


def wares_of(lex: Lexicon, thing: Thing) -> tuple[str, ...]:
    key = lex.key(thing.name)
    return lex.wares.get(key) or ((lex.stand_ins[key],) if key in lex.stand_ins else ())


def read_kit(reading: Reading, things: list[Thing], *, trained: Mapping[str, int], guess: bool) -> None:
    """`trained` has their levels by skill and by weapon. With `guess`, a near name will do."""
    lex = lexicon(reading.table.rules)
    wares = lex.rules.gear.wares

    def likeliest(thing: Thing) -> list[str]:
        among = wares_of(lex, thing)
        return sorted(among, key=lambda it: (-trained.get(it, -1), -trained.get(wares[it].skill, -1)))

    firsts = [likeliest(it)[:1] for it in things]
    for place, thing in enumerate(things):
        key = lex.key(thing.name)
        if key in lex.tas:
            reading.who.tas = True
            reading.fact(thing.typed, "tas", "")
        elif key in lex.ships:
            read_ship(reading, thing, lex.ships[key])
        elif thing.is_ship:
            types = [it.type for it in lex.rules.ship.designs.values()]
            reading.add(
                thing.typed,
                reading.as_note(thing.typed),
                note=reading.table.say("sheet.why.unknown_ship", types=types),
            )
        elif key in lex.noted:
            reading.add(
                thing.typed, reading.as_note(thing.typed), note=reading.table.say("sheet.why.no_rule")
            )
        elif among := likeliest(thing):
            _read_ware(reading, thing, among)
        elif ammunition(lex, thing.name)[0]:
            # It most likely belongs to the gun just before it, or else to the first.
            near = [*firsts[max(0, place - 1) : place], *firsts]
            held = [*(it for ids in near for it in ids), *(it.what for it in reading.who.kit)]
            _read_ammunition(reading, thing, [it for it in dict.fromkeys(held) if it in lex.rules.gear.loads])
        else:
            _read_unknown(reading, thing, guess=guess)


def read_ship(reading: Reading, thing: Thing, design: str) -> None:
    """A traveller keeps one ship, and each repeat of it pays off some years, as on mustering out."""
    table, who = reading.table, reading.who
    muster, type = table.rules.careers.muster, table.rules.ship.designs[design].type
    if who.ship not in ("", design):
        reading.add(thing.typed, reading.as_note(thing.typed), note=table.say("sheet.why.one_ship"))
        return
    repeats = thing.quantity - (not who.ship)
    who.ship, notes = design, []
    if repeats and table.rules.ship.designs[design].title != "loan":
        paid = who.ship_years_paid + repeats * muster.ship_repeat_years
        who.ship_years_paid = min(paid, muster.ship_mortgage_years)
        notes.append(table.say("sheet.why.ship_again", years=who.ship_years_paid))
    elif repeats:
        notes.append(table.say("sheet.why.one_ship"))
    way = Way(table.say("sheet.became.ship", value=type))
    if thing.asides:
        way = reading.as_note(thing.typed)._replace(label=way.label)
        notes.append(table.say("sheet.why.rest_noted"))
    reading.add(thing.typed, way, note=" ".join(notes))


def owning(reading: Reading, item: Item) -> Way:
    def give(who: Character) -> None:
        kit.give(who, replace(item))

    ware = kit.ware_of(reading.table, item)
    label = kit.label(reading.table, item)
    if ware and ware.name != item.name:
        label = reading.table.say("sheet.became.stand_in", item=label, ware=ware.name)
    return Way(label, give)


def _read_ware(reading: Reading, thing: Thing, among: list[str]) -> None:
    table, lex = reading.table, lexicon(reading.table.rules)
    items = [_listed(reading, it, thing) for it in among]
    notes = [table.say("sheet.why.cascade", among=", ".join(it.name for it in items))] if among[1:] else []
    if lex.key(thing.name) not in lex.wares:
        _read_stand_in(reading, thing, among[0])
        return
    if spare := _marks(reading, thing.asides)[1]:
        notes.append(table.say("sheet.why.asides", asides=", ".join(spare)))
    renamed = thing.name.lower() not in (items[0].name.lower(), plural(items[0].name).lower())
    reading.add(thing.typed, *(owning(reading, it) for it in items), note=" ".join(notes), renamed=renamed)


def _read_stand_in(reading: Reading, thing: Thing, what: str) -> None:
    own = _unlisted(reading, thing)
    ways = [owning(reading, replace(_listed(reading, what, thing), name=own.name)), kept(reading, thing)]
    ware = reading.table.rules.gear.wares[what]
    reading.add(
        thing.typed, *ways, reading.left_out, note=reading.table.say("sheet.why.stand_in", ware=ware.name)
    )


def _read_ammunition(reading: Reading, thing: Thing, held: list[str]) -> None:
    table, lex = reading.table, lexicon(reading.table.rules)
    kind, named = ammunition(lex, thing.name)
    guns = [it for it in held if it in named] or [*named] or held
    ways, notes = [], []
    for gun in guns:
        weapon = table.rules.action.weapons.matrix.get(gun)
        shots = max(1, weapon.shots if weapon and kind == "rounds" else 1)
        load = _listed(
            reading, table.rules.gear.loads[gun], thing._replace(quantity=-(-thing.quantity // shots))
        )
        ways.append(owning(reading, load))
        notes += [table.say("sheet.why.rounds", shots=shots)] * (kind == "rounds" and gun == guns[0])
    if len(guns) != 1:
        notes.append(table.say("sheet.why.which_gun" if guns else "sheet.why.no_gun"))
        ways += [kept(reading, thing), reading.left_out]
    reading.add(thing.typed, *ways, note=" ".join(notes), renamed=True)


def _read_unknown(reading: Reading, thing: Thing, *, guess: bool) -> None:
    table, lex = reading.table, lexicon(reading.table.rules)
    words = re.sub(r"\([^()]*\)", "", thing.name).split()
    for length in range(min(len(words) - 1, 5), 1, -1):
        if design := lex.ships.get(lex.key(" ".join(words[:length]))):
            read_ship(reading, thing._replace(asides=tuple(words[length:])), design)
            return
    endings = (wares_of(lex, thing._replace(name=" ".join(words[-n:]))) for n in (3, 2, 1))
    like = next(filter(None, endings), ())
    if guess and like and table.rules.gear.wares[like[0]].kind != "ticket":
        _read_stand_in(reading, thing, like[0])
        return
    near = [_listed(reading, it, thing) for it in like or lex.nearest(thing.name, lex.wares)][:1]
    ways = [*(owning(reading, it) for it in near), kept(reading, thing)]
    note = table.say("sheet.why.unknown_item")
    if near and guess:
        note = table.say("sheet.why.near_item", near=near[0].name)
    else:
        ways.reverse()
    reading.add(thing.typed, *ways, reading.as_note(thing.typed), reading.left_out, note=note)


def kept(reading: Reading, thing: Thing) -> Way:
    way = owning(reading, _unlisted(reading, thing))
    return way._replace(label=reading.table.say("sheet.became.kept", item=way.label))


def _listed(reading: Reading, what: str, thing: Thing) -> Item:
    item = kit.from_price_list(reading.table, what, thing.quantity)
    return _marked(item, _marks(reading, thing.asides)[0])


def _unlisted(reading: Reading, thing: Thing) -> Item:
    name, asides = thing.name, thing.asides
    if (found := re.search(r" \(([^()]*)\)$", name)) and not _marks(reading, tuple(found[1].split(", ")))[1]:
        name, asides = name[: found.start()], tuple(found[1].split(", "))
    if thing.quantity > 1:
        name = singular(name)
    # A list's first word has a capital that the item has not.
    name = name[0].lower() + name[1:] if name.istitle() is False and name[1:].islower() else name
    item = Item(id=reading.table.new_id("i"), name=name, quantity=thing.quantity)
    return _marked(item, _marks(reading, asides)[0])


def _marks(reading: Reading, asides: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The asides that give an item's condition, and the others."""
    marks = [it.lower() for it in asides if it.lower() in (*get_args(Condition), "contraband")]
    return marks, [it for it in asides if it.lower() not in marks]


def _marked(item: Item, marks: list[str]) -> Item:
    item.condition = next((it for it in get_args(Condition) if it in marks), item.condition)
    item.contraband = "contraband" in marks
    return item
