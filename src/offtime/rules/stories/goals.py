"""Goals: three are offered from a traveller's own past, or the player states one, or has none."""

import re
from itertools import pairwise

from offtime.engine.questions import Answer, Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.character import PRONOUNS, Character
from offtime.model.errors import quoted
from offtime.model.naming import WORD
from offtime.model.person import Person
from offtime.model.story import GOAL, Cast, Story
from offtime.rulebook.prose import first_name, rank_of, slots_in, without_article
from offtime.rules.core.circle import is_jailed, keep_in_mind
from offtime.rules.core.forms import form
from offtime.rules.core.names import pronoun_for
from offtime.rules.core.party import at_leisure, party, still_with_us, who_field, who_from
from offtime.rules.core.strangers import LONGEST_NAME, elsewhere, known_as, stranger
from offtime.rules.core.threads import open_threads
from offtime.rules.stories.casting import cast_roles
from offtime.rules.stories.conditions import quality, set_quality
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.playing import start
from offtime.rules.stories.slots import worded
from offtime.rules.stories.waiting import take_up

OWN, NONE, ANY, A_WIN = "goal.own", "none", "any", "other"
_LAST_BUSY, _DECLINED = "goal last open", "goals declined by "


def goals(table: Table) -> list[Story]:
    return open_threads(table, Story, lambda it: it.kind == GOAL)


def kinds_of_goal(table: Table) -> list[str]:
    """As `new --goal` takes them."""
    plots = table.rules.plots.on(GOAL).values()
    named = {on.removeprefix(f"{GOAL}.") for plot in plots for on in plot.on if on != GOAL}
    return sorted(it.replace("_", "-") for it in named)


def check_kind(table: Table, kind: str) -> None:
    if kind.lower().replace("_", "-") not in ("", NONE, *kinds_of_goal(table)):
        table.refuse("goal.no_such_kind", kind=quoted(kind), known=[*kinds_of_goal(table), NONE])


@step("goal.first")
def first_goal(table: Table, kind: str = "") -> None:
    """At the start of a campaign, for its first traveller."""
    check_kind(table, kind)
    who, kind = party(table)[0], kind.lower().replace("-", "_")
    if kind == NONE:
        _decline(table)
    elif not (kind and start(table, _unplotted(who, f"{GOAL}.{kind}"))):
        table.then(choose, who_id=who.id)


@step("goal.first_lead")
def first_lead(table: Table) -> None:
    """For a quick start: the goal's first lead has no days to wait, and is followed now."""
    for goal in goals(table)[:1]:
        goal.wakes = None
        table.then(take_up, thread_id=goal.id)


def keep_a_goal(table: Table) -> None:
    """A party that has been without one for a while is offered another, unless it has said no."""
    today = table.now.day
    if goals(table):
        set_quality(table, _LAST_BUSY, today)
    elif today - quality(table, _LAST_BUSY) >= WEEK * table.rules.story.pace.weeks_between_goals:
        set_quality(table, _LAST_BUSY, today)
        if willing := [who for who in party(table) if not quality(table, _DECLINED + who.id)]:
            table.then(choose, who_id=table.draw("whose goal", [who.id for who in willing]))


@step("goal.next")
def next_goal(table: Table) -> None:
    """For an aftermath that has none of its own to suggest."""
    set_quality(table, _LAST_BUSY, 0)


@step("goal.begin", aside="party", when=at_leisure)
def begin_a_goal(table: Table) -> None:
    """So that a premise need not wait for Options."""
    travellers = party(table)
    whose = travellers[0].id
    if travellers[1:]:
        if not (answer := form(table, "goal.begin", who_field(table))):
            return
        whose = who_from(table, answer.values).id
    table.then(choose, who_id=whose)


@step("goal.choose")
def choose(table: Table, who_id: str) -> None:
    if not (who := still_with_us(table, who_id)):
        return
    offered = _offered(table, who)
    options = [_option(table, story) for story in offered.values()]
    options += [
        table.option("goal.choose.own", fields=_own_fields(table), who=who),
        table.option("goal.choose.none"),
    ]
    answer = table.ask("goal.choose", options, default=next(iter(offered), NONE), who=who)
    if answer.option == NONE:
        _decline(table)
        return
    set_quality(table, _DECLINED + who.id, 0)
    if answer.option in offered:
        start(table, offered[answer.option])
    else:
        _begin_their_own(table, who, answer)


