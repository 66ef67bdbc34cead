"""Playing a story: its scenes open, a way is taken, and the outcome leads on."""

from collections.abc import Sequence
from typing import Any

from offtime.engine.entities import from_json, to_json
from offtime.engine.steps import STEPS, step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import FIRST, GONE, Begin, Fight, Outcome, Scene, Way
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.party import present
from offtime.rules.core.sparks import edited, rolled_again
from offtime.rules.core.tasks import Result, on_their_feet
from offtime.rules.core.ways import Choice, can_take, offer_ways
from offtime.rules.core.wounds import BODY
from offtime.rules.stories.asking import other_options, question, stops_play
from offtime.rules.stories.beginning import deal, put_to_sleep
from offtime.rules.stories.choices import choices_in, note_use, option_id
from offtime.rules.stories.conditions import EDGE, keeper_of
from offtime.rules.stories.discovering import next_discovery
from offtime.rules.stories.drawing import note_tone
from offtime.rules.stories.earlier_goals import with_what_went_before
from offtime.rules.stories.effects_on_holdings import note_payment
from offtime.rules.stories.effects_on_people import hear_of, meet
from offtime.rules.stories.ending import end_thread
from offtime.rules.stories.opening import become_a_thread, move_to, open_with
from offtime.rules.stories.outcomes import apply
from offtime.rules.stories.outflanking import BY_THE_PLAN, as_planned, by_the_plan, forget_the_plan
from offtime.rules.stories.recasting import can_go_on, source_of
from offtime.rules.stories.reckoning import count_cost
from offtime.rules.stories.settling import settle
from offtime.rules.stories.slots import narrate, person_in, phrased, thread_of, world_of
from offtime.rules.stories.telling import (
    ask_how_it_went,
    asks_afterwards,
    hold_the_question,
    is_unasked,
    tell_plan_to_fight,
)
from offtime.rules.stories.tracks import is_against

BODILY = "bodily"
"""A cue: the latest task was one of Str, Dex or End, so a narrow miss can hurt."""

# Beginning


def start(table: Table, story: Story, source: Cast | None = None) -> bool:
    """Draw a plot for its occasion, unless it has one, then cast and play it. False if none suits.

    `source` is the cast of the story that it grows from, which lends the roles that the occasion lists.
    """
    if not (plot := deal(table, story, source or Cast())):
        return False
    if not story.scene:
        cause = thread_of(table, story)
        enter(table, story, plot.first, cause=cause.id if cause else "")
    elif story.situation and story.scene == FIRST:
        table.then(choose, thread_id=story.id)
    else:
        table.then(open_scene, thread_id=story.id)
    return True


@step("story.begin")
def begin(table: Table, story: str, source: str = "{}") -> None:
    """As `start`, later on the agenda. Both are JSON, because the story that led to it may have ended.

    One that has a scene and no plot is that scene of its parent's.
    """
    it = from_json(Story, story)
    if it.scene and not it.plot:
        parent = table.get(Story, it.parent)
        it.plot, it.cast = parent.plot, parent.cast.only(parent.cast.roles)
    start(table, it, from_json(Cast, source))


def lead_to(table: Table, story: Story, sequel: Begin, cues: Sequence[str] = ()) -> None:
    thread = thread_of(table, story)
    child = Story(occasion=sequel.on, parent=thread.id if thread else "", listed=False, cues=[*cues])
    if not put_to_sleep(table, story, sequel, child):
        table.then(begin, story=to_json(child), source=to_json(story.cast))


# Scenes


def enter(table: Table, story: Story, name: str, *, cause: str = "", put_off_to: str = "") -> None:
    """Move to a scene, which opens now, when its wait is over, or on the world that it is `put_off_to`."""
    if move_to(table, story, name, cause, put_off_to):
        table.then(open_scene, thread_id=story.id, beat=story.beat, cause=cause)


