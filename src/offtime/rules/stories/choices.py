"""A scene's ways, made ready for this party: who would try, at what odds, and what each would win or risk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from offtime.engine.table import Table
from offtime.model.character import STATS, Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.story import GOAL, Lately, Story
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import Outcome, Scene, Way
from offtime.rules.core.party import present
from offtime.rules.core.tasks import Attempt, Result, harder, on_their_feet, task_by
from offtime.rules.core.ways import Choice, Price
from offtime.rules.stories.conditions import EDGE, Truths, keeper_of, power
from offtime.rules.stories.effects_on_holdings import amount, memo, payer_of
from offtime.rules.stories.growth import learn_from
from offtime.rules.stories.slots import FOE, LENT_BY, person_in, thread_of, worded
from offtime.rules.stories.talents import best_of, crew_skills
from offtime.rules.stories.tracks import track_name

PROGRESS = "progress"
STRONG_FEELING = 2
Helper = Person | Character


def option_id(way: str) -> str:
    """An author may call a way anything, even what one of every scene's own options is called."""
    return f"way {way}" if way in ("done", "later", "settle", "edit", "again") else way


def choices_in(table: Table, story: Story, scene: Scene) -> list[Choice]:
    holds = Truths(table, story).holds
    ways = {id: way for id, way in scene.ways.items() if id not in story.tried and way.fits(holds)}
    return [_choice(table, story, scene, id, way) for id, way in ways.items()]


def difficulty_of(table: Table, story: Story, scene: Scene, way: Way) -> str:
    """It rises with the fee or the power of a foe, and again at a finale (ruling A59)."""
    risk = table.rules.action.tasks.risk
    difficulty = way.difficulty or scene.difficulty or risk.usual
    if not table.switch("action.real_risk"):
        return difficulty
    foe = person_in(table, story, FOE)
    dear = story.fee >= share(risk.harder_from_fee, _party_percent(table))
    steps = dear or bool(foe and power(table, foe) >= risk.harder_from_power)
    return harder(table, difficulty, steps + risk.harder_at_a_finale * (PROGRESS in story.filled))


def _party_percent(table: Table) -> int:
    return 100 + table.rules.jobs.terms.percent_a_companion * (len(present(table)) - 1)


def attempt_at(table: Table, story: Story, scene: Scene, way: Way) -> Attempt:
    """Whoever has the best chance. Nobody answers everything: see `stretched`."""
    difficulty, edge = (
        difficulty_of(table, story, scene, way),
        keeper_of(table, story, EDGE).counts.get(EDGE, 0),
    )
    edge += _groundwork(table, story) - sum(level for level, *_ in _opposition(table, story, way))
    trying = _who_may_try(table, story, scene)
    crew = {} if scene.alone else _help_at_hand(table, story, way.by, trying)

    def tried(who: Character, by: str, hand: Helper | None) -> Attempt:
        dm = edge + _ungifted(table, who, by) + stretched(table, who, by, hand)
        attempt = task_by(table, who, by, difficulty, dm, tapers=True)
        return replace(attempt, helper=hand) if hand else attempt

    attempts = (
        tried(helped, by, hand)
        for who in trying
        for by in way.by
        for helped, hand in [(who, None), *_with_a_hand(who, by, crew)]
    )
    best = max(attempts, key=lambda it: (it.chance, it.using not in STATS))
    return best.allowing_a_cost(table) if table.switch("action.real_risk") else best


def _who_may_try(table: Table, story: Story, scene: Scene) -> list[Character]:
    """A scene that befalls one traveller, or is their own business, is theirs to win or lose."""
    able, thread = on_their_feet(table) or present(table), thread_of(table, story)
    own = thread.character if thread and not thread.fee else ""
    if scene.alone or any("who" in slots_in(it) for it in scene.text):
        own = story.cast.id_of("who", Character)
    return [it for it in able if it.id == own] or able


