"""What someone in the cast can do, read from their own sheet: for the party, or against it."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from offtime.engine.table import Table
from offtime.model.character import STATS, Character
from offtime.model.person import Person
from offtime.model.ship import Hand
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import attitude
from offtime.rules.core.circle import faces
from offtime.rules.core.party import affairs_of, take_in
from offtime.rules.ship.crew import duty_of, give_up_hope, hired_hands, salary


def best_of(table: Table, person: Person, among: Iterable[str] = ()) -> tuple[int, str]:
    """Their best level, and its name, among these skills and characteristics, or else all their skills."""
    sheet, rules = sheet_of(table, person), table.rules.story.contacts

    def level(name: str) -> int:
        stat = next((it for it in STATS if it == name), None)
        return (sheet.scores[stat] - rules.ordinary) // rules.points_a_level if stat else sheet.level(name)

    return max(((level(it), it) for it in among or sheet.skills), default=(0, ""))


def skills_of(table: Table, hand: Hand, sheet: Character) -> dict[str, int]:
    """Their own, and the one that they were hired for."""
    post = duty_of(table, hand.post).skill
    return {**sheet.skills, **({post: max(2 * hand.level, sheet.skills.get(post, 0))} if post else {})}


def crew_skills(
    table: Table, among: Sequence[str], but: Container[str] = ()
) -> dict[str, tuple[int, Person]]:
    """The best that any willing hand has of each of these skills, in half levels."""
    best: dict[str, tuple[int, Person]] = {}
    for hand, person in hired_hands(table):
        if person.key not in but and attitude(table, person) >= 0:
            theirs = skills_of(table, hand, sheet_of(table, person))
            for skill in among:
                if (halves := theirs.get(skill, 0)) > best.get(skill, (0,))[0]:
                    best[skill] = halves, person
    return best


def as_a_traveller(table: Table, person: Person) -> Character:
    """With their own kit and money. They have still to join the party."""
    sheet = sheet_of(table, person)
    kit = [replace(item, id=table.new_id("i")) for item in sheet.kit]
    who = table.add(replace(sheet, id=table.new_id("c"), kit=kit))
    person.joined, person.sheet = who.id, None
    faces(table).pop(person.id, None)
    return who


def enlist(table: Table, person: Person) -> Character:
    """One of the cast mustered out long ago, and has little to show for it."""
    who = as_a_traveller(table, person)
    who.ship, who.ship_years_paid = "", 0
    if person.want:
        who.notes = f"{who.notes} {table.say('crew.wanted', want=person.want)}".strip()
    who.cash = max(0, min(who.cash, table.rules.story.contacts.recruits_purse))
    if hand := next((hand for hand, it in hired_hands(table) if it is person), None):
        who.skills, who.cash = skills_of(table, hand, who), salary(table, hand.post, hand.level)
        give_up_hope(table, hand)
        hand.who, hand.hired = who.id, False
    affairs = affairs_of(table, who)
    affairs.tied_to, affairs.tie = table.now.party[0], table.phrase("crew.met", world=table.world)
    take_in(table, who, "crew.partner")
    return who
