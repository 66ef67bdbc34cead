"""Filling a plot's roles from the people, worlds and things at hand."""

from collections.abc import Callable, Mapping, Sequence

from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.character import Character, Pronoun
from offtime.model.entity import Entity
from offtime.model.faction import Faction
from offtime.model.hexes import distance
from offtime.model.money import share
from offtime.model.person import Face, Person
from offtime.model.place import Place
from offtime.model.ship import Ship
from offtime.model.story import GOAL, Cast, Story
from offtime.model.world import Landfall, World
from offtime.rulebook.schemas.plots import Plot, Role
from offtime.rules.careers.service import career_title
from offtime.rules.careers.turning_points import turning_points
from offtime.rules.core.cast import span
from offtime.rules.core.circle import (
    at_large,
    could_be_here,
    from_the_past,
    is_gone,
    keep_in_mind,
    keep_name_apart,
    likeliest,
    too_well_known,
)
from offtime.rules.core.factions import factions_near
from offtime.rules.core.fates import is_ruined
from offtime.rules.core.means import wealth
from offtime.rules.core.names import keep_ship_name, roll_ship_name
from offtime.rules.core.oracles import roll_table
from offtime.rules.core.party import present
from offtime.rules.core.places import add_place, places_on
from offtime.rules.core.strangers import stranger
from offtime.rules.core.travel import ports_of_call
from offtime.rules.stories.slots import FOE, lead, person_in, phrased, worded, world_of

ANYONE = "any"
Finder = Callable[[Table, Story], Sequence[Entity | str]]


def can_borrow(table: Table, story: Story, plot: Plot, source: Cast) -> bool:
    """`source` is the cast of the story that this one grows from. Those who are gone are not lent.

    The ruined, and those who have joined the party, go only to a plot that asks whether they have.
    """
    occasion = table.rules.story.occasion(story.occasion)
    for name, lent in plot.must_borrow.items():
        if name in story.cast:
            continue
        if lent not in source:
            return False
        lent_id = source.id_of(lent, Person)
        if not (person := table.peek(Person, lent_id) if lent_id else None):
            continue
        if is_gone(table, person) or _is_scheming(table, person, story):
            return False
        states = {
            "ruined": occasion and occasion.standing and is_ruined(table, person),
            "joined": person.joined,
        }
        if any(is_so and f"{state}.{lent}" not in plot.terms for state, is_so in states.items()):
            return False
    return True


def _is_scheming(table: Table, person: Person, story: Story) -> bool:
    """Unless the story is about that scheme, it would not know of it."""
    if min(person.attitudes.values(), default=0) >= 0:
        return False
    schemes = (it for it in table.peek_all(Story, "open") if it.kind == "scheme" and it.id != story.parent)
    return any(it.cast.keys.get(FOE) == person.key for it in schemes)


def can_find(table: Table, story: Story, roles: Mapping[str, Role]) -> bool:
    """A place can always be made, and a face or a rival can be had wherever a faction can."""
    sure = ("", "place", "face", "rival_faction")
    sought = (
        it
        for name, it in roles.items()
        if not (it.role or it.borrowed or it.source in sure or name in story.cast)
    )
    return all(_found(table, story, role) for role in sought)


def cast_roles(table: Table, story: Story, roles: Mapping[str, Role], source: Cast | None = None) -> None:
    """Those that are not yet filled, in the order written."""
    cast = story.cast
    for name, role in roles.items():
        lent = (source or cast).keys.get(role.borrowed, "")
        if role.borrowed and name not in cast and not (role.role and _has_died(table, lent)):
            cast.borrow(name, source or cast, role.borrowed)
        if isinstance(role.one_of, dict):
            _pick(table, story, name, role.one_of)
        elif name in cast:
            continue
        elif role.one_of:
            cast.words[name] = worded(table, story, table.one_of(f"{story.plot}.{name}", role.one_of))
        elif role.table:
            cast.words[name] = roll_table(table, role.table, world_of(table, story, role.at))
        elif role.kind == "sum":
            rolled = table.roll(name, role.dice or "0", secret=True)
            cast.sums[name] = max(rolled, round(share(wealth(table), role.percent), -1))
        elif isinstance(it := _someone_or_something(table, story, name, role), str):
            cast.words[name] = it
            if role.source == "ship_name" and "hero" in cast:
                keep_ship_name(table, it)
        else:
            cast.keys[name] = it.key
    if not story.scene:
        story.dead = sorted({*story.dead, *(key for key in cast.keys.values() if _has_died(table, key))})


