"""The crew as cast: their ties, secrets and loyalty, and the scene that most jumps bring.

A hand's loyalty is their attitude, so it is moved and remembered as anyone's is.
"""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.ship import Hand, Ship
from offtime.model.story import Cast, Story
from offtime.model.world import World
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import attitude, remember, whose_business
from offtime.rules.core.circle import fellow_passengers
from offtime.rules.core.party import affairs_of, present
from offtime.rules.ship.crew import hired_hands
from offtime.rules.ship.hold import funds
from offtime.rules.ship.passengers import pass_the_time
from offtime.rules.stories.conditions import quality, set_quality
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.playing import start
from offtime.rules.stories.subjects import next_on_stage

NO_SECRET = "none"
OVERDUE = "overdue"
"""The cue of a scene that goes before any other."""
_NEXT_RECKONING = "next scene over a sleeper"


@step("crew.get_acquainted")
def get_acquainted(table: Table) -> None:
    """Each new hand gets a tie to a shipmate and perhaps a secret, and each traveller a tie to another."""
    rules, aboard = table.rules.story.shipmates, hired_hands(table)
    for hand, person in aboard:
        if hand.secret:
            continue
        has_one = table.chance("a secret", rules.secret_percent)
        hand.secret = table.draw("secrets of the crew", rules.secrets) if has_one else NO_SECRET
        mates = [it for _, it in aboard if it is not person and all(h.tied_to != it.id for h, _ in aboard)]
        if mates := mates or [it for _, it in aboard if it is not person]:
            mate = table.pick("shipmate", mates)
            theirs = next(h for h, it in aboard if it is mate)
            hand.tied_to = mate.id
            hand.tie = theirs.tie if theirs.tied_to == person.id else _a_tie(table)
        table.log("crew.wants", kind="ship", person=person, post=hand.post, want=person.want)
        sheet_of(table, person)  # So that the ship's page can list their skills.
        if mates and theirs.tied_to != person.id:
            table.log("crew.tied", kind="ship", person=person, mate=mate, tie=hand.tie)
    first, *others = present(table)
    for who in others:
        if not (affairs := affairs_of(table, who)).tie:
            affairs.tied_to, affairs.tie = first.id, _a_tie(table)
            table.log("crew.tied", kind="party", person=who, mate=first, tie=affairs.tie)


def _a_tie(table: Table) -> str:
    return table.one_of("ties between shipmates", table.rules.story.shipmates.ties)


@step("crew.jump_scene")
def jump_scene(table: Table, to: str, berth: str, vessel: str) -> None:
    """`berth` is owner, working or passenger. A scene that has been played rests for years."""
    rules = table.rules.story.shipmates
    if table.chance("a scene in jump", rules.scene_percent):
        stories = _occasions(table, table.get(World, to), berth, vessel)
        stories.sort(key=lambda it: table.number("occasion", 1, 1000) / rules.weights[it.occasion])
        for story in sorted(stories, key=lambda it: OVERDUE not in it.cues):
            story.plot = draw_plot(table, story)
            if story.plot and start(table, story):
                _note_told(table, story)
                return
    if berth == "owner":
        pass_the_time(table, table.get(Ship), table.get(World, to))
    else:
        table.log("passage.in_jump", kind="travel", ship=vessel)


def _note_told(table: Table, story: Story) -> None:
    """A hand's secret comes out once, and so does their want."""
    for hand, person in hired_hands(table):
        if person.id == story.cast.id_of("hand", Person):
            hand.secret = NO_SECRET if story.occasion == "jump.secret" else hand.secret
            hand.hope = story.id if story.occasion == "jump.want" else hand.hope


