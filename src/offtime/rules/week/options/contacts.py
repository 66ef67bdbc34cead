"""Making use of people: visits at Options, and favours called in."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.dice import highest, lowest
from offtime.model.person import Face, Person
from offtime.model.story import GOAL, Story
from offtime.model.thread import Favour, Papers
from offtime.rules.core.cast import appear, attitude, offer, recall, remember, tie_of, whose_business
from offtime.rules.core.circle import faces, on_world, with_grudges
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.party import richest
from offtime.rules.core.reactions import react
from offtime.rules.core.threads import close_thread, live_threads, open_threads, pursuit
from offtime.rules.stories.ending import end_thread
from offtime.rules.stories.jobs.patrons import meet
from offtime.rules.stories.occasions.people import encounter_with
from offtime.rules.stories.playing import start
from offtime.rules.stories.rumours import hear
from offtime.rules.stories.schemes import SCHEME
from offtime.rules.stories.subjects import CUES

MOST_LISTED = 8


def _to_visit(table: Table) -> list[str]:
    """The player's own people on this world, and then any others who are due a visit, most history first.

    Each sort has its own share of the list, so that neither can crowd the other out.
    """
    here = on_world(table, table.now.hex, lambda it: it.invented or _is_due(table, it))
    found = sorted(here, key=lambda id: -here[id].weight)
    own, others = [id for id in found if here[id].invented], [id for id in found if not here[id].invented]
    return own[:MOST_LISTED] + others[:MOST_LISTED]


def _is_due(table: Table, face: Face) -> bool:
    """They have some history, and have not been seen lately."""
    return bool(face.weight) and table.now.day - face.seen >= table.rules.story.contacts.visit_days


def anyone_to_visit(table: Table) -> bool:
    return bool(_to_visit(table))


def a_visit_is_due(table: Table) -> bool:
    """Otherwise one is open to the player, but is never made for them."""
    return any(_is_due(table, it) for it in on_world(table, table.now.hex).values())


@step("contact.visit")
def visit(table: Table) -> None:
    people = [table.get(Person, id) for id in _to_visit(table)]
    if not people:
        table.log("contact.visit.nobody", kind="quiet", world=table.world)
        return
    known = faces(table)
    fondest = max(people, key=lambda it: (_is_due(table, known[it.id]), attitude(table, it)))
    person = table.choose("contact.whom", people, lambda it: offer(table, it), default=fondest)
    table.log(
        "contact.visit.calls_on_their_own" if person.tie else "contact.visit.calls",
        kind="encounter",
        who=whose_business(table, person),
        person=person,
        role=person.role,
        tie=tie_of(table, person),
    )
    recall(table, person)
    goal = _goal_ended_since_they_met(table, person)
    appear(table, person, table.say("contact.visit.what"))
    if goal:
        story = Story(occasion="reunion", parent=goal.id, cues=[CUES[goal.status]])
        story.cast.keys["person"] = person.key
        start(table, story, goal.cast)
    table.then(call_on, person_id=person.id)


def _goal_ended_since_they_met(table: Table, person: Person) -> Story | None:
    """One in which they had a part, on the party's side or caught between."""
    stories = filter(None, (table.find(Story, it.thread) for it in person.memories if it.thread))
    ended = (
        it for it in stories if it.kind == GOAL and it.status in ("done", "failed") and "hero" in it.cast
    )
    theirs = (it for it in ended if it.closed > person.met and it.character in table.now.party)
    return None if person.opposed or person.invented else next(theirs, None)


