"""What an outcome does. Each effect is one key of the rulebook's `Outcome`, and marks the journal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.story import GOAL, Story
from offtime.model.world import World
from offtime.rulebook.prose import first_name, name_of, slots_in, with_article
from offtime.rulebook.schemas.plots import Gift, Outcome, Property
from offtime.rulebook.schemas.plots import Trouble as TroubleTerms
from offtime.rules.careers.placing import raise_score
from offtime.rules.core import kit
from offtime.rules.core.cast import appear, attitude, remember
from offtime.rules.core.circle import fellow_passengers, keep_in_mind
from offtime.rules.core.clock import run
from offtime.rules.core.deeds import take_deed
from offtime.rules.core.factions import change_standing
from offtime.rules.core.fates import FATES, is_ruined, leaves
from offtime.rules.core.favours import owe_favour
from offtime.rules.core.party import MOST_TRAVELLERS, affairs_of
from offtime.rules.core.purse import pay_party
from offtime.rules.core.record import add_to_record
from offtime.rules.core.troubles import begin_trouble
from offtime.rules.core.wounds import wound
from offtime.rules.ship.crew import hired_hands, pay_off
from offtime.rules.stories.conditions import EDGE, Truths, add_edge, change_quality, faction_called, keeper_of
from offtime.rules.stories.drawing import may_be_comic
from offtime.rules.stories.ending import take_aim
from offtime.rules.stories.reckoning import count_cost, count_loss
from offtime.rules.stories.slots import FOE, lead, person_in, phrased, stock, thread_of, worded, world_of
from offtime.rules.stories.talents import best_of, enlist
from offtime.rules.stories.tracks import track_name

SUM = "sum"
"""The slot for the money that an outcome has just moved."""
VESSEL = "vessel"
"""The role of the ship that a goal may win."""
ADDED_UP: dict[str, Callable[[Iterator[Any]], object]] = {"edge": sum, "days": "+".join}
"""Where several parts of an outcome have one of these, the journal marks only the total."""
Effect = Callable[[Table, Story, Outcome, Any], None]


def parts_of(table: Table, story: Story, outcomes: Iterable[Outcome], deck: str) -> Iterator[Outcome]:
    """Each outcome, with whichever of its `cases` and its `any` apply."""
    for outcome in outcomes:
        yield outcome
        if not (outcome.cases or outcome.any):
            continue
        holds, comic = Truths(table, story).holds, may_be_comic(table)
        added = [it for it in outcome.cases if it.fits(holds)][:1]
        cards = [
            str(n) for n, it in enumerate(outcome.any) if it.fits(holds) and (comic or it.tone != "light")
        ]
        added += [outcome.any[int(table.draw(deck, cards))]] if cards else []
        yield from parts_of(table, story, added, f"{deck}+")


def take_effect(table: Table, story: Story, parts: list[Outcome], effects: dict[str, Effect]) -> None:
    for key, effect in effects.items():
        given = [(it, value) for it in parts if key in it.model_fields_set and (value := getattr(it, key))]
        if given[1:] and key in ADDED_UP:
            given = [(given[0][0], ADDED_UP[key](value for _, value in given))]
        for part, value in given:
            effect(table, story, part, value)


def amount(table: Table, story: Story, written: str, name: str = "Credits", *, secret: bool = False) -> int:
    if written in story.cast.sums:
        return story.cast.sums[written]
    return table.roll(name, written, secret=secret)


def memo(table: Table, story: Story) -> str:
    thread = thread_of(table, story)
    key = "story.memo.person" if "person" in story.cast else "story.memo.world"
    return thread.text if thread else worded(table, story, stock(table, key))


def _people(table: Table, story: Story, roles: Iterable[str]) -> Iterator[tuple[str, Person]]:
    """The dead feel nothing, and go nowhere."""
    return ((role, it) for role in roles if (it := person_in(table, story, role)) and it.alive)


def _pay(table: Table, story: Story, _: Outcome, percent: int) -> None:
    story.cast.sums[SUM] = pay = share(story.fee, percent)
    pay_party(table, pay, kind="fee", memo=story.text)
    table.mark("story.mark.paid" if percent >= 100 else "job.part_paid", sum=pay)


def _gain(table: Table, story: Story, _: Outcome, written: str) -> None:
    story.cast.sums[SUM] = gain = amount(table, story, written)
    table.ledger.credit(lead(table, story), gain, kind="windfall", memo=memo(table, story))
    table.mark("story.mark.gain" if gain >= 0 else "story.mark.loss", sum=abs(gain))


def _loss(table: Table, story: Story, outcome: Outcome, written: str) -> None:
    """Nobody can be relieved of more than they have."""
    wanted = amount(table, story, written)
    loss = 0
    # It may be a share of all the party's money, which no one purse holds.
    while (
        part := min(wanted - loss, table.ledger.balance(payer := payer_of(table, story, wanted - loss)))
    ) > 0:
        table.ledger.debit(payer, part, kind="expense", memo=memo(table, story))
        loss += part
    # A cost that comes with a gain must not take its place in the gain's words.
    if SUM not in story.cast.sums or any(SUM in slots_in(it) for it in (*outcome.says, *outcome.tell)):
        story.cast.sums[SUM] = loss or wanted
    note_payment(table, story, loss)
    if wanted and not loss:
        table.mark("story.mark.unpaid")


def note_payment(table: Table, story: Story, paid: int) -> None:
    if paid:
        table.mark("story.mark.loss", sum=paid)
        count_cost(table, story, "credits", paid)


def payer_of(table: Table, story: Story, cost: int) -> Character | str:
    """Whoever leads or, if they cannot, the fullest purse: purses may be pooled (ruling A5)."""
    who, balances = lead(table, story), table.now.balances
    if cost <= table.ledger.balance(who):
        return who
    fullest = max((it for it in balances if it in (*table.now.party, "ship")), key=balances.__getitem__)
    return table.get(Character, fullest) if fullest in table.now.party else fullest


def _give(table: Table, story: Story, _: Outcome, gift: Gift) -> None:
    if gift.ware:
        item = kit.from_price_list(table, gift.ware)
    else:
        name = phrased(table, story, gift.name)
        worth = amount(table, story, gift.worth, "worth", secret=True)
        item = kit.one_off(
            table, name, "gear" if gift.keepsake else "curio", worth, contraband=gift.contraband
        )
    kit.give(lead(table, story), item)
    table.mark("story.mark.item", item=item.name)


def _hero(table: Table, story: Story) -> Character:
    """What a goal wins goes to its own traveller, whoever took the lead at the end."""
    return table.get(Character, story.character) if story.character else lead(table, story)


def _ship(table: Table, story: Story, _: Outcome, design: str) -> None:
    who = _hero(table, story)
    who.ship, who.ship_years_paid = design, 0
    affairs_of(table, who).ship_name = story.cast.words.get(VESSEL, "") if story.kind == GOAL else ""
    table.mark("story.mark.item", item=table.rules.ship.designs[design].type)


def _deed(table: Table, story: Story, _: Outcome, terms: Property) -> None:
    """Its name may end in the player's own words, which are kept with a full stop."""
    name, world = phrased(table, story, terms.name).rstrip("."), world_of(table, story, terms.at)
    worth = amount(table, story, terms.worth, "worth", secret=True)
    rent = amount(table, story, terms.rent, "rent", secret=True)
    take_deed(table, _hero(table, story), name, worth, rent, world).at_full_price = True


