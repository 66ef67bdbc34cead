"""The player characters: who is here, who is best at what, and who comes and goes."""

from collections.abc import Iterable

from offtime.engine.questions import Field, Option
from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.character import Character
from offtime.model.fight import Fight
from offtime.model.life import Life
from offtime.model.person import Affairs, Circle, Person
from offtime.rulebook.prose import first_name
from offtime.rules.core.forms import invite_telling

MOST_TRAVELLERS = 12


def party(table: Table) -> list[Character]:
    return [table.get(Character, id) for id in table.now.party]


def glance_at_party(table: Table) -> list[Character]:
    """Peeked at, for the rules that run all the time and seldom change anyone."""
    return [who for id in table.now.party if (who := table.peek(Character, id))]


def present(table: Table) -> list[Character]:
    """Those not away in hospital; with everyone away, the story follows them there."""
    everyone = party(table)
    return [who for who in everyone if who.away_until <= table.now.day] or everyone


def first_names(table: Table) -> list[str]:
    """Those present, as the journal calls them."""
    return [first_name(who) for who in present(table)]


def anyone(table: Table, among: Iterable[Character] | None = None) -> Character:
    """Whom something befalls (ruling A33)."""
    return table.pick("which traveller", present(table) if among is None else list(among))


def befalls(table: Table, among: Iterable[Character] | None = None) -> Character:
    """As `anyone`, for an event, where the player may change who it is."""
    eligible = present(table) if among is None else list(among)
    drawn = anyone(table, eligible)
    return which_traveller(table, "party.befalls", eligible, drawn)


def which_traveller(table: Table, id: str, among: list[Character], default: Character) -> Character:
    return table.choose(
        id, among, lambda who: Option(id=who.id, label=who.name), default=default, who=default
    )


def at_leisure(table: Table) -> bool:
    """Not in the middle of a fight, or of somebody's career."""
    return not table.all(Fight) and not table.find(Life)


def still_with_us(table: Table, id: str) -> Character | None:
    """For a queued step, whose traveller may have died or retired while it waited."""
    return table.get(Character, id) if id in table.now.party else None


def best_at(table: Table, skill: str) -> Character:
    return max(present(table), key=lambda who: who.skills.get(skill, -1))


def richest(table: Table) -> Character:
    return max(present(table), key=table.ledger.balance)


def who_field(table: Table, default: Character | None = None) -> list[Field]:
    """A select named `who`, or nothing for a party of one. Read it with `who_from`."""
    choices = {who.id: who.name for who in party(table)}
    field = table.field("party.who", "select", (default or present(table)[0]).id, choices=choices)
    return [field] if len(choices) > 1 else []


def who_from(table: Table, values: dict[str, int | str]) -> Character:
    return table.get(Character, str(values.get("who", table.now.party[0])))


def join(table: Table, who: Character) -> None:
    """Bring a finished character, who is already at the table, into the party."""
    take_in(table, who, "party.joins_owing" if who.cash < 0 else "party.joins")
    table.then_named(*table.rules.week.on_joining, character=who.id)


def take_in(table: Table, who: Character, line: str) -> None:
    """As `join`, without the past that a newcomer brings."""
    table.now.party.append(who.id)
    who.birthday = table.now.day + table.number("birthday", 1, YEAR)
    table.ledger.credit(who, who.cash, kind="opening", memo=table.say("party.opening"))
    table.log(line, kind="party", who=who, world=table.world, cash=who.cash, owed=-who.cash)
    who.cash = 0


def leave(table: Table, who: Character) -> None:
    """A campaign is never left empty: when the last traveller goes, another takes over."""
    table.now.party.remove(who.id)
    known = it.faces if (it := table.find(Circle)) else {}
    for person in [table.get(Person, id) for id, face in known.items() if face.weight > 1]:
        # Their family and old comrades go with them, unless the story has met them.
        if person.tied_to == who.id and not person.meetings:
            del known[person.id]
    if not table.now.party:
        table.then_named(*table.rules.week.with_no_party)


def die(table: Table, who: Character) -> None:
    """After the caller has said how. The others inherit purse and kit."""
    who.alive = False
    leave(table, who)
    if table.now.party:
        heir = anyone(table)
        estate = max(0, table.ledger.balance(who))
        memo = table.say("party.estate", who=who)
        table.ledger.debit(who, estate, kind="estate", memo=memo)
        table.ledger.credit(heir, estate, kind="estate", memo=memo)
        heir.kit += who.kit
        who.kit = []
        table.log("party.inherits", heir=heir, who=who, estate=estate)


def dies_unless_spared(table: Table, who: Character) -> bool:
    """No traveller dies unless the player agrees (ruling A39). True if they died."""
    if table.confirm("party.death", default=True, who=who):
        table.log("party.died", kind="death", who=who, world=table.world)
        invite_telling(table, "telling.turn.died", who=who)
        die(table, who)
        return True
    table.log("party.spared", kind="override", who=who)
    invite_telling(table, "telling.turn.spared", who=who)
    return False


def affairs_of(table: Table, who: Character) -> Affairs:
    return table.find(Affairs, who.id) or table.add(Affairs(id=who.id, pension_due=table.now.day + YEAR))
