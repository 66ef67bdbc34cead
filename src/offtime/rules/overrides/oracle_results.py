"""What becomes of an oracle's result: a line in the journal, or a person, a place, an item or a thread."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any, get_args

from offtime.engine.questions import LONGEST_TEXT
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import PRONOUNS
from offtime.model.entity import Entity
from offtime.model.naming import SAID_PRONOUN
from offtime.model.person import Person, TakenName
from offtime.model.place import Place
from offtime.model.text import one_line
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import capital, first_name, with_article
from offtime.rulebook.schemas.tables import Kind
from offtime.rulebook.schemas.titles import published_titles
from offtime.rules.core.cast import appear
from offtime.rules.core.kit import give, named_item
from offtime.rules.core.names import pronoun_for
from offtime.rules.core.party import present
from offtime.rules.core.places import add_place, places_on
from offtime.rules.core.strangers import LONGEST_NAME, stranger
from offtime.rules.core.threads import open_thread

WAYS = ("journal", *get_args(Kind))
LONGEST_ITEM = 80
_JOINING_WORDS = {"the", "of", "and", "de", "del", "da", "di", "la", "van", "von", "der", "al", "bin", "ibn"}
_A_CALLING = re.compile(
    r"(?:an?|the) ((?:[^\s,:;.]+ ){0,3}?[^\s,:;.]+)"
    r"(?=[,:;.]|$| (?:who|whose|with|from|at|on|in|of|and|that)\b)"
)


@dataclass(frozen=True)
class Result:
    heading: str
    """What it answers: `Motive:`, or a question."""
    text: str
    table: str = ""
    """The id of the oracle that it came from."""
    about: str = ""
    """The key of the person, world or thread that was asked about."""
    known: str = ""
    """The facts that it rests on."""
    naming: str = ""
    """The key of a person or a place that it names."""
    question: str = ""
    """In the player's own words."""


def subject(table: Table, key: str) -> Entity | None:
    kind, _, id = key.partition(":")
    kinds: dict[str, type[Entity]] = {it.KIND: it for it in (Person, Place, World, Thread)}
    return table.find(kinds[kind], id) if kind in kinds else None


def offer(table: Table, result: Result, again: str = "", args: dict[str, Any] | None = None) -> None:
    """`again` names the step that rolled it, and `args` are that step's."""
    table.then(_decide, result=asdict(result), again=again, args=args or {})


@step("oracle.result")
def _decide(table: Table, result: dict[str, str], again: str, args: dict[str, Any]) -> None:
    it = Result(**result)
    words = table.field("oracle.result.words", "text", it.text[:LONGEST_TEXT])
    # A statement of known facts, or a name from the cast, has nothing new to be made of.
    ways = [way for way in WAYS[1:] if again and not it.naming.startswith(f"{way}:")]
    options = [
        table.option("oracle.way.journal"),
        *([table.option("oracle.result.again")] if again else []),
        table.option("oracle.result.cancel"),
        *(table.option(f"oracle.way.{way}", group=table.say("oracle.result.make")) for way in ways),
        table.option("oracle.result.edit", group=table.say("oracle.result.first"), fields=[words]),
    ]
    answer = table.ask("oracle.result", options, heading=it.heading.rstrip(":"), text=it.text, known=it.known)
    if answer.option == "again":
        table.leave_dice_out()
        table.then_named(again, **args)
    elif answer.option == "edit":
        offer(table, replace(it, text=answer.text("words")), again, args)
    elif answer.option != "cancel":
        keep(table, it, answer.option)


def keep(table: Table, result: Result, way: str) -> None:
    """In one of the `WAYS`. Whatever the result leaves open is rolled, and can be edited afterwards."""
    result = replace(result, text=one_line(result.text)[:LONGEST_TEXT])
    about = subject(table, result.about)
    world = about if isinstance(about, World) else table.world
    links = [about, subject(table, result.naming)]
    text = stopped(result.text if result.heading.endswith(":") else capital(result.text))
    slots = {"heading": result.heading, "text": text, "links": links}
    # Some lines do without the heading, but the player's own question must not go with it.
    is_asked = bool(result.question) and result.question in result.heading
    match way:
        case "person":
            person = _person(table, result.text, world)
            key = "name" if person.name == result.text else "named" if person.name in text else "person"
            if is_asked and key != "person":
                key, slots["text"] = "named", f"{result.heading} {text}"
            table.log(f"oracle.kept.{key}", kind="event", person=person, role=person.seen_as, **slots)
        case "place":
            place = _place(table, result, world)
            if place.name in result.text and not place.notes and not is_asked:
                slots["text"] = ", ".join(filter(None, [place.name, place.description]))
                table.log("oracle.kept.named_place", kind="event", place=place, world=world, **slots)
            else:
                table.log("oracle.kept.place", kind="event", place=place, world=world, **slots)
        case "item":
            who = present(table)[0]
            give(who, named_item(table, _cut(result.text.rstrip("."), LONGEST_ITEM)))
            table.log("oracle.kept.item", kind="event", who=who, **slots)
        case "thread":
            table.log("oracle.kept.thread", kind="event", thread=_thread(table, result, links), **slots)
        case _:
            table.log("oracle.kept.journal", kind="event", **slots)


