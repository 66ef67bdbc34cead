"""Everyone the party has met: finding someone for a scene, and what they take away from it."""

from collections.abc import Collection
from typing import Any

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.calendar import MONTH, WEEK, YEAR
from offtime.model.character import Character
from offtime.model.person import STRONGEST_FEELING, Memory, Person
from offtime.model.records import Appearance
from offtime.model.world import World
from offtime.rulebook.prose import plural, with_article
from offtime.rules.core.circle import companions, from_the_past, keep_in_mind, on_the_mind, weight
from offtime.rules.core.party import present
from offtime.rules.core.strangers import stranger as stranger


def someone(
    table: Table, role: str, what: str, *, new: bool = False, but: Collection[str] = (), greet: bool = True
) -> Person:
    """Whoever a scene needs, recorded as appearing for `what`. It may ask the player, so queue the scene.

    An empty role means anyone, and `new` a stranger only. `what` is what they did: `offered a job`.
    Someone who returns may have been promoted, so use their own `role`.
    Without `greet`, the caller's next line names them in full, and any history is only marked beside it.
    """
    known = None if new else someone_known(table, role, but=but, what=what, greet=greet)
    person = known or stranger(table, role)
    appear(table, person, what)
    return person


def someone_known(
    table: Table,
    role: str,
    *,
    but: Collection[str] = (),
    family: bool = False,
    otherwise: str = "cast.who.stranger",
    what: str = "",
    greet: bool = True,
) -> Person | None:
    """The player's choice among people from the past, or None for a stranger. Follow it with `appear`."""
    known = from_the_past(table, role, but, family=family)
    if not known:
        return None
    rules = table.rules.story.people.returns
    percent = rules.percent + rules.percent_per_weight * (weight(known[0]) + on_the_mind(table, known[0].id))
    # The same face on one world after another stops being a coincidence.
    dogging = known[0].at != table.now.hex and table.now.day - known[0].seen < rules.settled_days
    returns = table.chance("a return", rules.percent_if_lately if dogging else percent)
    options = [*(offer(table, person) for person in known), table.option(otherwise, id="stranger")]
    question = "cast.who" if role else "cast.doer" if what else "cast.anyone"
    answer = table.ask(
        question,
        options,
        default=known[0].id if returns else "stranger",
        pace="routine",
        role=role,
        what=what,
    )
    person = next((person for person in known if person.id == answer.option), None)
    if person and not greet:
        _mark_the_past(table, person)
    # Anyone else has yet to appear, and will be introduced.
    elif person and (person.meetings or person.tie):
        recognise(table, person)
    return person


def appear(table: Table, person: Person, what: str, *, in_person: bool = True) -> None:
    """Someone who only writes, or is heard of, stays where they are."""
    now = table.now
    table.record(Appearance(now.day, now.hex, person.id, what))
    person.meetings += 1
    person.seen, person.seen_as, person.seen_for, person.news = now.day, person.role, what, ""
    if in_person:
        person.at = person.seen_at = now.hex
        person.met, person.met_for = now.day, what
    keep_in_mind(table, person)


def remember(
    table: Table,
    person: Person,
    change: int,
    why: str,
    who: Character | None = None,
    thread: str = "",
    by: str = "",
) -> None:
    """A favour (above 0) or a grudge (below), from -3 to 3, towards one traveller or all who are here.

    `why` is a clause in the past tense, with no full stop: `Judson shot her in the leg`.
    """
    now = table.now
    for traveller in [who] if who else present(table):
        feeling = person.attitudes.get(traveller.id, 0) + change
        person.attitudes[traveller.id] = max(-STRONGEST_FEELING, min(STRONGEST_FEELING, feeling))
    memory = Memory(now.day, now.hex, change, why.rstrip("."), thread, by)
    person.memories = [*(it for it in person.memories if it.why != memory.why), memory]
    if len(person.memories) > table.rules.story.people.returns.most_memories:
        person.memories.remove(min(person.memories, key=lambda it: abs(it.change)))
    person.recalled = now.day
    if now.away == "jump":
        # A fellow passenger is no news on arrival.
        person.announced = now.day
    keep_in_mind(table, person)


def attitude(table: Table, person: Person) -> int:
    """The strongest of their feelings for the travellers who are here; a grudge wins a tie."""
    feelings = [person.attitudes.get(who.id, 0) for who in present(table)]
    return max(sorted(feelings), key=abs, default=0)