def mark_the_foe(table: Table, story: Story, plot: Plot) -> None:
    """Of a goal, once they have been cast."""
    if story.kind == GOAL and plot.aim and not story.foe_was and (foe := person_in(table, story, FOE)):
        story.foe_was, foe.opposed = foe.role, True
        keep_in_mind(table, foe)
        keep_name_apart(table, foe)


def is_cast(cast: Cast, name: str, role: Role) -> bool:
    """So that `cast_roles` would leave it as it is."""
    if isinstance(role.one_of, dict):
        return cast.picks.get(name) in role.one_of and name in cast.words
    return name in cast


def _has_died(table: Table, key: str) -> bool:
    kind, _, id = key.partition(":")
    return kind == Person.KIND and not table.get(Person, id).alive


def _pick(table: Table, story: Story, name: str, among: dict[str, str]) -> None:
    """A pick that has been made stands, for as long as the plot has it."""
    cast = story.cast
    if cast.picks.get(name) not in among:
        deck = f"{story.plot}.{name}"
        # A deck of two, or of the story's own roles, could be counted, and would give a hidden truth away.
        is_countable = len(among) <= 2 or all(it in cast for it in among)
        cast.picks[name] = (table.pick if is_countable else table.draw)(deck, [*among])
        cast.words.pop(name, None)
    if name not in cast.words:
        cast.words[name] = phrased(table, story, among[cast.picks[name]])


def _someone_or_something(table: Table, story: Story, name: str, role: Role) -> Entity | str:
    if found := _found(table, story, role):
        return table.pick(name, found)
    if role.kind == "world":
        # In a rift or on a lone world, the story stays where it is.
        return table.world
    if role.kind == "faction":
        return table.pick(name, factions_near(table))
    if role.kind == "traveller":
        return lead(table, story)
    home, taken = world_of(table, story, role.at).hex, _people_in(story)
    if role.kind == "place":
        return _a_place(table, story, home)
    trade = table.pick("line of work", role.role or [ANYONE])
    trade = "" if trade == ANYONE else trade
    may_return = trade and not (role.new or role.age) and home == table.now.hex
    if may_return and table.chance("a return", table.rules.story.people.returns.percent):
        for known in from_the_past(table, trade, [*taken, *too_well_known(table)])[:1]:
            known.at = home
            return known
    person = stranger(table, trade, home=home, pronoun=_unlike(table, taken))
    person.age = role.age or person.age
    return person


def _a_place(table: Table, story: Story, hex: str) -> Place:
    """A world keeps only a few, so that its scenes come back to them."""
    places = [it for it in places_on(table, hex) if it.key not in story.cast.keys.values()]
    enough = len(places) >= table.rules.story.threads.places_on_a_world
    return table.pick("place", places) if enough else add_place(table, hex)


def _unlike(table: Table, others: list[str]) -> Pronoun | None:
    """With different pronouns, no line can leave a doubt which of two people is meant."""
    return ("he" if table.get(Person, others[-1]).pronoun == "she" else "she") if others else None


def _people_in(story: Story) -> list[str]:
    return [id for role in story.cast.keys if (id := story.cast.id_of(role, Person))]


def _found(table: Table, story: Story, role: Role) -> Sequence[Entity | str]:
    finder, _, turning_point = role.source.partition(".")
    if turning_point:
        return _from_the_past(table, story, finder, turning_point)
    if role.source not in FOUND:
        return []
    taken = story.cast.keys.values() if role.kind != "world" else ()
    found = [it for it in FOUND[role.source](table, story) if isinstance(it, str) or it.key not in taken]
    words = table.rules.worlds.words_for
    if role.needs or role.unless:
        return [it for it in found if isinstance(it, World) and role.fits(words(it).__contains__)]
    usual = {*table.rules.story.threads.usual_world}
    return [it for it in found if isinstance(it, World) and usual <= words(it)] or found