def _help_at_hand(
    table: Table, story: Story, among: Sequence[str], trying: list[Character]
) -> dict[str, tuple[int, Helper]]:
    """From any hand whom the scene is not about, and from travellers who may not try it themselves."""
    in_it = [key for role, key in story.cast.keys.items() if role != LENT_BY]
    best: dict[str, tuple[int, Helper]] = {**crew_skills(table, among, but=in_it)}
    for who in (it for it in on_their_feet(table) if all(it is not other for other in trying)):
        for skill in among:
            if who.skills.get(skill, 0) > best.get(skill, (0,))[0]:
                best[skill] = who.skills[skill], who
    return best


def _with_a_hand(
    who: Character, skill: str, crew: dict[str, tuple[int, Helper]]
) -> Iterator[tuple[Character, Helper]]:
    """The traveller leads, and one of the crew supplies the skill if theirs is better."""
    if skill in crew and crew[skill][0] > who.skills.get(skill, 0):
        yield replace(who, skills={**who.skills, skill: crew[skill][0]}), crew[skill][1]


def _groundwork(table: Table, story: Story) -> int:
    """The other side is on guard as a goal comes nearer, but a full trail tells at the end (ruling A59)."""
    keeper, risk = keeper_of(table, story, PROGRESS), table.rules.action.tasks.risk
    if keeper is not thread_of(table, story) or not table.switch("action.real_risk"):
        return 0
    return (
        risk.full_trail_dm
        if PROGRESS in keeper.filled
        else -(keeper.counts.get(PROGRESS, 0) // risk.progress_a_dm)
    )


def _ungifted(table: Table, who: Character, by: str) -> int:
    """A high characteristic counts for half above the ordinary, so that skill tells (ruling A59)."""
    if not table.switch("action.real_risk") or not (by in STATS or who.level(by)):
        return 0
    stat = next((it for it in STATS if it == by), None) or table.rules.careers.skill_stats.get(by, "Int")
    return min(0, (table.rules.action.tasks.risk.full_worth_to - who.current(stat)) // 2)


def _opposition(table: Table, story: Story, way: Way) -> Iterator[tuple[int, str, Person]]:
    for role, among in way.against.items():
        if (person := person_in(table, story, role)) and (best := best_of(table, person, among))[0]:
            yield *best, person


def stretched(table: Table, who: Character, using: str, hand: Helper | None) -> int:
    """The DM for a skill, or a hand, that has answered the party's last few tasks. It spares one level."""
    risk, lately = table.rules.action.tasks.risk, table.find(Lately)
    uses = lately.leant_on.count(_use(who, using, hand)) if lately else 0
    return max(risk.same_skill_dm * uses, min(0, 1 - who.level(using))) * table.switch("action.real_risk")


def note_use(table: Table, story: Story, attempt: Attempt, result: Result) -> None:
    if hand := attempt.helper:
        story.cast.keys[LENT_BY] = hand.key
    else:
        story.cast.keys.pop(LENT_BY, None)
        learn_from(table, attempt, result)
    lately, kept = table.find(Lately) or table.add(Lately()), table.rules.action.tasks.risk.tasks_remembered
    lately.leant_on = [*lately.leant_on, _use(attempt.who, attempt.using, hand)][-kept:]


def _use(who: Character, using: str, hand: Helper | None) -> str:
    return hand.id if hand else f"{who.id}:{using}"


def _choice(table: Table, story: Story, scene: Scene, id: str, way: Way) -> Choice:
    attempt = attempt_at(table, story, scene, way) if way.by else None
    price, appeal = None, float(way.appeal)
    if way.price:
        # It stands, however often the scene is put off or edited.
        quote = f"price of {story.scene}.{id}"
        if quote not in story.cast.sums or way.price in story.cast.sums:
            story.cast.sums[quote] = amount(table, story, way.price, "price", secret=True)
        cost = story.cast.sums[quote]
        payer = payer_of(table, story, cost)
        price = Price(cost, payer, "expense", memo(table, story))
        # A sensible traveller parts with only a small share of the purse.
        strain = cost * table.rules.story.contacts.spare_share / max(1, table.ledger.balance(payer))
        appeal /= 10 * strain if strain > 1 else 1
    if "dies" in way.won.fate.values() and not (way.by or way.fight):
        # A killing in cold blood is for the player to choose.
        appeal *= table.rules.story.contacts.killing_appeal_percent / 100
    opposed = [
        table.say("story.hint.against", dm=-level, skill=skill, person=person)
        for level, skill, person in _opposition(table, story, way)
    ]
    notes = []
    if not table.unseen:
        modifiers = [*opposed, *_modifiers(table, story, attempt)]
        notes += [table.say("story.hint.counted", modifiers=modifiers)] if modifiers else []
        notes += _prospects(table, story, way)
    return Choice(
        id=option_id(id),
        label=worded(table, story, way.label),
        attempt=attempt,
        price=price,
        notes=[*dict.fromkeys(notes)],
        appeal=appeal * (table.rules.story.contacts.fight_appeal_percent / 100 if way.fight else 1),
    )


def _modifiers(table: Table, story: Story, attempt: Attempt | None) -> Iterator[str]:
    if attempt and (edge := keeper_of(table, story, EDGE).counts.get(EDGE)):
        yield table.say("story.hint.edge", dm=edge)
    hand = attempt.helper if attempt else None
    if attempt and hand:
        yield table.say("crew.lends", person=hand, skill=attempt.using)
    if attempt and (dm := _groundwork(table, story)):
        yield table.say("story.hint.on_guard" if dm < 0 else "story.hint.full_trail", dm=dm)
    if attempt and (dm := stretched(table, attempt.who, attempt.using, hand)):
        yield table.say(
            f"story.hint.{'leant_on' if hand else 'stretched'}", dm=dm, skill=attempt.using, person=hand
        )


def _prospects(table: Table, story: Story, way: Way) -> Iterator[str]:
    """Read from the outcomes themselves. Their `cases` are left out, since those may hide a truth."""
    if way.hint:
        yield worded(table, story, way.hint)
    if way.fight:
        yield table.say("story.hint.deadly_fight" if way.fight.lethal else "story.hint.fight")
    won = way.won
    if won.begin and won.begin.on.partition(".")[0] == GOAL:
        yield table.say("story.hint.goal")
    if won.pay:
        yield table.say("story.hint.pay", sum=share(story.fee, won.pay))
    if won.gain in story.cast.sums:
        yield table.say("story.hint.pay", sum=story.cast.sums[won.gain])
    yield from _tracks(table, story, won, "story.hint.track")
    for role, change in won.feel.items():
        if abs(change) >= STRONG_FEELING and (person := person_in(table, story, role)):
            yield table.say("story.hint.favour" if change > 0 else "story.hint.grudge", person=person)
    for role, fate in won.fate.items() if not way.hint else ():
        person = person_in(table, story, role)
        if (
            person
            and role != FOE
            and person.key in story.named
            and table.rules.text(f"story.hint.fate.{fate}")
        ):
            yield table.say(f"story.hint.fate.{fate}", person=person)
    brings, named = _harms(won), ["grudge"] * any(it <= -STRONG_FEELING for it in won.feel.values())
    yield from (table.say(f"story.hint.brings.{it}") for it in brings if it not in named)
    if way.by or way.fight:
        yield from (table.say(f"story.hint.risks.{it}") for it in _harms(way.lost) if it not in brings)
        yield from _tracks(table, story, way.lost, "story.hint.risks_track")


def _tracks(table: Table, story: Story, outcome: Outcome, key: str) -> Iterator[str]:
    for count, change in outcome.count.items():
        keeper = keeper_of(table, story, count)
        if (plot := table.rules.plots.get(keeper.plot)) and count in plot.tracks:
            yield table.say(key, name=track_name(table, keeper, count), change=change)


def _harms(outcome: Outcome) -> list[str]:
    harms = [key for key in ("wound", "law", "loss", "lose", "days", "fight") if getattr(outcome, key)]
    return harms + ["grudge"] * (not harms and any(it < 0 for it in outcome.feel.values()))