def sorest_or_fondest(table: Table, person: Person) -> Memory | None:
    """The memory that best explains their attitude."""
    feeling = attitude(table, person)
    behind_it = [memory for memory in reversed(person.memories) if memory.change * feeling > 0]
    return max(behind_it, key=lambda memory: abs(memory.change), default=None)


def whose_business(table: Table, person: Person) -> Character:
    """The traveller that they care most about, for good or ill."""
    here = table.shuffled("which traveller", present(table))
    by = memory.by if (memory := sorest_or_fondest(table, person)) else ""
    return max(
        here, key=lambda it: (it.id == person.tied_to, abs(person.attitudes.get(it.id, 0)), it.id == by)
    )


def recall(table: Table, person: Person) -> None:
    """Tell the journal of their favour or grudge: in a line the first time, and then beside one."""
    memory = sorest_or_fondest(table, person)
    if memory and person.recalled != table.now.day:
        told, person.recalled = person.recalled > memory.day, table.now.day
        if told:
            table.mark("cast.recalls.again", person=person, why=memory.why)
            return
        key = "cast.recalls.favour" if memory.change > 0 else "cast.recalls.grudge"
        table.log(key, kind="encounter", person=person, why=memory.why, world=table.get(World, memory.hex))


def recognise(table: Table, person: Person) -> None:
    """Tell the journal that someone is back, before `appear` makes this their latest meeting."""
    slots = _history(table, person)
    if not person.seen_at:
        key = "tied" if person.tie else "heard_of"
    elif person.seen_as != person.role:
        key = "promoted"
    elif person.met == table.now.day:
        key = "today"
    else:
        key = "here" if person.seen_at == table.now.hex else "elsewhere"
    table.log(f"cast.back.{key}", kind="encounter", **slots)
    recall(table, person)


def _mark_the_past(table: Table, person: Person) -> None:
    table.new_line()
    if person.tie or person.seen_at:
        table.mark(f"cast.known.{'tied' if person.tie else 'met'}", **_history(table, person))
    if memory := sorest_or_fondest(table, person):
        table.mark("cast.recalls.again", person=person, why=memory.why)


def tie_of(table: Table, person: Person) -> str:
    """`Judson's sister`, or empty."""
    if not person.tie:
        return ""
    return table.say("cast.tie", who=table.get(Character, person.tied_to), tie=person.tie)


def in_words(table: Table, number: int) -> str:
    """From one to twelve; otherwise in figures."""
    return dict(enumerate(table.rules.text("cast.numbers"), start=1)).get(number, str(number))


def so_many(table: Table, number: int, noun: str) -> str:
    """`a thug`, `three thugs`."""
    return with_article(noun) if number == 1 else f"{in_words(table, number)} {plural(noun)}"


def span(table: Table, days: int) -> str:
    """A length of time, in its largest unit."""
    units = (("years", YEAR), ("months", MONTH), ("weeks", WEEK))
    unit, length = next((it for it in units if days >= 2 * it[1]), ("days", 1))
    return table.phrase(f"cast.span.{unit}", n=days // length, words=in_words(table, days // length))


def _history(table: Table, person: Person) -> dict[str, Any]:
    return {
        "person": person,
        "role": person.role,
        "was": person.seen_as,
        "tie": tie_of(table, person),
        "world": table.get(World, person.seen_at or person.at),
        "span": span(table, table.now.day - (person.met or person.seen)),
        "what": person.met_for,
    }


def offer(table: Table, person: Person, *, here: bool = True) -> Option:
    """With the reasons that they could be here, and that it would matter."""
    slots = {**_history(table, person), "far": table.get(World, person.at)}
    if not here:
        why_here = "away"
    elif person.at == table.now.hex:
        why_here = "lives" if person.home == person.at and not person.invented else "staying"
    else:
        why_here = "roves" if table.rules.story.people.calling(person.role).roves else "moved"
    met = "met_today" if person.met == table.now.day else "met"
    reasons = ["tied"] * bool(person.tie)
    if person.id in companions(table):
        reasons += ["along"]
    else:
        reasons += [met] * bool(person.seen_at)
        reasons += ["promoted"] * (person.seen_as not in ("", person.role)) + [why_here]
    hints = [table.say(f"cast.reason.{reason}", **slots) for reason in reasons]
    if memory := sorest_or_fondest(table, person):
        hints.append(table.say(f"cast.reason.{'favour' if memory.change > 0 else 'grudge'}", why=memory.why))
    return Option(id=person.id, label=table.say("cast.who.known", **slots), hint=" ".join(hints))