def scene_of(table: Table, story: Story, beat: int | None = None) -> Scene | None:
    """None if the story has moved on since `beat`, or cannot go on: it has then been ended, with a line."""
    if beat not in (None, story.beat) or not can_go_on(table, story):
        return None
    scene = table.rules.plots[story.plot].scenes[story.scene]
    needed = {*scene.meet, *(slot for it in scene.text for slot in slots_in(it))}
    people = (person_in(table, story, role) for role in story.cast.keys if role in needed)
    for person in (*people, table.find(Person, story.person) if story.person else None):
        if person and not person.alive and person.key not in story.dead:
            bereave(table, story, person)
            return None
    return scene


def bereave(table: Table, story: Story, person: Person) -> None:
    story.dead.append(person.key)
    plot = table.rules.plots.get(story.plot)
    if plot and GONE in plot.scenes:
        enter(table, story, GONE)
        return
    if story.listed:
        table.log("thread.bereaved", person=person, text=story.text.rstrip("."), thread=story)
    end_thread(table, story, "dropped")


@step("story.scene", about=Story)
def open_scene(table: Table, thread_id: str, beat: int | None = None, cause: str = "") -> None:
    story = table.get(Story, thread_id)
    if not (scene := scene_of(table, story, beat)):
        return
    plot, resumed = table.rules.plots[story.plot], bool(story.situation)
    story.waiting, story.call, story.wakes, story.hex = False, "", None, ""
    if scene.wait and scene.wait.within and not scene.ways:
        # The party came in time, however many days are now lost in what follows.
        story.due = None
    if scene.text and not resumed:
        template = table.one_of(f"{story.plot}.{story.scene}", scene.text)
        template = with_what_went_before(table, story, plot, template)
        named = (it for it in slots_in(template) if it not in scene.offstage)
        here = (it for it in named if world_of(table, story, it).hex == table.now.hex)
        table.new_line()
        story.situation = open_with(table, story, plot, template, cause)
        meet(table, story, [*scene.meet, *(here if not table.now.away else ())])
        hear_of(table, story, scene.offstage)
        note_tone(table, plot)
    else:
        become_a_thread(table, story, plot)
    if scene.ways:
        forget_the_plan(table)
    if stops_play(table, story, scene):
        table.then(choose, thread_id=story.id, beat=story.beat, resumed=resumed)
    else:
        _conclude(table, story, scene, [scene.does])


@step("story.choose", about=Story)
def choose(table: Table, thread_id: str, beat: int | None = None, resumed: bool = False) -> None:
    story = table.get(Story, thread_id)
    if not (scene := scene_of(table, story, beat)):
        return
    if story.muted and story.listed:
        _put_off(table, story)
        return
    can_wait = story.listed and (scene.can_wait or bool(scene.wait and scene.wait.at))
    if can_wait and not on_their_feet(table):
        narrate(table, story, table.rules.text("story.laid_up")[0])
        _put_off(table, story)
        return
    choices = choices_in(table, story, scene)
    if not any(can_take(table, it) for it in choices):
        choices.append(Choice(id="done", label=table.say("story.choose.done")))
    in_reach, planned = [it for it in choices if can_take(table, it)], by_the_plan(table, choices)
    taken = offer_ways(
        table,
        "story.choose" if scene.ways else "story.read",
        choices,
        also=[*planned, *other_options(table, story, can_wait)],
        default=BY_THE_PLAN if planned else "",
        auto=max(in_reach, key=lambda it: it.appeal * it.chance * table.number("inclination", 60, 100)).id,
        to_write=not (scene.ways or asks_afterwards(table, story, scene)),
        scene=not asks_afterwards(table, story, scene),
        **question(table, story, scene, resumed, [it.attempt.who.id for it in choices if it.attempt]),
    )
    if words := edited(table, taken.answer, story.situation, thread=thread_of(table, story)):
        story.situation = words
        table.then(choose, thread_id=story.id, beat=story.beat)
    elif rolled_again(table, taken.answer):
        table.remove(story)
        start(table, _afresh(story), source_of(table, story))
    elif way := next((id for id in scene.ways if option_id(id) == taken.id), ""):
        choice = next(it for it in choices if it.id == taken.id)
        note_payment(table, story, choice.price.amount if choice.price else 0)
        if attempt := choice.attempt:
            story.cast.keys["who"] = attempt.who.key
            note_use(table, story, attempt, taken.result)
            bodily = table.rules.careers.skill_stats.get(attempt.using, attempt.using) in BODY
            bodily &= attempt.using not in table.rules.action.tasks.risk.harmless
            story.cues = [it for it in story.cues if it != BODILY] + [BODILY] * bodily
        _take(table, story, scene, way, taken.result)
    elif taken.id == BY_THE_PLAN:
        _spend_the_edge(table, story)
        won = next(it.won for id, it in scene.ways.items() if option_id(id) == taken.answer.text("way"))
        _conclude(table, story, scene, [scene.does, as_planned(table, story, won)])
    elif taken.id == "done":
        _conclude(table, story, scene, [scene.does], result="lost" if scene.ways else "won")
    elif taken.id == "settle":
        table.then(settle, thread_id=story.id)
        table.then(choose, thread_id=story.id, beat=story.beat, resumed=True)
    else:
        _put_off(table, story)