def _soc(table: Table, story: Story, _: Outcome, change: int) -> None:
    who = _hero(table, story)
    raise_score(who, "Soc", max(change, 1 - who.scores["Soc"]))
    table.mark("story.mark.soc", who=who, soc=who.scores["Soc"])
    if change < 0:
        count_loss(table, story, "soc", first_name(who))


def _lose(table: Table, story: Story, _: Outcome, what: str) -> None:
    """The dearest thing that the lead can carry, or the dearest lot of the party's own cargo."""
    who, ship = lead(table, story), table.find(Ship)
    carried = [it for it in who.kit if it.kind not in ("vehicle", "ticket")]
    if what == "kit" and carried:
        item = kit.take(table, who, max(carried, key=lambda it: it.value))
        table.mark("story.mark.lost_item", item=item.name)
        count_loss(table, story, "item", with_article(item.name))
    if what == "cargo" and ship and (goods := [it for it in ship.cargo if it.kind == "goods"]):
        lot = max(goods, key=lambda it: it.value)
        ship.cargo.remove(lot)
        table.mark("story.mark.lost_cargo", name=lot.name)


def _feel(table: Table, story: Story, outcome: Outcome, changes: dict[str, int]) -> None:
    for role, person in _people(table, story, changes):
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


def _fate(table: Table, story: Story, _: Outcome, fates: dict[str, str]) -> None:
    for role, person in _people(table, story, fates):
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
    for _, person in _people(table, story, roles):
        if (person.met, person.seen_at) != (table.now.day, table.now.hex):
            if person.seen_at and person.at != table.now.hex and not (table.now.away or person.aboard):
                table.mark("story.mark.came", person=person, world=table.get(World, person.at))
            thread = thread_of(table, story)
            what = table.say("story.appeared.in", text=thread.text.rstrip(".")) if thread else ""
            how = "along" if person.id in fellow_passengers(table) else "met"
            appear(table, person, what or table.say(f"story.appeared.{how}"))


