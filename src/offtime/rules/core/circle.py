"""Who is still in mind, and which of them could plausibly be here."""

from collections.abc import Callable, Collection
from operator import attrgetter

from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.hexes import distance
from offtime.model.person import Circle, Face, Person
from offtime.model.story import HERE, TRAVELLING, Lately, Story
from offtime.rulebook.prose import first_name

NAMES_KEPT_APART = 45


def circle(table: Table) -> Circle:
    return table.find(Circle) or table.add(Circle())


def faces(table: Table) -> dict[str, Face]:
    return circle(table).faces


def at_large(table: Table) -> dict[str, Face]:
    """Those whom any story could cast. The player's own people come only in scenes written for them."""
    return {id: face for id, face in unclaimed(table).items() if not face.invented}


def unclaimed(table: Table) -> dict[str, Face]:
    """Those who could turn up by chance: not the quarry of a goal, nor anyone whom a story is keeping."""
    kept = claimed(table)
    return {id: face for id, face in faces(table).items() if id not in kept}


def claimed(table: Table) -> set[str]:
    """The ids of those whom an open story is keeping. A goal's foe may be one, and yet have no face."""
    return _cast_as(table, table.rules.story.threads.kept_roles)


def sought(table: Table) -> set[str]:
    """The ids of the missing and the captive, whom only their own story can reach."""
    return _cast_as(table, table.rules.story.threads.sought_roles)


def on_world(
    table: Table, hex: str, where: Callable[[Face], object] = attrgetter("weight")
) -> dict[str, Face]:
    """Those whom the party could find there: by default, those with some history."""
    there = {id: face for id, face in faces(table).items() if face.at == hex and where(face)}
    away = sought(table) if there else ()
    return {id: face for id, face in there.items() if id not in away}


def _cast_as(table: Table, roles: list[str]) -> set[str]:
    stories = table.peek_all(Story, "open")
    return {story.cast.id_of(role, Person) for story in stories for role in roles if role in story.cast.keys}


def weight(person: Person) -> int:
    """A strong feeling counts most, then a tie, then having met more than once."""
    feeling = max(map(abs, person.attitudes.values()), default=0)
    return feeling + bool(person.memories) + 2 * bool(person.tie) + (person.meetings > 1)


def written_of(table: Table) -> list[str]:
    """The people in the player's latest notes, oldest first."""
    lately = table.find(Lately)
    return lately.written if lately else []


def companions(table: Table) -> dict[str, Face]:
    """The player's own people who go wherever the party goes."""
    return _with_the_party(table, lately.travelling) if (lately := table.peek(Lately)) else {}


def fellow_passengers(table: Table) -> dict[str, Face]:
    """Its companions, and those whom a note has put aboard for this jump."""
    lately = table.peek(Lately)
    return _with_the_party(table, [*lately.travelling, *lately.along]) if lately else {}


def _with_the_party(table: Table, ids: list[str]) -> dict[str, Face]:
    free = unclaimed(table) if ids else {}
    return {id: free[id] for id in ids if id in free}


def on_the_mind(table: Table, id: str) -> int:
    """What being written of adds to someone's weight, when it comes to who returns."""
    return table.rules.story.pace.written_weight if id in written_of(table) else 0


def is_jailed(table: Table, person: Person) -> bool:
    """It is their role, so that a player can free them by editing it."""
    return person.role == table.rules.story.people.years.jailed


def is_gone(table: Table, person: Person) -> bool:
    """No story can bring them in."""
    return not person.alive or person.vanished or is_jailed(table, person)


def keep_in_mind(table: Table, person: Person) -> None:
    """Call after changing a person's role, place, feelings or life."""
    known, today, rules = faces(table), table.now.day, table.rules.story.people.returns
    sore = any(feeling < 0 for feeling in person.attitudes.values())
    if is_gone(table, person) or person.joined or person.aboard or (person.opposed and not sore):
        known.pop(person.id, None)
        return
    if person.seen == today:
        _add_name(circle(table).first_names, person)
        if weight(person) > 1:
            keep_name_apart(table, person)
    birthday = known[person.id].birthday if person.id in known else today + YEAR
    known[person.id] = Face(
        person.role, person.at, person.seen, weight(person), birthday, sore, person.relative, person.invented
    )
    if len(known) > rules.circle:
        along = lately.travelling if (lately := table.peek(Lately)) else []
        kept = (person.id, *[*along, *written_of(table)][: len(known) - 2])
        days = rules.days_per_weight
        holds = {id: face.seen + face.weight * days for id, face in known.items() if id not in kept}
        del known[min(holds, key=holds.__getitem__)]