def _put_off(table: Table, story: Story) -> None:
    story.waiting, story.hex = True, table.now.hex


def _afresh(story: Story) -> Story:
    """Rolling again keeps the occasion's people, and changes only what happens."""
    return Story(
        occasion=story.occasion, cues=story.cues, parent=story.parent, cast=story.cast.only(story.given)
    )


# Outcomes


def _take(table: Table, story: Story, scene: Scene, id: str, result: Result) -> None:
    way = scene.ways[id]
    story.tried += [id] * way.once
    forget_the_plan(table)
    if way.fight:
        tell_plan_to_fight(table, story, way)
    if way.fight and result != "lost":
        _come_to_blows(table, story, way.fight, {}, way=id)
        return
    if way.by and result != "lost":
        _spend_the_edge(table, story)
    cost = [way.cost or table.rules.story.costs] if result == "cost" else []
    _conclude(
        table, story, scene, [scene.does, way.lost if result == "lost" else way.won, *cost], way, result
    )


def _spend_the_edge(table: Table, story: Story) -> None:
    keeper_of(table, story, EDGE).counts.pop(EDGE, None)


def _come_to_blows(table: Table, story: Story, fight: Fight, question: dict[str, Any], **then: str) -> None:
    leader = person_in(table, story, fight.leader)
    count_cost(table, story, "fights")
    start_fight(
        table,
        phrased(table, story, fight.foes),
        len(present(table)) + table.roll("foes", fight.more, secret=True),
        weapon=fight.weapon,
        leader=leader if leader and leader.alive else None,
        lethal=fight.lethal,
        then=ask_after_fight.name,
        then_args={"question": question, "then": {"thread_id": story.id, "hurt": _hurt(table), **then}},
    )


@step("story.ask_after_fight")
def ask_after_fight(table: Table, question: dict[str, Any], then: dict[str, Any], outcome: str) -> None:
    """Asked any sooner, the player would write an aftermath that the fight then overtook."""
    if question and table.now.party:
        table.then(ask_how_it_went, **question)
    table.then(after_fight, outcome=outcome, **then)


def _hurt(table: Table) -> int:
    return sum(sum(who.wounds.values()) for who in present(table))


@step("story.after_fight", about=Story)
def after_fight(
    table: Table, thread_id: str, outcome: str, way: str = "", won: str = "", lost: str = "", hurt: int = 0
) -> None:
    """The fight was a `way`, or it came of an outcome, and the scene `won` or `lost` is next."""
    story = table.get(Story, thread_id)
    count_cost(table, story, "wounds", _hurt(table) > hurt)
    people = (person_in(table, story, role) for role in story.cast.keys)
    story.dead += [it.key for it in people if it and not it.alive and it.key not in story.dead]
    if not (scene := scene_of(table, story)):
        return
    if taken := scene.ways.get(way):
        result: Result = "won" if outcome == "won" else "lost"
        _conclude(table, story, scene, [scene.does, taken.outcomes[result]], taken, result)
    elif following := (lost if outcome == "lost" else "") or won:
        go_on.rule(table, thread_id, next=following)
    elif lost:
        end_thread(table, story, "done")
    else:
        table.then(open_scene, thread_id=story.id)