def hear_of(table: Table, story: Story, how: Mapping[str, str]) -> None:
    for role, person in _people(table, story, how):
        appear(table, person, table.say(f"story.appeared.{how[role]}"), in_person=False)


def _move(table: Table, story: Story, _: Outcome, moves: dict[str, str]) -> None:
    for role, person in _people(table, story, moves):
        person.at = world_of(table, story, moves[role]).hex
        keep_in_mind(table, person)


def _standing(table: Table, story: Story, _: Outcome, changes: dict[str, int]) -> None:
    for name, change in changes.items():
        if faction := faction_called(table, story, name):
            change_standing(faction, change)
        else:
            change_quality(table, f"standing.{name}", change)
        everywhere = table.rules.text(f"story.standings.{name}") or [name.replace("_", " ")]
        kind = table.phrase("story.mark.the", name=everywhere[0])
        table.mark("story.mark.standing", name=faction or kind, change=change)
        if change < 0:
            count_loss(table, story, "standing", name_of(faction) if name in story.cast else kind)


def _fact(table: Table, story: Story, _: Outcome, changes: dict[str, int]) -> None:
    for name, change in changes.items():
        change_quality(table, f"fact.{name}", change)


def add_to_count(table: Table, story: Story, name: str, change: int, *, quietly: bool = False) -> None:
    keeper = keeper_of(table, story, name)
    plot = table.rules.plots.get(keeper.plot)
    track = plot.tracks.get(name) if plot else None
    had = keeper.counts.get(name, 0)
    keeper.counts[name] = count = max(0, had + change)
    if not track:
        return
    keeper.counts[name] = count = min(count, track.size)
    keeper.filled = [it for it in keeper.filled if it != name or count == track.size]
    # That a clock has filled is the news, though it falls back at once.
    if quietly or count == had or (track.weeks and had == track.size):
        return
    words = track_name(table, keeper, name)
    slots = {"name": words, "count": count, "size": track.size, "thread": keeper}
    table.mark("story.mark.track" if count > had else "story.mark.track_back", replacing=f"{words}:", **slots)
    if count == track.size - 1 and track.warning and track.warning.fits(Truths(table, keeper).holds):
        table.mark("story.mark.note", text=worded(table, keeper, track.warning.note))


def _count(table: Table, story: Story, _: Outcome, changes: dict[str, int]) -> None:
    for name, change in changes.items():
        add_to_count(table, story, name, change)


def _edge(table: Table, story: Story, _: Outcome, dm: int) -> None:
    if change := add_edge(table, keeper_of(table, story, EDGE), dm):
        table.mark("story.mark.edge", dm=change)


def _aid(table: Table, story: Story, outcome: Outcome, role: str) -> None:
    for _, person in _people(table, story, [role]):
        level, skill = best_of(table, person)
        if level:
            table.mark("story.mark.aid", person=person, skill=skill, level=level)
        _edge(table, story, outcome, 1 + level)


def _enlist(table: Table, story: Story, _: Outcome, role: str) -> None:
    for _role, person in _people(table, story, [role]):
        if not person.joined and len(table.now.party) < MOST_TRAVELLERS:
            enlist(table, person)