def _own_fields(table: Table) -> list[Field]:
    named = (ANY, *table.rules.story.occasions[OWN].cues)
    shapes = {it: table.say(f"goal.choose.shapes.{it}") for it in named}
    parts = {it: table.say(f"goal.choose.parts.{it}") for it in (ANY, "was_there", "was_away")}
    pronouns = {ANY: table.say("goal.choose.any_pronoun"), **PRONOUNS}
    return [
        table.field("goal.choose.purpose"),
        table.field("goal.choose.shape", "select", choices=shapes),
        table.field("goal.choose.cause", required=False),
        table.field("goal.choose.affair", required=False),
        table.field("goal.choose.wronged", required=False),
        table.field("goal.choose.part", "select", choices=parts),
        table.field("goal.choose.name", required=False),
        table.field("goal.choose.role", required=False),
        table.field("goal.choose.pronoun", "select", choices=pronouns),
    ]


def _begin_their_own(table: Table, who: Character, answer: Answer) -> None:
    story, lent = _unplotted(who, OWN), Cast()
    purpose = answer.text("purpose")
    story.cast.words["purpose"], story.cues = purpose.rstrip(".") or purpose, [_shape(table, answer)]
    for role in ("cause", "affair", "wronged"):
        if words := answer.text(role).rstrip("."):
            # They will stand in the journal's own sentences.
            story.cast.words[role] = f"{first_name(who)}’s".join(re.split(r"^My\b|\bmy\b", words))
    story.counts = {it: 1 for it in [answer.text("part")] if it != ANY}
    if answer.text("name") or answer.text("role"):
        lent.keys["named"] = _named(table, answer, is_local=story.cues == [A_WIN]).key
    story.plot = draw_plot(table, story, lent, alongside=True)
    start(table, story, lent)


def _shape(table: Table, answer: Answer) -> str:
    """As chosen, or else the first whose words the goal uses."""
    if answer.text("shape") != ANY:
        return answer.text("shape")
    words, shapes = WORD.findall(answer.text("purpose").lower()), table.rules.story.pace.words_of_a_shape
    used = {*words, *map(" ".join, pairwise(words))}
    return next((it for it in shapes if not used.isdisjoint(shapes[it])), A_WIN)


def _named(table: Table, answer: Answer, *, is_local: bool) -> Person:
    """Someone new lives on another world, unless they stand in the way of something to be won here."""
    name = answer.text("name")
    if len(name) > LONGEST_NAME:
        table.refuse("goal.choose.too_long", most=LONGEST_NAME)
    if name and (known := known_as(table, name)):
        if not known.alive or known.joined:
            table.refuse("goal.choose.cannot", person=known)
        if is_jailed(table, known):
            table.log("goal.choose.let_out", kind="thread", person=known)
            known.role = table.rules.story.people.years.fallen
        known.role = without_article(answer.text("role")) or known.role
        known.vanished = False
        keep_in_mind(table, known)
        return known
    pronoun = PRONOUNS.get(answer.text("pronoun"))
    pronoun = pronoun or (pronoun_for(table, name) if name else None)
    role = without_article(answer.text("role")) or rank_of(name).lower()
    home = table.now.hex if is_local else elsewhere(table).hex
    return stranger(table, role, home=home, name=name, pronoun=pronoun)


def _decline(table: Table) -> None:
    for id in table.now.party:
        set_quality(table, _DECLINED + id, 1)


def _unplotted(who: Character, occasion: str) -> Story:
    return Story(occasion=occasion, character=who.id, cast=Cast(keys={"who": who.key, "hero": who.key}))


def _offered(table: Table, who: Character) -> dict[str, Story]:
    """No two of one kind, and none that is under way. Only the roles that an offer names are cast yet."""
    plots, offered = table.rules.plots.on(GOAL), dict[str, Story]()
    taken = {on for it in goals(table) if it.plot in plots for on in plots[it.plot].on}
    for _ in range(table.rules.story.pace.goals_offered):
        story = _unplotted(who, GOAL)
        others = {id for id, it in plots.items() if id not in offered and taken.isdisjoint({*it.on} - {GOAL})}
        story.plot = draw_plot(table, story, among=others, used=False)
        if not story.plot:
            break
        plot = plots[story.plot]
        named = slots_in(plot.title + plot.offer)
        cast_roles(table, story, {name: role for name, role in plot.cast.items() if name in named})
        offered[story.plot] = story
        taken.update(plot.on)
    return offered


def _option(table: Table, story: Story) -> Option:
    plot = table.rules.plots[story.plot]
    return Option(
        id=story.plot, label=worded(table, story, plot.title), hint=worded(table, story, plot.offer)
    )
