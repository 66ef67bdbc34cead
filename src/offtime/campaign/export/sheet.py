"""People and things in a few lines of words each, by heading. What they lack is left out."""

from offtime.campaign.export.story import Story
from offtime.campaign.outlook import Matter
from offtime.model.calendar import date
from offtime.model.career import Service
from offtime.model.character import STATS, Character, Stat, skill_label
from offtime.model.item import Item
from offtime.model.money import cr
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.text import one_line
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import capital, fill, first_name, name_of, traits_of, with_article

Sheet = dict[str, str]


def character_sheet(who: Character, balance: int) -> Sheet:
    """`rules/sheets` reads it back. `Halves` tells half a level from none, since both are written as 0."""
    pension, bounty = sum(it.pension for it in who.careers), sum(it.bounty for it in who.careers)
    paid = f", with {who.ship_years_paid} years paid" if who.ship and who.ship_years_paid else ""
    return _filled(
        Age=f"{who.age}{'' if who.alive else ' at death'}",
        UPP=f"{who.upp} ({', '.join(_score(who, stat) for stat in STATS)})",
        Skills=", ".join(skill_label(skill, halves) for skill, halves in sorted(who.skills.items())),
        Halves=", ".join(skill for skill, halves in sorted(who.skills.items()) if halves == 1),
        Title=who.title,
        Pronouns=who.pronoun,
        Homeworld=who.homeworld,
        Schooling=", ".join(f"{it.school} ({it.outcome})" for it in who.schooling),
        Service=", ".join(map(_service, who.careers)),
        Pension=f"{cr(pension)} a year" if pension else "",
        Bounty=cr(bounty) if bounty else "",
        TAS="Member" if who.tas else "",
        Ship=capital(who.ship.replace("_", " ")) + paid,
        Kit=", ".join(map(_item, who.kit)),
        Purse=cr(balance),
        Notes=who.notes,
    )


def ship_sheet(ship: Ship, balances: dict[str, int]) -> Sheet:
    return _filled(
        Type=capital(f"{ship.type}, {ship.tons:,} tons, jump-{ship.jump}"),
        Berth=f"Laid up at {ship.bound_for}" if ship.is_laid_up else "",
        Hold=f"{ship.free_tons:,} of {ship.hold_tons:,} tons free",
        Cargo=", ".join(fill("{lot} ({tons#ton})", {"lot": lot, "tons": lot.tons}) for lot in ship.cargo),
        Account=cr(balances.get(SHIP_ACCOUNT, 0)),
    )


def world_sheet(story: Story, world: World) -> Sheet:
    places = " ".join(place_line(place) for place in story.places if place.hex == world.hex)
    sheet = {"Profile": f"{world.hex} {world.uwp}", **story.describe(world)}
    return {**sheet, "Places": places} if places else sheet


def place_line(place: Place) -> str:
    what = ", ".join(filter(None, [place.name, place.description.rstrip(".")]))
    return one_line(f"{capital(what)}. {place.notes}")


def person_line(story: Story, person: Person) -> str:
    home = f", of {story.place(person.home)}" if person.home else ""
    tie = f"{story.holder(person.tied_to)}’s {person.tie}" if person.tie else ""
    goals = [it for it in story.goals if it.foe and it.foe.id == person.id]
    was, work = next((it.foe_was for it in goals), "") or person.fell_from, person.role
    if was not in ("", work):
        work = f"once {with_article(was)}, {'now' if person.alive else 'then'} {with_article(work)}"
    traits = [tie, f"{work}{home}", traits_of(person), "" if person.alive else "now dead"]
    stood = (f" The foe in “{it.goal.text.rstrip('.')}”." for it in goals)
    return capital(f"{'; '.join(filter(None, traits))}.{''.join(stood)}")


def thread_line(thread: Thread) -> str:
    due = f", due {date(thread.due)}" if thread.due is not None and thread.status == "open" else ""
    kind = "thread" if thread.kind == "own" else thread.kind
    return capital(f"{kind} of {date(thread.opened)}, {thread.ending or thread.status}{due}.")


def traveller_line(who: Character) -> str:
    served = "; ".join(map(_service, who.careers))
    return f"Aged {who.age}. {served}{'.' * bool(served)}".strip()


def where_things_stand(story: Story) -> list[str]:
    """The last word, in a few short paragraphs."""
    now, outlook, today = story.now, story.outlook, f"It is {date(story.now.day)}."
    if not outlook:
        return [f"{today} Nobody is travelling."]
    names = [f"{first_name(who)}{' (hurt)' * any(who.wounds.values())}" for who in story.party]
    here = f"on {story.place(now.hex)}"
    where = "in jump" if now.away == "jump" else f"in {now.away} {here}" if now.away else here
    purse = cr(sum(now.balances[who.id] for who in story.party))
    lines = [f"{today} {name_of(names)} {'are' if names[1:] else 'is'} {where}, with {purse}."]
    lines += [outlook.payment.text] if outlook.payment else []
    lines += [] if outlook.goal else ["No goal is in hand."]
    return lines + [_matter_line(it) for it in (*outlook.aims, *outlook.threats)]


def _matter_line(it: Matter) -> str:
    tracks = (f"{each.name}: {each.filled} of {each.size}" for each in it.tracks)
    parts = [f"{it.thread.kind}: {it.thread.text}", *tracks, it.lead, it.deadline]
    sentences = (capital(part.rstrip(".")) for part in parts if part)
    return " ".join(it if it.endswith(("?", "!")) else f"{it}." for it in sentences)


def span(story: Story) -> str:
    first = story.chapters[0].day if story.chapters else story.now.day
    return f"{story.sector.name}, {date(first)} to {date(story.now.day)}"


def _filled(**rows: str) -> Sheet:
    return {heading: words for heading, words in rows.items() if words}


def _score(who: Character, stat: Stat) -> str:
    hurt = f"{who.current(stat)} of " if who.wounds.get(stat) else ""
    return f"{stat} {hurt}{who.scores[stat]}"


def _service(it: Service) -> str:
    terms = fill("{terms#term}", {"terms": it.terms}) if it.terms else "under a term"
    return f"{capital(it.career)} ({', '.join(filter(None, [it.rank, terms]))})"


def _item(item: Item) -> str:
    count = f" ×{item.quantity}" if item.quantity != 1 else ""
    marks = [item.condition] * (item.condition != "working") + ["contraband"] * item.contraband
    return f"{item.name}{count}" + (f" ({', '.join(marks)})" if marks else "")