def _dismiss(table: Table, story: Story, _: Outcome, role: str) -> None:
    ship = table.find(Ship)
    for hand in [it for it in ship.crew if it.who == story.cast.id_of(role, Person)] if ship else ():
        pay_off(table, table.get(Ship), hand)
        table.mark("crew.vacant", post=hand.post)


def _promote(table: Table, story: Story, _: Outcome, role: str) -> None:
    for hand, person in hired_hands(table):
        if person.id == story.cast.id_of(role, Person):
            hand.level += 1
            table.mark("crew.promoted", person=person, post=hand.post, level=hand.level)


def _more_days(table: Table, story: Story, _: Outcome, days: int) -> None:
    if (thread := thread_of(table, story)) and thread.due is not None:
        thread.due = max(table.now.day + 1, thread.due + days)
        table.mark("story.mark.due", day=thread.due, thread=thread)


def _in_time(table: Table, story: Story, *_: object) -> None:
    story.due = None


def _favour(table: Table, story: Story, _: Outcome, role: str) -> None:
    for _role, person in _people(table, story, [role]):
        thread = thread_of(table, story)
        favour = owe_favour(table, person, lead(table, story), thread.id if thread else "")
        table.mark("story.mark.favour", person=person, thread=favour)


def _trouble(table: Table, story: Story, _: Outcome, terms: TroubleTerms) -> None:
    thread, name = thread_of(table, story), phrased(table, story, terms.name)
    world = world_of(table, story, terms.at or "world")
    begin_trouble(table, terms, name, world, thread.id if thread else "")


def _law(table: Table, story: Story, outcome: Outcome, offence: str) -> None:
    """Where there is no law, the matter is settled on the spot. In jump, it is the law ahead."""
    who, terms, offence = lead(table, story), table.rules.jobs.terms, phrased(table, story, offence)
    world = world_of(table, story, "to") if table.now.away == "jump" else table.world
    policed = world.law and world.population
    if outcome.toll and not policed:
        # The toll has said what came of it.
        return
    is_grave = any(word in offence for word in terms.grave_offences)
    fine, key = (terms.grave_fine, "fined_gravely") if is_grave else (terms.fine, "fined")
    cost = table.roll("Fine", fine if policed else terms.cost)
    table.ledger.debit(who, cost, kind="fine" if policed else "expense", memo=memo(table, story))
    table.log(f"story.{key if policed else 'settled_up'}", kind="law", who=who, fine=cost, offence=offence)
    count_cost(table, story, "credits", cost)
    if policed:
        add_to_record(table, who, offence, world)
        count_cost(table, story, "offences")


def _wound(table: Table, story: Story, outcome: Outcome, dice: str) -> None:
    wound(table, lead(table, story), table.dice("Wound", dice).faces)
    count_cost(table, story, "wounds", not outcome.toll)


def _days(table: Table, story: Story, outcome: Outcome, dice: str) -> None:
    days = table.roll("Days lost", dice)
    table.mark("story.mark.days", days=days)
    # Time in the cells is told as a toll, and is not also a delay.
    count_cost(table, story, "days", 0 if outcome.toll and outcome.law else days)
    table.then(run, days=days, busy=True)


BEFORE_THE_LINE: dict[str, Effect] = {
    "pay": _pay,
    "gain": _gain,
    "loss": _loss,
    "lose": _lose,
    "give": _give,
    "ship": _ship,
    "soc": _soc,
    "meet": lambda table, story, _, roles: meet(table, story, roles),
    "aim": lambda table, story, _, text: take_aim(table, story, worded(table, story, text)),
    "feel": _feel,
    "favour": _favour,
    "move": _move,
    "fate": _fate,
    "standing": _standing,
    "fact": _fact,
    "count": _count,
    "note": lambda table, story, _, text: table.mark("story.mark.note", text=worded(table, story, text)),
    "toll": lambda table, story, _, text: count_loss(table, story, "toll", phrased(table, story, text)),
    "aid": _aid,
    "promote": _promote,
    "dismiss": _dismiss,
    "edge": _edge,
    "more_days": _more_days,
    "in_time": _in_time,
    "trouble": _trouble,
}
"""The outcome's words can tell of these."""
AFTER_THE_LINE: dict[str, Effect] = {
    "days": _days,
    "law": _law,
    "wound": _wound,
    "enlist": _enlist,
    "deed": _deed,
}
"""These write lines of their own."""