def _occasions(table: Table, to: World, berth: str, vessel: str) -> list[Story]:
    def about(occasion: str, keys: dict[str, str], words: dict[str, str], *cues: str) -> Story:
        who = {"who": table.pick("who", present(table)).key}
        cast = Cast(keys={"to": to.key, **who, **keys}, words={"vessel": vessel, **words})
        return Story(occasion=occasion, cast=cast, cues=[*cues] or [berth])

    found, aboard = [about("jump", {}, {})], hired_hands(table) if berth == "owner" else []
    if aboard:
        hand, person = aboard[table.number("hand", 0, len(aboard) - 1)]
        keys, words = {"hand": person.key}, {"post": hand.post}
        found.append(about("jump.crew", keys, words, hand.post, *_hopes(hand)))
        if mate := next((it for _, it in aboard if it.id == hand.tied_to), None):
            found.append(about("jump.tie", {**keys, "mate": mate.key}, {**words, "tie": hand.tie}))
        if hand.secret not in ("", NO_SECRET):
            found.append(about("jump.secret", keys, words, hand.secret))
    if hopeful := [it for it in aboard if not it[0].hope]:
        hand, person = hopeful[table.number("hopeful", 0, len(hopeful) - 1)]
        wants = table.rules.story.shipmates.wants
        kind = next((kind for kind in wants if person.want in wants[kind]), "")
        found.append(about("jump.want", {"hand": person.key}, {"post": hand.post}, kind))
    for who in present(table):
        if (affairs := affairs_of(table, who)).tied_to in {it.id for it in present(table)}:
            pair = {"who": who.key, "other": table.get(Character, affairs.tied_to).key}
            found.append(about("jump.party", pair, {"tie": affairs.tie}))
    if along := fellow_passengers(table):
        person, is_overdue = next_on_stage(table, along)
        pair = {"who": whose_business(table, person).key, "person": person.key}
        found.append(about("jump.invented", pair, {}, berth, *[OVERDUE] * is_overdue))
    return found


def _hopes(hand: Hand) -> list[str]:
    """Once the story of their want has begun, no other scene may tell of it."""
    return [] if hand.hope else ["wanting"]


@step("crew.in_port")
def in_port(table: Table) -> None:
    """The least loyal hand, if disloyal, may quit or betray the ship."""
    rules, aboard = table.rules.story.shipmates, hired_hands(table)
    sore = [it for it in aboard if attitude(table, it[1]) <= rules.disloyal]
    if sore and table.world.population and table.chance("a hand acts", rules.acts_percent):
        _about_a_hand(table, "crew.disloyal", *min(sore, key=lambda it: attitude(table, it[1])))


@step("crew.pay_day")
def pay_day(table: Table) -> None:
    """Wages from an overdrawn account sour them, and steady ones slowly win them."""
    rules, ship = table.rules.story.shipmates, table.get(Ship)
    for _, person in hired_hands(table):
        if funds(table) < 0:
            _moved(table, person, -1, "unpaid", ship)
        elif attitude(table, person) < rules.won_by_pay and table.chance("steady pay", rules.steady_percent):
            _moved(table, person, 1, "paid", ship)


@step("crew.shaken")
def shaken(table: Table) -> None:
    """Danger tells on any hand who is not already loyal."""
    for _, person in hired_hands(table):
        if attitude(table, person) <= table.rules.story.shipmates.won_by_pay:
            _moved(table, person, -1, "shaken", table.get(Ship))


@step("crew.sleeper_died")
def sleeper_died(table: Table) -> None:
    """A trader loses sleepers on most trips, so it does not always come to a scene."""
    if quality(table, _NEXT_RECKONING) <= table.now.day:
        set_quality(table, _NEXT_RECKONING, table.now.day + table.rules.story.shipmates.days_between_inquests)
        start(table, Story(occasion="low_berth", cast=Cast(words={"vessel": table.get(Ship).name})))


def _moved(table: Table, person: Person, change: int, why: str, ship: Ship) -> None:
    remember(table, person, change, table.say(f"crew.why.{why}", ship=ship))
    table.new_line()
    table.mark("crew.loyalty", person=person, change=change)
    table.log(f"crew.moved.{why}", kind="ship", person=person)


def _about_a_hand(table: Table, occasion: str, hand: Hand, person: Person) -> None:
    cast = Cast(keys={"hand": person.key}, words={"post": hand.post, "vessel": table.get(Ship).name})
    start(table, Story(occasion=occasion, cast=cast, cues=_hopes(hand)))
