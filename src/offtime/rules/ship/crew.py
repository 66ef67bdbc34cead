"""Who works the ship, what they are paid, and how many berths they leave for passengers."""

from collections import Counter
from typing import NamedTuple

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH
from offtime.model.character import STATS, Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.ship import SHIP_ACCOUNT, Hand, Ship
from offtime.model.story import Story
from offtime.rulebook.schemas.ship import Post
from offtime.rules.core.cast import appear, attitude, stranger
from offtime.rules.core.circle import keep_in_mind
from offtime.rules.core.party import party, present
from offtime.rules.core.threads import close_thread

CANNOT_SAIL_WITHOUT = ("pilot", "navigator")
TALENTS_SHOWN = 3


def holder(table: Table, hand: Hand) -> Character | Person:
    return table.get(Person, hand.who) if hand.hired else table.get(Character, hand.who)


def hands(table: Table, ship: Ship, post: str = "") -> list[Hand]:
    """Those still alive and with the party."""
    return [
        hand
        for hand in ship.crew
        if post in ("", hand.post)
        and (holder(table, hand).alive if hand.hired else hand.who in table.now.party)
    ]


def hired_hands(table: Table) -> list[tuple[Hand, Person]]:
    """Those aboard the ship that the party has with it, once each."""
    ship = table.find(Ship)
    hired = {it.who: it for it in reversed(hands(table, ship) if ship else []) if it.hired}
    return [(hand, table.get(Person, hand.who)) for hand in reversed(hired.values())]


class Shipmate(NamedTuple):
    """What the party knows of a hired hand."""

    hand: Hand
    who: Person
    loyalty: int
    mate: Person | None
    ending: str
    """How the story of their want came out, once it has."""
    skills: list[str]
    """Their best, outside their post."""


def shipmates(table: Table) -> list[Shipmate]:
    found = []
    for hand, who in hired_hands(table):
        story = table.find(Story, hand.hope) if hand.hope else None
        mate = table.find(Person, hand.tied_to) if hand.tied_to else None
        ending = story.ending if story else ""
        found.append(Shipmate(hand, who, attitude(table, who), mate, ending, _talents(table, hand, who)))
    return found


def _talents(table: Table, hand: Hand, who: Person) -> list[str]:
    sheet, own = who.sheet, duty_of(table, hand.post).skill
    levels = {it: sheet.level(it) for it in sheet.skills if it != own} if sheet else {}
    best = sorted(filter(levels.get, levels), key=lambda it: -levels[it])[:TALENTS_SHOWN]
    return [f"{it}-{levels[it]}" for it in best]


def vacancies(table: Table, ship: Ship) -> list[str]:
    return list((Counter(ship.posts) - Counter(hand.post for hand in hands(table, ship))).elements())


def duty_of(table: Table, post: str) -> Post:
    """A post that has left the rulebook stays aboard as a supercargo's, which needs no skill."""
    books = table.rules.ship.books
    return books.crew.posts.get(post) or Post(
        salary=books.yard.supercargo, skill="", stat="Edu", untrained=True
    )


def level(table: Table, hand: Hand) -> int:
    skill = duty_of(table, hand.post).skill
    return hand.level if hand.hired else table.get(Character, hand.who).level(skill)


def posts_held(ship: Ship, who: str) -> int:
    return sum(hand.who == who for hand in ship.crew)


def skill_dm(table: Table, ship: Ship, post: str) -> int:
    """Someone who holds two posts has a skill DM in neither."""
    single = [hand for hand in hands(table, ship, post) if posts_held(ship, hand.who) == 1]
    return max((level(table, hand) for hand in single), default=0)


def salary(table: Table, post: str, skill_level: int) -> int:
    crew = table.rules.ship.books.crew
    return share(duty_of(table, post).salary, 100 + crew.percent_a_level * max(0, skill_level - 1))


def wage(table: Table, ship: Ship, hand: Hand) -> int:
    """A month's. The most skilled of several in one post is their chief."""
    crew, section = table.rules.ship.books.crew, [it for it in ship.crew if it.post == hand.post]
    full = salary(table, hand.post, level(table, hand))
    if len(section) > 1 and hand == max(section, key=lambda it: level(table, it)):
        full += share(duty_of(table, hand.post).salary, crew.percent_for_a_chief)
    return share(full, crew.percent_for_two_posts) if posts_held(ship, hand.who) > 1 else full


def earned(table: Table, ship: Ship, hand: Hand, day: int) -> int:
    """By that day, since the last pay day or since signing on."""
    return share(wage(table, ship, hand), max(0, day - max(hand.since, ship.bills_due - MONTH)), MONTH)


def payroll(table: Table, ship: Ship) -> dict[str, int]:
    """The next pay day's wages. A traveller with no post is paid as a supercargo, to meet their upkeep."""
    wages: Counter[str] = Counter()
    for hand in hands(table, ship):
        wages[hand.who] += earned(table, ship, hand, ship.bills_due)
    return {**dict.fromkeys(table.now.party, table.rules.ship.books.yard.supercargo), **wages}


def heads(table: Table, ship: Ship) -> int:
    return len({*table.now.party, *(hand.who for hand in hands(table, ship))})


def most_heads(table: Table, ship: Ship) -> int:
    return ship.staterooms * table.rules.ship.books.yard.to_a_stateroom


