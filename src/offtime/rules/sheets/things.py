"""Possessions as sheets write them: `2 daggers`, `Low Psg (x3)`, `rifle with 40 rounds`."""

import re
from typing import NamedTuple

from offtime.rules.sheets.facts import COUNT, number
from offtime.rules.sheets.lexicon import Lexicon

LONGEST_NAME = 8
"""In words, of anything that the rulebook names."""
LONGEST_RUN = 60
_MANY = rf"(?P<count>[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+|[1-9][0-9]{{0,5}}|(?![0-9]){COUNT})"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^\(?(?:[x×] ?)?{_MANY}(?: ?[x×](?![a-z])|\))?\s+(?=\D)",
        rf"^{_MANY} ?[x×](?=(?-i:[A-Z]))",
        rf"(?:\s[x*]|×|\s?[(\[][x×]?) ?{_MANY}(?![\w,])(?:[x×]?[)\]]|(?=\s*(?:$|\()))",
    )
]
_LAST_FIGURE = re.compile(rf"(?i)[\s:=-]+{_MANY}[x×]?$")
_ASIDE = re.compile(
    r"\(([^()]*)\)|\[([^][]*)\]|[\"“]([^\"“”]+)[\"”]?|\b(TL[ -]?[0-9A-F]{1,2})\b|"
    r"\b(Cr ?[0-9][0-9,]*)$|(\+[0-9]{1,2})$"
)
_AND = re.compile(r"(?i)\s(?:with|and|plus|&|\+)\s|\sw/|/|\.\s")
_OPENING = re.compile(
    r"(?i)^(?:(?:and|he|she|they|owns|has|carries|carrying|wears|wearing|armed with|an?|the) ){0,4}(?=.)"
    r"| and$"
)


class Thing(NamedTuple):
    typed: str
    name: str
    quantity: int = 1
    asides: tuple[str, ...] = ()
    """What stood in brackets."""
    known: bool = False
    is_ship: bool = False
    """It stood under that heading."""


def things_in(lex: Lexicon, text: str) -> list[Thing]:
    """One, unless the words are a run of things that we know."""
    whole = _thing(lex, text)
    found = [whole]
    if not whole.known:
        linked = [_thing(lex, it) for it in _AND.split(text) if it.strip()]
        is_list = linked and linked[0].known and all(it.known or "/" not in text for it in linked)
        found = linked if is_list else _run(lex, text.split()) or found
    return [it for thing in found for it in _with_asides(lex, _with_protection(lex, thing))]


def ammunition(lex: Lexicon, name: str) -> tuple[str, tuple[str, ...]]:
    """`rounds` or `loads` if it is either, with any guns that it names: `SMG clips`, `rounds for rifle`."""
    words = [it for it in name.split() if it.lower() not in ("of", "for", "the", "spare", "extra")]
    keys = [lex.key(it) for it in words[:LONGEST_NAME]]
    if lex.key(" ".join(words[-2:])) in lex.loads:
        words, keys = [*words[:-2], "".join(words[-2:])], [*keys[:-2], lex.key(" ".join(words[-2:]))]
    kind = "rounds" if lex.rounds & {*keys} else "loads" if lex.loads & {*keys} else ""
    gun = lex.key(" ".join(it for it in words if lex.key(it) not in lex.rounds | lex.loads))
    guns = lex.wares.get(gun) or ((lex.stand_ins[gun],) if gun in lex.stand_ins else ())
    guns = tuple(it for it in guns if it in lex.rules.gear.loads)
    return (kind, guns) if kind and (guns or not gun) else ("", ())


def _is_known(lex: Lexicon, name: str) -> bool:
    return lex.is_thing(name) or bool(ammunition(lex, name)[0])


def _thing(lex: Lexicon, text: str) -> Thing:
    typed = " ".join(text.split())
    name, count = _OPENING.sub("", typed), 1
    if _is_known(lex, name) and not re.search(r"^[0-9]+ ?[x×] ", name):
        return Thing(typed, name, known=True)
    if found := next(filter(None, (shape.search(name) for shape in _COUNTS)), None):
        name, count = f"{name[: found.start()]} {name[found.end() :]}".strip(), _count(found)
    if not name:
        return Thing(typed, typed)
    bare = " ".join(_ASIDE.sub(" ", name).split()).strip(" -:")
    if not _is_known(lex, bare) and count == 1 and (found := _LAST_FIGURE.search(bare)):
        bare, count = (
            (bare[: found.start()], _count(found)) if _is_known(lex, bare[: found.start()]) else (bare, 1)
        )
    asides = tuple(
        it.strip() for aside in _ASIDE.finditer(name) for it in re.split(r", |;", "".join(aside.groups("")))
    )
    if _is_known(lex, name):
        return Thing(typed, name, count, known=True)
    return Thing(typed, bare, count, asides, True) if _is_known(lex, bare) else Thing(typed, name, count)


def _count(found: re.Match[str]) -> int:
    return number(found["count"].replace(",", ""))


def _run(lex: Lexicon, words: list[str]) -> list[Thing]:
    """From `HighPsg (1) TAS (1)`. A known thing never takes the count that opens the next."""
    things = []
    while 0 < len(words) <= LONGEST_RUN:
        tries = (_thing(lex, " ".join(words[:n])) for n in range(min(len(words), LONGEST_NAME), 0, -1))
        thing = next(
            (
                it
                for it in tries
                if it.known and (it.typed == " ".join(words) or not it.typed.split()[-1].isdecimal())
            ),
            None,
        )
        if thing is None:
            return []
        things.append(thing)
        words = words[len(thing.typed.split()) :]
    return things


def _with_protection(lex: Lexicon, thing: Thing) -> Thing:
    """Mongoose's `Cloth (5)` is one suit, and MegaTraveller's `Rifle-7` one rifle of that tech level."""
    key = lex.key(thing.name)
    what = lex.stand_ins.get(key) or "".join(lex.wares.get(key, ())[:1])
    kind = lex.rules.gear.wares[what].kind if what else "ticket"
    is_rated = kind not in ("ticket", "ammunition") and thing.typed.endswith(f"-{thing.quantity}")
    if is_rated or (kind == "armour" and f"({thing.quantity})" in thing.typed):
        return thing._replace(quantity=1, asides=(*thing.asides, str(thing.quantity)))
    return thing


def _with_asides(lex: Lexicon, thing: Thing) -> list[Thing]:
    """`Gun (SMG)` is one thing, and `SMG (3 magazines)` is two."""
    things, asides = [], []
    for aside in filter(None, thing.asides):
        inner = _thing(lex, re.sub(r"(?i)^(?:with |w/)", "", aside))
        among, within = (lex.wares.get(lex.key(it.name), ()) for it in (thing, inner))
        kinds = {lex.rules.gear.wares[it].kind for it in among[:1] + within[:1]}
        if within and among and len(kinds) == 1:
            thing = thing._replace(name=inner.name)
        elif inner.known and lex.key(thing.name) not in lex.noted and not _LAST_FIGURE.search(aside):
            things.append(inner)
        else:
            asides.append(aside)
    return [thing._replace(asides=tuple(asides)), *things]
