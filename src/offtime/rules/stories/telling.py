"""Saying how a scene went. Offtime does, or it gives the bare result and asks the player."""

from collections.abc import Sequence
from typing import Any

from offtime.engine.questions import LONGEST_TEXT
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.entity import Entity
from offtime.model.story import GOAL, Story
from offtime.model.thread import Thread
from offtime.rulebook.schemas.plots import Outcome, Scene, Way
from offtime.rules.core.tasks import Result
from offtime.rules.stories.keeping import ask_and_keep
from offtime.rules.stories.slots import KINDS, LENT_BY, narrate, slots_for, stock, thread_of, worded


def opens_a_story(table: Table, story: Story, scene: Scene) -> bool:
    return bool(scene.text) and story.beat == 1 and not table.rules.plots[story.plot].quiet


def own_questions(table: Table, story: Story, scene: Scene) -> list[str]:
    return scene.ask or table.rules.text(f"telling.ask.{story.occasion}")


def asks_afterwards(table: Table, story: Story, scene: Scene) -> bool:
    """In a scene with no choice but more to tell, lest the player write what the next line denies."""
    if scene.ways or not scene.text:
        return False
    return bool(scene.does.keep) or (not _wordless(scene.does) and is_for_the_player(table, story, scene))


def is_unasked(table: Table, story: Story) -> bool:
    return bool((occasion := table.rules.story.occasion(story.occasion)) and occasion.unasked)


def is_for_the_player(table: Table, story: Story, scene: Scene) -> bool:
    """To write about. The news of worlds and powers is not, unless it has a question of its own."""
    if is_unasked(table, story):
        return False
    is_news = story.kind in table.rules.story.threads.news and not scene.ask
    return table.player_tells and (opens_a_story(table, story, scene) or not is_news)


def tell_outcome(
    table: Table, story: Story, scene: Scene, parts: list[Outcome], way: Way | None, result: Result
) -> str:
    """Returns what changed, as the journal has it."""
    deck = f"{story.plot}.{story.scene}"
    says, telling = (
        " ".join(table.one_of(f"{deck}.{key}", it) for part in parts if (it := getattr(part, key)))
        for key in ("says", "tell")
    )
    is_thrown, afterwards = bool(way and (way.by or way.fight)), asks_afterwards(table, story, scene)
    own = next((it.ask for it in reversed(parts) if it.ask), [])
    if not own and (afterwards or (way and not (telling or is_thrown))):
        own = own_questions(table, story, scene)
    elif not own and (way or telling) and not (is_thrown and result == "lost"):
        # A scene's question may suppose that things went well.
        own = scene.ask
    # A goal's own ending is followed by its reckoning, which asks.
    ends = bool(parts) and parts[0] is scene.does and not any(it.next or it.begin for it in parts)
    is_the_last_word = says and ends and not (story.listed and story.kind == GOAL)
    is_wanted = is_the_last_word and is_for_the_player(table, story, scene)
    keep = next((it.keep for it in parts if it.keep), None)
    asked = table.player_tells and bool(telling or own or afterwards or is_wanted or (way and way.by))
    asked = asked or bool(keep)
    told = "" if asked else telling
    following = told or says
    bare = asked or not following or bool(way and result == "cost" and _wordless(scene.does, way.won))
    # A question is kept with the line before it, so there must be one.
    is_retold = way and (way.retold or (bare and way.by) or (asked and not following))
    plan = _plan(table, story, way, result, following, bare=bare) if way and is_retold else ""
    if line := " ".join(filter(None, [plan, told, says])):
        narrate(table, story, line)
    if keep:
        ask_and_keep(table, story, keep, table.one_of(f"{deck}.ask", own), telling)
    elif asked:
        usual = result if is_thrown else "chosen" if way else "ended" if ends and story.listed else "open"
        question = table.one_of(f"{deck}.ask", own) if own else stock(table, f"story.ask.{usual}")
        thread = thread_of(table, story)
        table.then(
            ask_how_it_went,
            question=worded(table, story, question),
            telling=worded(table, story, telling),
            is_a_clue=not (way or scene.text) and story.listed and story.kind == GOAL,
            goes_on=_goes_straight_on(table, story, parts),
            kind=story.kind,
            about=thread.id if thread else "",
            named=[it.key for it in slots_for(table, story, telling).values() if isinstance(it, Entity)],
        )
    return worded(table, story, says)


def _goes_straight_on(table: Table, story: Story, parts: list[Outcome]) -> bool:
    """To another situation, which the player must not forestall."""
    plot, name = table.rules.plots.get(story.plot), next((it.next for it in reversed(parts) if it.next), "")
    following = plot.scenes.get(name) if plot else None
    return bool(following and following.text and not following.wait)


def hold_the_question(table: Table) -> dict[str, Any]:
    """Takes back the one that `tell_outcome` has just queued, if any, and returns its arguments."""
    held = [it for it in table.queued if it.step == ask_how_it_went.name][-1:]
    for it in held:
        table.queued.remove(it)
    return held[0].args if held else {}


def _wordless(*outcomes: Outcome) -> bool:
    return not any(it.says or it.tell or it.cases or it.any for it in outcomes)


def _plan(table: Table, story: Story, way: Way, result: Result, following: str, *, bare: bool) -> str:
    """The way's label, retold. If `bare`, it gives the result as well."""
    if way.fight:
        return "" if following else stock(table, f"story.plan.after_fight.{result}")
    named = not following.startswith("{who")
    if way.by and LENT_BY in story.cast and not bare:
        key = "helped"
    elif way.by:
        key = (
            f"bare.{result}"
            if bare
            else "unnamed"
            if not named
            else "named"
            if result == "lost"
            else "named_won"
        )
    else:
        key = "chosen" if named else "chosen_unnamed"
    return _retold(table, key, way)


def tell_plan_to_fight(table: Table, story: Story, way: Way) -> None:
    """Before the first blow, since the fight has lines of its own."""
    if way.retold:
        narrate(table, story, _retold(table, "named", way))


def _retold(table: Table, key: str, way: Way) -> str:
    return stock(table, f"story.plan.{key}").replace("{plan}", way.label[0].lower() + way.label[1:])


@step("story.tell")
def ask_how_it_went(
    table: Table,
    question: str,
    telling: str,
    kind: str,
    about: str = "",
    named: Sequence[str] = (),
    is_a_clue: bool = False,
    goes_on: bool = False,
) -> None:
    """The player's own words are a note, written beside any scene's question.

    `named` holds the keys of whatever the telling names, so that it is linked as if Offtime had told it.
    """
    words = table.field("story.tell.words", "lines", telling[:LONGEST_TEXT])
    options = [
        table.option("story.tell.own"),
        *[table.option("story.tell.stock", fields=[words])] * bool(telling),
    ]
    more = [table.say("story.tell.goes_on")] if goes_on else []
    answer = table.ask(
        "story.tell",
        options,
        auto=options[-1].id,
        scene=True,
        to_write=True,
        more_help=more,
        question=question,
    )
    if is_a_clue and telling and answer.option == "own":
        goal = table.get(Story, about)
        goal.clues_asked[question] = len(goal.learnt)
    if answer.option == "stock":
        links = [table.find(KINDS[it], id) for it, _, id in (key.partition(":") for key in named)]
        if is_a_clue:
            table.get(Story, about).learnt.append(answer.text("words"))
        table.write(
            kind, "{words}", words=answer.text("words"), thread=table.find(Thread, about), links=links
        )