def grounded(table: Table, ship: Ship) -> str:
    """Why the ship cannot sail, if it cannot."""
    if missing := [post for post in vacancies(table, ship) if post in CANNOT_SAIL_WITHOUT]:
        return table.say("ship.choose.no_crew", post=missing[0])
    if heads(table, ship) > most_heads(table, ship):
        return table.say("ship.choose.crowded", heads=heads(table, ship), most=most_heads(table, ship))
    return ""


def can_sign_on(table: Table, ship: Ship) -> bool:
    """Whether there are posts to fill, with people here to fill them and berths to put them in."""
    wanted = len(vacancies(table, ship))
    return bool(wanted and table.world.population and heads(table, ship) + wanted <= most_heads(table, ship))


def spare_staterooms(table: Table, ship: Ship) -> int:
    return max(0, ship.staterooms - heads(table, ship))


def most_high_passengers(table: Table, ship: Ship) -> int:
    served = len(hands(table, ship, "steward")) * table.rules.ship.books.crew.high_passengers_a_steward
    return min(served, spare_staterooms(table, ship))


def can_hold(table: Table, who: Character, post: str) -> bool:
    duty = duty_of(table, post)
    return duty.untrained or duty.skill in who.skills


def at_post(table: Table, ship: Ship, post: str) -> Character:
    """Whoever does this post's tasks. A hired hand gets a plain sheet, which is not saved."""
    duty = duty_of(table, post)
    hand = max(hands(table, ship, post), key=lambda hand: level(table, hand), default=None)
    if hand is None:
        return max(present(table), key=lambda who: who.skills.get(duty.skill, -1))
    who = holder(table, hand)
    if isinstance(who, Character):
        return who
    scores = dict.fromkeys(STATS, table.rules.ship.books.yard.hand_score)
    return Character(
        id="", name=who.name, pronoun=who.pronoun, scores=scores, skills={duty.skill: 2 * hand.level}
    )


def in_person(table: Table, ship: Ship, post: str) -> Character | Person:
    """`at_post`, as the journal should link to them."""
    hand = max(hands(table, ship, post), key=lambda hand: level(table, hand), default=None)
    return holder(table, hand) if hand else at_post(table, ship, post)


def applicant(table: Table, post: str) -> Person:
    """Their want is of a kind that the crew's scenes can follow up."""
    person, wants = stranger(table, table.say("ship.crew.role", post=post)), table.rules.story.shipmates.wants
    kind = table.draw("kinds of want", [*wants])
    person.want, person.aboard = table.one_of(f"wants {kind}", wants[kind]), True
    keep_in_mind(table, person)
    return person


def sign_on(table: Table, ship: Ship, person: Person, post: str, skill_level: int) -> None:
    appear(table, person, table.say("ship.crew.signed", ship=ship, post=post))
    ship.crew.append(Hand(post=post, who=person.id, level=skill_level, since=table.now.day))


def give_up_hope(table: Table, hand: Hand) -> None:
    """The story of a hand's want is told aboard, and cannot go on without them."""
    if hand.hope and (story := table.find(Story, hand.hope)) and story.waiting:
        story.waiting = False
        close_thread(table, story, "dropped")


def pay_off(table: Table, ship: Ship, hand: Hand, owed: int | None = None) -> None:
    """A hired hand is paid for the days served, goes ashore here, and may be met again."""
    if hand.hired:
        who = table.get(Person, hand.who)
        owed = earned(table, ship, hand, table.now.day) if owed is None else owed
        table.ledger.debit(SHIP_ACCOUNT, owed, kind="wages", memo=table.say("ship.memo.wages", who=who))
        who.aboard = False
        give_up_hope(table, hand)
        appear(table, who, table.say("ship.crew.left", ship=ship))
    ship.crew.remove(hand)


@step("ship.bereaved")
def strike_off(table: Table, person_id: str) -> None:
    for ship in table.all(Ship):
        for hand in [it for it in ship.crew if it.hired and it.who == person_id]:
            ship.crew.remove(hand)
            table.log("ship.crew.died", who=table.get(Person, person_id), post=hand.post, ship=ship)


@step("ship.crew_arrives")
def come_along(table: Table) -> None:
    """The hands are wherever the ship is."""
    for hand in hands(table, ship) if (ship := table.find(Ship)) else ():
        if isinstance(who := holder(table, hand), Person):
            who.at = who.seen_at = table.now.hex
            who.seen, who.aboard = table.now.day, True
            keep_in_mind(table, who)


def starting_level(table: Table, post: str) -> int:
    return table.rules.ship.books.yard.starting_levels.get(post, 1)


def fill_posts(table: Table, ship: Ship, *, hiring: bool = True) -> None:
    """Travellers take the posts that they are trained for. With `hiring`, the rest go to the first comers."""
    ship.crew = hands(table, ship)
    filled = []
    for post in vacancies(table, ship):
        free = [who for who in party(table) if not posts_held(ship, who.id) and can_hold(table, who, post)]
        who: Character | Person
        if free:
            who = max(free, key=lambda who: who.skills.get(duty_of(table, post).skill, -1))
            ship.crew.append(Hand(post=post, who=who.id, hired=False))
        elif hiring:
            sign_on(table, ship, who := applicant(table, post), post, starting_level(table, post))
        else:
            continue
        green = not level(table, ship.crew[-1]) and not duty_of(table, post).untrained
        filled.append(
            (who, table.say("ship.crew.as_a_novice" if green else "ship.crew.as", who=who, post=post))
        )
    if filled:
        people, posts = map(list, zip(*filled, strict=True))
        table.log("ship.crew.mustered", ship=ship, posts=posts, people=people)
