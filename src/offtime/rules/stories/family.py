"""Those a traveller brings from before the campaign: relatives, comrades and rivals."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Rival
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.rulebook.prose import family_name, fill_phrase
from offtime.rulebook.schemas.story import Bond
from offtime.rules.core import fates
from offtime.rules.core.cast import appear, remember, tie_of
from offtime.rules.core.circle import at_large, keep_in_mind, likeliest
from offtime.rules.core.party import affairs_of, anyone
from offtime.rules.core.sparks import pick_spark
from offtime.rules.core.strangers import elsewhere, stranger
from offtime.rules.stories.occasions.people import happen, message, message_from


@step("lives.begin")
def begin(table: Table, character: str) -> None:
    who, rules = table.get(Character, character), table.rules.story.lives
    people: list[Person] = []
    relatives = [
        new_relative(table, who) for _ in range(table.roll("relatives", rules.relatives, secret=True))
    ]
    for service in who.careers:
        comrades = 1 + service.terms // rules.terms_per_comrade
        people += [_from_the_service(table, who, service.career, rules.comrade) for _ in range(comrades)]
        people.append(_from_the_service(table, who, service.career, rules.rival, service.rival))
    for key, some in (("family", relatives), ("service", people)):
        named = [
            table.phrase(
                f"lives.left_behind.{key}_one",
                who=who,
                tie=it.tie,
                person=it,
                far=fates.whereabouts(table, it),
            )
            for it in some
        ]
        if some:
            homes = list({it.at: fates.whereabouts(table, it) for it in some}.values())
            table.log(f"lives.left_behind.{key}", kind="party", who=who, named=named, people=some, far=homes)


def new_relative(table: Table, who: Character) -> Person:
    affairs, rules = affairs_of(table, who), table.rules.story.lives
    unmet = [kin for kin in rules.kin if kin.close and kin.tie not in affairs.kin]
    kin = table.pick("relative", unmet or [kin for kin in rules.kin if not kin.close] or rules.kin)
    family = family_name(who) if kin.same_name else ""
    home = (
        table.get(Person, affairs.relatives[0]).home
        if affairs.relatives
        else elsewhere(table, rules.parsecs).hex
    )
    person = stranger(table, "", home=home, pronoun=kin.pronoun, family=family)
    person.age = max(who.age + table.roll("older by", kin.older, secret=True), rules.youngest)
    person.tie, person.tied_to, person.attitudes = kin.tie, who.id, {who.id: 1}
    person.relative = True
    keep_in_mind(table, person)
    affairs.relatives.append(person.id)
    affairs.kin += [kin.tie] if kin.close else []
    return person


@step("happening.relative_dies")
def relative_dies(table: Table) -> None:
    """Each dies once (ruling A41); when none that we know of is left, there is a more distant one."""
    who = anyone(table)
    relatives = [table.get(Person, id) for id in affairs_of(table, who).relatives]
    living = [it for it in relatives if it.alive and not fates.has_business(table, it)]
    living = sorted(living, key=lambda it: -it.age) or [new_relative(table, who)]

    def option(person: Person) -> Option:
        label = table.say(
            "happening.mourning.relative", person=person, tie=tie_of(table, person), age=person.age
        )
        return Option(id=person.id, label=label)

    person = table.choose("happening.mourning", living, option, default=living[0], who=who)
    appear(table, person, table.say("happening.what.died"), in_person=False)
    fates.dies(table, person)
    happen(table, "message.death", person, who=who, far=fates.whereabouts(table, person))


@step("happening.relative_writes")
def relative_writes(table: Table) -> None:
    """In place of a death, in a light campaign. With no relative away from here, it is any message."""
    away = {id: it for id, it in at_large(table).items() if it.relative and it.at != table.now.hex}
    if away:
        message_from(table, likeliest(table, away, 1)[0])
    else:
        table.then(message)


def recently_dead_relative(table: Table, who: Character) -> Person | None:
    """For an inheritance (ruling A37). Each leaves one will, so each is returned once."""
    affairs, since = affairs_of(table, who), table.now.day - table.rules.story.lives.mourning_days
    relatives = (table.get(Person, id) for id in affairs.relatives)
    mourned = [person for person in relatives if not person.alive and person.died >= since]
    latest = max(mourned, key=lambda person: person.died, default=None)
    if latest:
        affairs.relatives.remove(latest.id)
    return latest


def _from_the_service(
    table: Table, who: Character, career: str, bond: Bond, rival: Rival | None = None
) -> Person:
    """A `rival` is one whom the service record names."""
    callings = table.rules.story.people.callings.values()
    role = next((table.pick("rank", it.ladder[1:3]) for it in callings if it.career == career.lower()), "")
    home = elsewhere(table, table.rules.story.lives.parsecs).hex
    person = stranger(
        table, role, home=home, name=rival.name if rival else "", pronoun=rival.pronoun if rival else None
    )
    person.age, person.tie, person.tied_to = who.age + table.number("older by", 0, 4), bond.tie, who.id
    why = table.rules.text("career.rival.why")[0] if rival else pick_spark(table, bond.tie, bond.why).text
    remember(table, person, bond.feeling, fill_phrase(why, {"who": who, "person": person}), who)
    return person