def _conclude(
    table: Table,
    story: Story,
    scene: Scene,
    outcomes: list[Outcome],
    way: Way | None = None,
    result: Result = "won",
) -> None:
    """With no scene to go to, the story ends."""
    parts = apply(table, story, outcomes, scene, way, result)
    following = next((it.next for it in reversed(parts) if it.next), "")
    fight = next((it.fight for it in parts if it.fight), None)
    handed_over = any(it.then and STEPS[it.then].about for it in parts)
    if story.status == "open" and not (following or handed_over or (fight and fight.lost)):
        end_thread(table, story, "failed" if result == "lost" else "done")
    if fight:
        # An outcome's own question is about what led to the fight. Any other is about how things ended.
        question = {} if any(it.ask for it in parts) else hold_the_question(table)
        _come_to_blows(table, story, fight, question, won=following, lost=fight.lost)
    lead_on(table, story, parts)
    if following and not fight:
        table.then(go_on, thread_id=story.id, next=following, beat=story.beat, day=table.now.day)


def lead_on(table: Table, story: Story, parts: list[Outcome]) -> None:
    for part in parts:
        if part.then:
            table.then_named(part.then, **({"thread_id": story.id} if STEPS[part.then].about else {}))
        if part.begin:
            lead_to(table, story, part.begin)
    keepers = {
        it.id for part in parts for name in part.count if (it := keeper_of(table, story, name)).waiting
    }
    for id in sorted(keepers) if not is_unasked(table, story) else ():
        table.then(check_tracks, thread_id=id)


@step("story.go_on", about=Story)
def go_on(table: Table, thread_id: str, next: str, beat: int | None = None, day: int | None = None) -> None:
    """If days were lost after `day`, other scenes may have come between, so this one names its thread."""
    story = table.get(Story, thread_id)
    if beat not in (None, story.beat):
        return
    if _something_is_learnt(table, story):
        table.then(go_on, thread_id=story.id, next=next, beat=beat)
        return
    if _a_track_has_filled(table, story):
        return
    plot = table.rules.plots.get(story.plot)
    if plot and next in plot.scenes:
        thread = thread_of(table, story) if day not in (None, table.now.day) else None
        enter(table, story, next, cause=thread.id if thread else "")
    else:
        story.scene = next
        scene_of(table, story)


@step("story.tracks", about=Story)
def check_tracks(table: Table, thread_id: str) -> None:
    story = table.get(Story, thread_id)
    if story.waiting and _something_is_learnt(table, story):
        table.then(check_tracks, thread_id=story.id)
    elif story.waiting:
        _a_track_has_filled(table, story)


def _something_is_learnt(table: Table, story: Story) -> bool:
    parts = next_discovery(table, story)
    lead_on(table, story, parts or [])
    return parts is not None


def _a_track_has_filled(table: Table, story: Story) -> bool:
    """If so, the story has gone to its scene. Once the party's own track is full, the clocks stop.

    One that is filled after that may be `overtaken`, which leaves the story where it is.
    """
    tracks = plot.tracks if (plot := table.rules.plots.get(story.plot)) else {}
    for name, track in tracks.items():
        if story.counts.get(name, 0) >= track.size and name not in story.filled:
            story.filled.append(name)
            if track.overtaken and any(
                id in story.filled and not is_against(id, it) for id, it in tracks.items()
            ):
                table.new_line()
                lead_on(table, story, apply(table, story, [track.overtaken], Scene()))
                continue
            story.ticks = story.ticks if track.weeks else {}
            enter(table, story, track.full)
            return True
    return False