@step("contact.call_on")
def call_on(table: Table, person_id: str) -> None:
    person, rules, payer = table.get(Person, person_id), table.rules.story.contacts, richest(table)
    feeling, who = attitude(table, person), whose_business(table, person)
    gift = -feeling * rules.amends_per_point
    options = [table.option("contact.call.talk"), table.option("contact.call.news")]
    options.append(table.option("contact.call.work", needs=rules.work_from))
    if 0 < gift <= table.ledger.balance(payer):
        options.append(table.option("contact.call.amends", gift=gift, needs=rules.amends_accepted))
    wish = table.ask("contact.call", options, scene=True, person=person).option
    if wish == "talk":
        encounter_with(table, person, visited=True)
        return
    total = react(table, person, business=wish != "news").total
    slots = {"person": person, "who": who, "gift": gift}
    if total < {"news": rules.news_from, "work": rules.work_from, "amends": rules.amends_accepted}[wish]:
        table.log(f"contact.refused.{wish}", kind="encounter", **slots)
        return
    table.log(f"contact.given.{wish}", kind="encounter", **slots)
    if wish == "amends":
        table.ledger.debit(payer, gift, kind="expense", memo=table.say("contact.amends.memo", **slots))
        remember(table, person, -feeling, table.say("contact.amends.why", **slots), who)
    else:
        table.then(hear) if wish == "news" else table.then(meet)


def favours_to_spend(table: Table, who: Character, owed: list[Favour]) -> list[Favour]:
    """A sensible traveller keeps them for a time of need, and otherwise uses the oldest now and then."""
    rules = table.rules.story.contacts
    if table.ledger.balance(who) < rules.short_of_money:
        return owed
    kept = [it for it in owed if table.now.day - it.opened >= rules.favour_kept_days]
    return kept[:1] if kept and table.chance("calls in a favour", rules.favour_percent) else []


@pursuit
@step("contact.call_in", aside="party", about=Favour, when=lambda table: open_threads(table, Favour))
def call_in(table: Table, thread_id: str = "") -> None:
    """At Options, or at any time as an aside."""
    owed = [it for it in open_threads(table, Favour) if thread_id in ("", it.id)]
    if not owed:
        return
    favour = table.choose("contact.which", owed, lambda it: Option(id=it.id, label=it.text), default=owed[0])
    person, rules = table.get(Person, favour.person), table.rules.story.contacts
    who = whose_business(table, person)
    papers = next(iter(open_threads(table, Papers)), None)
    foes = _foes(table)
    options = [table.option("contact.favour.papers")] if papers else []
    least, most = lowest(rules.favour_money), highest(rules.favour_money)
    options += [table.option("contact.favour.money", least=least, most=most)]
    options += [table.option("contact.favour.work"), table.option("contact.favour.news")]
    if foes:
        foe_field = table.field("contact.favour.foe", "select", choices={it.id: it.name for it in foes})
        options.append(table.option("contact.favour.peace", fields=[foe_field]))
    options.append(table.option("contact.favour.keep"))
    short = table.ledger.balance(who) < rules.short_of_money
    default = "papers" if papers else "money" if short else "work"
    answer = table.ask("contact.favour", options, default=default, person=person)
    if answer.option == "keep":
        return
    close_thread(table, favour, "done")
    slots: dict[str, object] = {"person": person, "who": who, "thread": favour}
    if answer.option == "papers" and papers:
        close_thread(table, papers, "done")
    elif answer.option == "money":
        slots["sum"] = amount = table.roll("Credits", rules.favour_money)
        table.ledger.credit(who, amount, kind="windfall", memo=table.say("contact.favour.memo", **slots))
    elif answer.option == "peace":
        slots["foe"] = foe = table.get(Person, answer.text("foe"))
        why = table.say("contact.favour.spoke", **slots)
        remember(table, foe, -attitude(table, foe), why, whose_business(table, foe))
        for scheme in live_threads(table, Story, lambda it: _is_a_threat_from(foe, it)):
            end_thread(table, scheme, "done", table.say("contact.favour.called_off"))
        invite_telling(table, "contact.favour.ask", person=person, foe=foe)
    else:
        table.then(hear) if answer.option == "news" else table.then(meet)
    table.log(f"contact.repaid.{answer.option}", kind="thread", **slots)
    appear(table, person, table.say("contact.favour.what"), in_person=False)


def _is_a_threat_from(foe: Person, story: Story) -> bool:
    """A scheme, or a threat that has yet to be carried out."""
    if story.kind == SCHEME:
        return story.person == foe.id
    return story.occasion == "sequel.threat" and story.cast.keys.get("person") == foe.key


def _foes(table: Table) -> list[Person]:
    sore = (table.get(Person, id) for id in with_grudges(table))
    return [person for person in sore if attitude(table, person) < 0]
