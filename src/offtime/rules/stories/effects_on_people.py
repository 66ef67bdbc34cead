"""What an outcome does to the people in its story."""

from collections.abc import Iterable, Iterator, Mapping

from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.schemas.plots import Outcome
from offtime.rules.core.cast import appear, attitude, remember
from offtime.rules.core.circle import fellow_passengers, keep_in_mind
from offtime.rules.core.fates import FATES, is_ruined, leaves
from offtime.rules.core.favours import owe_favour
from offtime.rules.core.party import MOST_TRAVELLERS
from offtime.rules.ship.crew import hired_hands, pay_off
from offtime.rules.stories.reckoning import count_loss
from offtime.rules.stories.slots import FOE, lead, person_in, phrased, stock, thread_of, world_of
from offtime.rules.stories.talents import enlist


def living(table: Table, story: Story, roles: Iterable[str]) -> Iterator[tuple[str, Person]]:
    """The dead feel nothing, and go nowhere."""
    return ((role, it) for role in roles if (it := person_in(table, story, role)) and it.alive)


def feel(table: Table, story: Story, outcome: Outcome, changes: dict[str, int]) -> None:
    for role, person in living(table, story, changes):
        change = changes[role]
        way = "pleased" if change > 0 else "wronged"
        why = outcome.why.get(role, "") if isinstance(outcome.why, dict) else outcome.why
        if not why:
            own = f"story.why.{role}_{way}" if {"patron", "mark", "thing"} <= {*story.cast.roles} else ""
            own = f"story.why.foe_{way}" if role == FOE and "affair" in story.cast else own
            why = stock(table, own if own and table.rules.text(own) else f"story.why.{way}")
        liked = attitude(table, person)
        remember(
            table,
            person,
            change,
            phrased(table, story, why, them=person),
            thread=thread.id if (thread := thread_of(table, story)) else "",
            by=lead(table, story).id,
        )
        table.mark("crew.loyalty" if person.aboard else f"story.mark.{way}", person=person, change=change)
        if liked > 0 >= attitude(table, person) and role != FOE:
            count_loss(table, story, "friend", person.name)


def _is_on_their_side(table: Table, person: Person) -> bool:
    """Known to the party, and with no grudge but for what has only just been done to them."""
    feeling = sum(it.change for it in person.memories if it.day < table.now.day)
    return bool(person.seen_at or person.tie) and feeling >= 0


def meet_a_fate(table: Table, story: Story, _: Outcome, fates: dict[str, str]) -> None:
    for role, person in living(table, story, fates):
        if fates[role] == "falls" and is_ruined(table, person):
            continue
        far = story.cast.keys.get("far", "")
        if fates[role] == "leaves" and far in story.named:
            leaves(table, person, world_of(table, story, "far"))
        else:
            FATES[fates[role]](table, person)
        person.news, person.seen_as = "", person.seen_as and person.role
        story.dead += [] if person.alive else [person.key]
        if role == "person" and "far" in story.cast:
            story.cast.keys["far"] = world_of(table, story, role).key
        table.mark(f"story.mark.{fates[role]}", person=person, far=world_of(table, story, role))
        if role != FOE and _is_on_their_side(table, person):
            count_loss(table, story, fates[role], person.name)


def meet(table: Table, story: Story, roles: Iterable[str]) -> None:
    for _, person in living(table, story, roles):
        if (person.met, person.seen_at) != (table.now.day, table.now.hex):
            if person.seen_at and person.at != table.now.hex and not (table.now.away or person.aboard):
                table.mark("story.mark.came", person=person, world=table.get(World, person.at))
            thread = thread_of(table, story)
            what = table.say("story.appeared.in", text=thread.text.rstrip(".")) if thread else ""
            how = "along" if person.id in fellow_passengers(table) else "met"
            appear(table, person, what or table.say(f"story.appeared.{how}"))


def hear_of(table: Table, story: Story, how: Mapping[str, str]) -> None:
    for role, person in living(table, story, how):
        appear(table, person, table.say(f"story.appeared.{how[role]}"), in_person=False)


def move(table: Table, story: Story, _: Outcome, moves: dict[str, str]) -> None:
    for role, person in living(table, story, moves):
        person.at = world_of(table, story, moves[role]).hex
        keep_in_mind(table, person)


def join(table: Table, story: Story, _: Outcome, role: str) -> None:
    for _role, person in living(table, story, [role]):
        if not person.joined and len(table.now.party) < MOST_TRAVELLERS:
            enlist(table, person)


def dismiss(table: Table, story: Story, _: Outcome, role: str) -> None:
    ship = table.find(Ship)
    for hand in [it for it in ship.crew if it.who == story.cast.id_of(role, Person)] if ship else ():
        pay_off(table, table.get(Ship), hand)
        table.mark("crew.vacant", post=hand.post)


def promote(table: Table, story: Story, _: Outcome, role: str) -> None:
    for hand, person in hired_hands(table):
        if person.id == story.cast.id_of(role, Person):
            hand.level += 1
            table.mark("crew.promoted", person=person, post=hand.post, level=hand.level)


def owe(table: Table, story: Story, _: Outcome, role: str) -> None:
    for _role, person in living(table, story, [role]):
        thread = thread_of(table, story)
        favour = owe_favour(table, person, lead(table, story), thread.id if thread else "")
        table.mark("story.mark.favour", person=person, thread=favour)
