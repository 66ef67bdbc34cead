"""Playing a story: its scenes open, a way is taken, and the outcome leads on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from offtime.engine.entities import from_json, to_json
from offtime.engine.questions import Option
from offtime.engine.steps import STEPS, step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.character import Character
from offtime.model.hexes import distance
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import FIRST, GONE, Begin, Fight, Outcome, Plot, Scene, Way
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.party import anyone, present
from offtime.rules.core.sparks import edited, rolled_again, spark_options
from offtime.rules.core.strangers import elsewhere
from offtime.rules.core.tasks import Result, on_their_feet
from offtime.rules.core.ways import Choice, can_take, offer_ways
from offtime.rules.core.wounds import BODY
from offtime.rules.stories import effects
from offtime.rules.stories.casting import cast_roles
from offtime.rules.stories.choices import choices_in, note_use, option_id
from offtime.rules.stories.conditions import change_quality, keeper_of, set_quality
from offtime.rules.stories.drawing import draw_plot, last_played, note_tone
from offtime.rules.stories.ending import end_thread, take_aim
from offtime.rules.stories.recasting import can_go_on, source_of
from offtime.rules.stories.settling import settle
from offtime.rules.stories.slots import narrate, person_in, thread_of, worded, world_of
from offtime.rules.stories.telling import player_tells, tell_outcome

BODILY = "bodily"
"""A cue: the latest task was one of Str, Dex or End, so a narrow miss can hurt."""

# Beginning


def start(table: Table, story: Story, source: Cast | None = None) -> bool:
    """Draw a plot for its occasion, unless it has one, then cast and play it. False if none suits.

    `source` is the cast of the story that it grows from, which lends the roles that the occasion lists.
    """
    occasion, source = table.rules.story.occasion(story.occasion), source or Cast()
    lent = table.rules.plots.roles_lent(story.occasion)
    for role in ("who", *lent):
        if role not in story.cast:
            story.cast.borrow(role, source)
    if "far" in lent and "far" not in story.cast:
        story.cast.keys["far"] = elsewhere(table).key
    if story.occasion.partition(".")[0] == "goal" and "hero" in story.cast:
        # It is drawn from its own traveller's past, whoever led in the story before.
        story.cast.keys["who"] = story.cast.keys["hero"]
    story.cast.keys.setdefault("who", anyone(table).key)
    story.listed, story.given, story.opened = False, story.cast.roles, table.now.day
    story.plot = story.plot or draw_plot(table, story, source)
    if not (plot := table.rules.plots.get(story.plot)):
        return False
    story.id, cause = table.new_id("t"), thread_of(table, story)
    story.kind = plot.kind or (occasion.kind if occasion else "thread")
    cast_roles(table, table.add(story), plot.cast, source)
    story.person = _main_person(story, plot)
    change_quality(table, f"played.{story.plot}", 1)
    if story.occasion.startswith(("about.", "jump")):
        set_quality(table, last_played(story.plot), table.now.day)
    story.character = story.character or story.cast.id_of("hero", Character)
    for name, track in plot.tracks.items():
        wind(table, story, name, track.weeks)
    story.meanwhile = worded(table, story, plot.meanwhile.label) if plot.meanwhile else ""
    if not story.scene:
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


def _main_person(story: Story, plot: Plot) -> str:
    roles = [plot.about] if plot.about else story.cast.keys
    return next(filter(None, (story.cast.id_of(role, Person) for role in roles)), "")


def wind(table: Table, story: Story, clock: str, weeks: str) -> None:
    if weeks:
        story.ticks[clock] = table.now.day + WEEK * max(1, table.roll("weeks to a tick", weeks, secret=True))


def lead_to(table: Table, story: Story, sequel: Begin, cues: Sequence[str] = ()) -> None:
    thread = thread_of(table, story)
    child = Story(occasion=sequel.on, parent=thread.id if thread else "", listed=False, cues=[*cues])
    parsecs = distance(world_of(table, story, sequel.post).hex, table.now.hex)
    if not (sequel.weeks or parsecs):
        table.then(begin, story=to_json(child), source=to_json(story.cast))
        return
    # It sleeps, with a copy of the cast to lend to whichever plot is drawn when it wakes.
    weeks = table.roll("Weeks", sequel.weeks or "0", secret=not sequel.aim)
    day = table.now.day + WEEK * max(1, weeks + parsecs)
    child = table.add(
        replace(child, id=table.new_id("t"), kind=sequel.kind, waiting=True, opened=table.now.day)
    )
    child.cast = story.cast.only(story.cast.roles)
    child.posted = table.now.day if parsecs else None
    if sequel.at:
        child.hex, child.due = world_of(table, story, sequel.at).hex, day
    else:
        child.wakes = day
    if sequel.aim:
        child.person = story.cast.id_of(sequel.at, Person) or story.person
        take_aim(table, child, worded(table, story, sequel.aim))


# Scenes


def enter(table: Table, story: Story, name: str, *, cause: str = "", put_off_to: str = "") -> None:
    """Move to a scene, which opens now, when its wait is over, or on the world that it is `put_off_to`."""
    plot = table.rules.plots[story.plot]
    scene, again = plot.scenes[name], name == story.scene and not plot.scenes[name].wait
    story.scene, story.beat = name, story.beat + 1
    story.waiting, story.wakes, story.call, story.hex = False, None, "", ""
    if not again:
        story.situation, story.tried = "", []
        story.cast = story.cast.only([role for role in story.cast.roles if role not in scene.cast])
    if not can_go_on(table, story):
        return
    if wait := scene.wait:
        days = table.roll("days", wait.days or "0", secret=True)
        days += WEEK * table.roll("weeks", wait.weeks or "0", secret=True)
        story.wakes = table.now.day + days if days > 0 else None
        story.hex = world_of(table, story, wait.at).hex if wait.at else ""
        story.call = worded(table, story, wait.call)
        limit = table.roll("weeks allowed", wait.within, secret=True) if wait.within else None
        story.due = None if limit is None else table.now.day + max(days, 0) + WEEK * max(1, limit)
        story.waiting = bool(story.wakes or story.call or story.hex not in ("", table.now.hex))
        if wait.says:
            _open_with(table, story, plot, table.one_of(f"{story.plot}.{name}.wait", wait.says), cause)
        elif story.waiting and story.beat == 1:
            _become_a_thread(table, story, plot)
    elif put_off_to:
        story.waiting, story.hex = True, put_off_to
    if not story.waiting:
        table.then(open_scene, thread_id=story.id, beat=story.beat, cause=cause)


def _become_a_thread(table: Table, story: Story, plot: Plot) -> None:
    if plot.aim and not plot.pitch and not story.listed:
        take_aim(table, story, worded(table, story, plot.aim))


def _open_with(table: Table, story: Story, plot: Plot, template: str, cause: str) -> str:
    """A story's first line says what it follows from."""
    was_listed = story.listed
    story.listed |= bool(plot.aim and not plot.pitch)
    told = narrate(table, story, template)
    story.listed = was_listed
    if story.posted is not None and story.beat == 1 and not plot.scenes[story.scene].ways:
        table.mark("story.mark.old_news", weeks=(table.now.day - story.posted) // WEEK)
    if cause:
        name_the_cause(table, table.get(Thread, cause))
    _become_a_thread(table, story, plot)
    return told


def name_the_cause(table: Table, cause: Thread) -> None:
    if cause.kind in table.rules.story.threads.in_the_background:
        return
    key = "story.mark.concerns" if cause.status == "open" else "story.mark.follows"
    table.mark(key, text=cause.text.rstrip("."), thread=cause)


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
    if scene.text and not resumed:
        template = table.one_of(f"{story.plot}.{story.scene}", scene.text)
        here = (it for it in slots_in(template) if world_of(table, story, it).hex == table.now.hex)
        table.new_line()
        story.situation = _open_with(table, story, plot, template, cause)
        effects.meet(table, story, [*scene.meet, *(here if not table.now.away else ())])
        note_tone(table, plot)
    else:
        _become_a_thread(table, story, plot)
    if scene.ways or (scene.text and story.beat == 1 and not plot.quiet):
        table.then(choose, thread_id=story.id, beat=story.beat, resumed=resumed)
    else:
        _conclude(table, story, scene, [scene.does])


@step("story.choose", about=Story)
def choose(table: Table, thread_id: str, beat: int | None = None, resumed: bool = False) -> None:
    story = table.get(Story, thread_id)
    if not (scene := scene_of(table, story, beat)):
        return
    can_wait = story.listed and (scene.can_wait or bool(scene.wait and scene.wait.at))
    if can_wait and not on_their_feet(table):
        narrate(table, story, table.rules.text("story.laid_up")[0])
        _put_off(table, story)
        return
    choices = [it for it in choices_in(table, story, scene) if can_take(table, it)]
    choices = choices or [Choice(id="done", label=table.say("story.choose.done"))]
    taken = offer_ways(
        table,
        "story.choose" if scene.ways else "story.read",
        choices,
        also=_other_options(table, story, can_wait),
        auto=max(choices, key=lambda it: it.appeal * it.chance * table.number("inclination", 60, 100)).id,
        **_question(table, story, scene, resumed),
    )
    if words := edited(table, taken.answer, thread=thread_of(table, story)):
        story.situation = words
        table.then(choose, thread_id=story.id, beat=story.beat)
    elif rolled_again(table, taken.answer):
        table.remove(story)
        start(table, _afresh(story), source_of(table, story))
    elif way := next((id for id in scene.ways if option_id(id) == taken.id), ""):
        if attempt := next(it.attempt for it in choices if it.id == taken.id):
            story.cast.keys["who"] = attempt.who.key
            note_use(table, attempt, taken.result)
            bodily = table.rules.careers.skill_stats.get(attempt.using, attempt.using) in BODY
            story.cues = [it for it in story.cues if it != BODILY] + [BODILY] * bodily
        _take(table, story, scene, way, taken.result)
    elif taken.id == "done":
        _conclude(table, story, scene, [scene.does], result="lost" if scene.ways else "won")
    else:
        _put_off(table, story)
        if taken.id == "settle":
            table.then(settle, thread_id=story.id)


def _other_options(table: Table, story: Story, can_wait: bool) -> list[Option]:
    ways = ["later"] * can_wait + ["settle"] * story.listed
    options = [table.option(f"story.choose.{it}", group=table.say("story.choose.or")) for it in ways]
    edit, again = spark_options(table, story.situation)
    return options + [edit] * bool(story.situation) + [again] * (story.beat <= 1 and not story.listed)


def _question(table: Table, story: Story, scene: Scene, resumed: bool) -> dict[str, str]:
    key = "story.prompt.again" if story.tried else "story.prompt.ways" if scene.ways else "story.prompt.none"
    asked_later = scene.ways or (player_tells(table) and scene.does.tell)
    prompts = (not asked_later and scene.ask) or table.rules.text(key)
    notes = [story.situation] * (resumed and not story.tried)
    if story.listed and story.due is not None:
        days = max(0, story.due - table.now.day)
        notes.append(table.say("story.prompt.left", text=story.text.rstrip("."), days=days))
    return {"prompt": worded(table, story, prompts[0]), "help": " ".join(notes)}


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
    if way.fight and result != "lost":
        _come_to_blows(table, story, way.fight, way=id)
        return
    if way.by and result != "lost":
        keeper_of(table, story, effects.EDGE).counts.pop(effects.EDGE, None)
    cost = [way.cost or table.rules.story.costs] if result == "cost" else []
    _conclude(
        table, story, scene, [scene.does, way.lost if result == "lost" else way.won, *cost], way, result
    )


def _come_to_blows(table: Table, story: Story, fight: Fight, **then: str) -> None:
    leader = person_in(table, story, fight.leader)
    start_fight(
        table,
        worded(table, story, " " + fight.foes)[1:],
        len(present(table)) + table.roll("foes", fight.more, secret=True),
        weapon=fight.weapon,
        leader=leader if leader and leader.alive else None,
        lethal=fight.lethal,
        then=after_fight.name,
        then_args={"thread_id": story.id, **then},
    )


@step("story.after_fight", about=Story)
def after_fight(
    table: Table, thread_id: str, outcome: str, way: str = "", won: str = "", lost: str = ""
) -> None:
    """The fight was a `way`, or it came of an outcome, and the scene `won` or `lost` is next."""
    story = table.get(Story, thread_id)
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
        _come_to_blows(table, story, fight, won=following, lost=fight.lost)
    lead_on(table, story, parts)
    if following and not fight:
        table.then(go_on, thread_id=story.id, next=following, beat=story.beat)


def apply(
    table: Table,
    story: Story,
    outcomes: Iterable[Outcome],
    scene: Scene,
    way: Way | None = None,
    result: Result = "won",
) -> list[Outcome]:
    """Their effects and their line. Returns the parts that applied, for `lead_on`."""
    parts = [*effects.parts_of(table, story, outcomes, f"{story.plot}.{story.scene}.{result}")]
    if any(it.says or it.tell for it in parts) or (way and way.retold):
        table.new_line()
    effects.take_effect(table, story, parts, effects.BEFORE_THE_LINE)
    tell_outcome(table, story, scene, parts, way, result)
    for part in parts:
        ending = worded(table, story, " " + part.ending)[1:]
        about = thread_of(table, story) if not story.listed else table.find(Thread, story.parent)
        if part.settle != "open" and about and about.status == "open":
            end_thread(table, about, part.settle, ending)
        if part.end != "open" and story.status == "open":
            end_thread(table, story, part.end, ending)
    effects.take_effect(table, story, parts, effects.AFTER_THE_LINE)
    return parts


def lead_on(table: Table, story: Story, parts: list[Outcome]) -> None:
    for part in parts:
        if part.then:
            table.then_named(part.then, **({"thread_id": story.id} if STEPS[part.then].about else {}))
        if part.begin:
            lead_to(table, story, part.begin)
    keepers = {
        it.id for part in parts for name in part.count if (it := keeper_of(table, story, name)).waiting
    }
    for id in sorted(keepers):
        table.then(check_tracks, thread_id=id)


@step("story.go_on", about=Story)
def go_on(table: Table, thread_id: str, next: str, beat: int | None = None) -> None:
    story = table.get(Story, thread_id)
    if beat not in (None, story.beat) or _a_track_has_filled(table, story):
        return
    plot = table.rules.plots.get(story.plot)
    if plot and next in plot.scenes:
        enter(table, story, next)
    else:
        story.scene = next
        scene_of(table, story)


@step("story.tracks", about=Story)
def check_tracks(table: Table, thread_id: str) -> None:
    story = table.get(Story, thread_id)
    if story.waiting:
        _a_track_has_filled(table, story)


def _a_track_has_filled(table: Table, story: Story) -> bool:
    """If so, the story has gone to its scene. Once the party's own track is full, the clocks stop."""
    plot = table.rules.plots.get(story.plot)
    for name, track in plot.tracks.items() if plot else ():
        if story.counts.get(name, 0) >= track.size and name not in story.filled:
            story.filled.append(name)
            story.ticks = story.ticks if track.weeks else {}
            enter(table, story, track.full)
            return True
    return False