def put_on(table: Table, person: Person, hex: str) -> None:
    person.at = hex
    keep_in_mind(table, person)


def written_to_be(table: Table, person: Person, where: str) -> None:
    """At a hex, `HERE` or `TRAVELLING`. In jump, here is wherever the party lands."""
    lately = table.find(Lately) or table.add(Lately())
    if where == TRAVELLING or person.id in lately.travelling:
        person.seen_at = table.now.hex
    if (where == TRAVELLING and not person.met) or (where != TRAVELLING and person.id in lately.travelling):
        person.met, person.met_for = table.now.day, table.say("story.appeared.along")
    lately.along = [it for it in lately.along if it != person.id]
    lately.along += [person.id] * (where == HERE and table.now.away == "jump")
    lately.travelling = [it for it in lately.travelling if it != person.id]
    lately.travelling += [person.id] * (where == TRAVELLING)
    put_on(table, person, table.now.hex if where in (HERE, TRAVELLING) else where)


def land_with_the_party(table: Table) -> None:
    if (lately := table.peek(Lately)) and (lately.along or lately.travelling):
        kept = claimed(table)
        for person in filter(None, (table.find(Person, id) for id in (*lately.along, *lately.travelling))):
            if person.id not in kept and not is_gone(table, person):
                put_on(table, person, table.now.hex)
                if person.id in lately.travelling:
                    person.seen_at = person.at
        table.get(Lately).along = []


def keep_name_apart(table: Table, person: Person) -> None:
    """For longer than a bit player's."""
    _add_name(circle(table).close_names, person)


def _add_name(names: list[str], person: Person) -> None:
    given = first_name(person)
    names[:] = [*(name for name in names if name != given), given][-NAMES_KEPT_APART:]


def with_grudges(table: Table) -> list[str]:
    return [id for id, face in faces(table).items() if face.sore]


def too_well_known(table: Table) -> list[str]:
    """For a part that was written for a stranger: they bear a grudge, or have a tie or a strong feeling."""
    return [id for id, face in faces(table).items() if face.sore or face.weight > 2]


def could_be_here(table: Table, face: Face) -> bool:
    """They are here, or have had the time and either the work or a reason to come."""
    people, now = table.rules.story.people, table.now
    days = now.day - face.seen
    if face.at == now.hex:
        return days > 0
    if not (people.calling(face.role).roves or (face.weight and days >= people.returns.settled_days)):
        return False
    return distance(face.at, now.hex) <= min(people.returns.farthest, days // people.returns.days_per_parsec)


def likeliest(table: Table, among: dict[str, Face], most: int) -> list[Person]:
    """A draw that favours shared history, neighbours, and those not seen for a while."""
    now = table.now

    def claim(id: str) -> int:
        face = among[id]
        rested = min(now.day - face.seen, YEAR // 2) + 1
        return (1 + face.weight + on_the_mind(table, id) + 2 * (face.at == now.hex)) * rested

    left, drawn = {id: claim(id) for id in among}, list[Person]()
    while left and len(drawn) < most:
        ticket = table.number("who comes back", 1, sum(left.values()))
        for id, tickets in left.items():
            ticket -= tickets
            if ticket <= 0:
                drawn.append(table.get(Person, id))
                del left[id]
                break
    return drawn


def from_the_past(
    table: Table, role: str, but: Collection[str] = (), *, family: bool = False
) -> list[Person]:
    """Up to three who could be here in this role or its promotions; with no role, in any.

    A relative makes a poor bit player, so they are offered only with `family`.
    """
    people = table.rules.story.people
    roles = {it.lower() for it in (role, *people.above(role))} if role else None
    plausible = {
        id: face
        for id, face in at_large(table).items()
        if (roles is None or face.role.lower() in roles)
        and id not in but
        and (family or not face.relative)
        and could_be_here(table, face)
    }
    return likeliest(table, plausible, people.returns.most_offered)