def _cut(text: str, most: int) -> str:
    return text if 0 < len(text) <= most else f"{text[:most].rstrip()}…"


def _thread(table: Table, result: Result, links: list[Entity | None]) -> Thread:
    """Its words must make sense by themselves, in a list, months later."""
    person = next((it for it in links if isinstance(it, Person)), None)
    world = next((it for it in links if isinstance(it, World)), None)
    is_whole = stopped(result.text) == result.text and not result.text[0].islower()
    stands_alone = first_name(person) in result.text if person else is_whole and not world
    words = result.text if result.heading.endswith(":") else capital(result.text)
    if result.question:
        words = f"{stopped(result.question)} {capital(words)}"
    elif not stands_alone:
        words = f"{result.heading} {words}".strip()
    thread = Thread(
        text=capital(words),
        person=person.id if person else "",
        hex=world.hex if world else "",
        parent=next((it.id for it in links if isinstance(it, Thread)), ""),
    )
    return open_thread(table, thread)


def stopped(text: str) -> str:
    return text if re.search(r"[.!?…][”\"’)]?$", text) else f"{text}."


def split_at_name(text: str) -> tuple[str, str]:
    head, *rest = re.split(r"[,:;] | [-–—] ", text, maxsplit=1)
    return head, "".join(rest)


def name_and_rest(text: str) -> tuple[str, str]:
    """`the Cold Gate, a bar` begins with a name. `Asking drew attention.` and `Worse, it failed.` do not."""
    head, rest = split_at_name(text)
    words = [word for word in head.split() if word not in _JOINING_WORDS]
    is_name = (
        0 < len(head) <= LONGEST_NAME
        and words
        and all(word[0].isupper() or word.isdecimal() for word in words)
    )
    opens_a_sentence = stopped(text) == text and (not rest or " " not in head)
    return (head, rest) if is_name and not opens_a_sentence else ("", text)


def _person(table: Table, text: str, world: World) -> Person:
    name, rest = name_and_rest(text)
    if name[:1].islower():
        name, rest = "", text
    known = table.all(Person, where=lambda it: it.name == name) if table.find(TakenName, name) else []
    return known[0] if known else person_called(table, name, rest, world)


def person_called(table: Table, name: str, rest: str, world: World, *, invented: bool = False) -> Person:
    """Someone new. The `rest` describes them, and may give their pronoun between commas.

    If the player has `invented` them, no trade, look or want is rolled to fill a gap.
    """
    said = SAID_PRONOUN.search(f", {rest}")
    rest = SAID_PRONOUN.sub("", f", {rest}").lstrip(", ")
    role, look, manner, want = (_row_in(table, id, rest) for id in ("occupation", "look", "manner", "motive"))
    role = (name and _said_to_be(rest)) or role or _rank_in(name)
    role = role or (table.phrase("oracle.noted.no_trade") if invented else "")
    home = "" if world.hex == table.now.hex else world.hex
    pronoun = PRONOUNS[said["pronoun"].lower()] if said else pronoun_for(table, name) if name else None
    person = stranger(table, role, home=home, name=name, pronoun=pronoun)
    if invented:
        person.invented, person.tags, person.want = True, [*filter(None, [look, manner])], want
    else:
        person.tags, person.want = [look or person.tags[0], manner or person.tags[1]], want or person.want
    left = rest
    for part in filter(None, (role, look, manner, want)):
        left = left.replace(part, "")
    # A word or two left over only joined those parts.
    person.notes = capital(rest) if left == rest or len(re.findall(r"\w+", left)) > 2 else ""
    appear(table, person, table.say("oracle.what"), in_person=not home)
    return person


def _said_to_be(description: str) -> str:
    """The line of work in `a fence`, or in `the harbourmaster who took the bribe`."""
    found = _A_CALLING.match(description)
    return found[1] if found else ""


def _rank_in(name: str) -> str:
    return published_titles().rank_at(name.split()[:-1])[1].lower()


def _row_in(table: Table, id: str, text: str) -> str:
    """The longest row of that table that stands in the text, so that an edited result is understood too."""
    oracle = table.rules.tables.by_id.get(id)
    rows = [row.text for row in oracle.keyed.values() if row.text in text] if oracle else []
    return max(
        (it for it in rows if re.search(rf"(?<!\w){re.escape(it)}(?![\w’])", text)), key=len, default=""
    )


def _place(table: Table, result: Result, world: World) -> Place:
    name, rest = name_and_rest(result.text)
    if known := next((it for it in places_on(table, world.hex) if it.name == name), None):
        return known
    if result.table == "place_name" and not rest:
        return add_place(table, world.hex, name=name)
    oracle = table.rules.tables.by_id.get(result.table)
    if oracle and oracle.makes == "place" and re.match("(?!an? |the )[a-z]", rest):
        rest = with_article(rest)
    return place_called(table, name, rest, world)


def place_called(table: Table, name: str, rest: str, world: World) -> Place:
    is_sentence = stopped(rest) == rest
    place = add_place(table, world.hex, name=name, description="" if is_sentence else rest)
    place.notes = capital(rest) if is_sentence else ""
    return place