def _from_the_past(table: Table, story: Story, finder: str, kind: str) -> list[str]:
    """How long ago the latest such turning point was, or the posting on which it came."""
    who = lead(table, story)
    years = [it.year for service in who.careers for it in turning_points(service) if it.kind == kind][-1:]
    if finder == "posting":
        return [it.assignment.lower() for it in years]
    return [span(table, max(2, who.age - it.age) * YEAR) for it in years]


def _of_the_faction(find: Callable[[Table, Faction], Entity | None]) -> Finder:
    def found(table: Table, story: Story) -> list[Entity]:
        id = story.cast.id_of("faction", Faction)
        it = find(table, table.get(Faction, id)) if id else None
        return [it] if it and getattr(it, "alive", True) else []

    return found


def _among_faces(suits: Callable[[Table, Face], object], fine: Callable[[Person], object] = bool) -> Finder:
    def find(table: Table, story: Story) -> list[Person]:
        taken = _people_in(story)
        some = {id: it for id, it in at_large(table).items() if id not in taken and suits(table, it)}
        return [
            it for it in likeliest(table, some, table.rules.story.people.returns.most_offered) if fine(it)
        ]

    return find


def _relatives(table: Table, story: Story) -> list[Person]:
    """The lead's own."""
    kin = (table.get(Person, id) for id, face in at_large(table).items() if face.relative)
    return [it for it in kin if it.tied_to == lead(table, story).id]


def _tied(tie: Callable[[Table], str]) -> Finder:
    def find(table: Table, story: Story) -> list[Person]:
        tied = (table.get(Person, id) for id, face in at_large(table).items() if face.weight > 2)
        return [it for it in tied if (it.tie, it.tied_to) == (tie(table), lead(table, story).id)]

    return find


def _far(table: Table, story: Story) -> list[World]:
    ports = ports_of_call(table, jumps=2)
    return [it for it in ports if distance(it.hex, table.now.hex) > 1] or ports


def _crew(table: Table, story: Story) -> list[Person]:
    ship = table.find(Ship)
    return [table.get(Person, hand.who) for hand in (ship.crew if ship else ()) if hand.hired]


def _companions(table: Table, story: Story) -> list[Character]:
    return [who for who in present(table) if who is not lead(table, story)]


FOUND: dict[str, Finder] = {
    "traveller": lambda table, _: present(table),
    "companion": _companions,
    "friend": _among_faces(
        lambda table, face: (
            face.weight > 1 and not (face.sore or face.relative) and could_be_here(table, face)
        ),
        lambda person: any(person.attitudes.values()) and (person.seen_at or person.tie),
    ),
    "enemy": _among_faces(lambda _, face: face.sore and face.weight > 1),
    "relative": _relatives,
    "comrade": _tied(lambda table: table.rules.story.lives.comrade.tie),
    "rival": _tied(lambda table: table.rules.story.lives.rival.tie),
    "local": _among_faces(lambda table, face: face.at == table.now.hex, lambda person: person.seen_at),
    "known": _among_faces(lambda _, face: face.weight and not face.relative),
    "crew": _crew,
    "here": lambda table, _: [table.world],
    "near": lambda table, _: ports_of_call(table),
    "far": _far,
    "visited": lambda table, _: [it for it in ports_of_call(table, jumps=2) if table.find(Landfall, it.hex)],
    "faction": lambda table, _: factions_near(table),
    "rival_faction": _of_the_faction(lambda table, it: table.find(Faction, it.rival) if it.rival else None),
    "face": _of_the_faction(lambda table, it: table.get(Person, it.face)),
    "service": lambda table, story: [
        table.phrase("goal.service", career=career_title(table, it)) for it in lead(table, story).careers[-1:]
    ],
    "ship_name": lambda table, _: [roll_ship_name(table)],
    "own_ship": lambda table, _: [it.name for it in [table.find(Ship)] if it],
    "goods": lambda table, _: [it.name for it in table.rules.ship.trade.goods.rows.values()],
}
