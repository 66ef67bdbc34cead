"""The question that a scene puts, and its options besides the ways."""

from collections.abc import Collection

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.story import GOAL, Story
from offtime.rulebook.schemas.plots import Scene
from offtime.rules.core.sparks import spark_options
from offtime.rules.stories.slots import stock, worded
from offtime.rules.stories.telling import asks_afterwards, is_for_the_player, opens_a_story, own_questions


def stops_play(table: Table, story: Story, scene: Scene) -> bool:
    """Once its situation is told: for a choice, a new story, or a question to a player who tells it."""
    if scene.ways or opens_a_story(table, story, scene):
        return True
    return (
        bool(scene.text)
        and is_for_the_player(table, story, scene)
        and not asks_afterwards(table, story, scene)
    )


def other_options(table: Table, story: Story, can_wait: bool) -> list[Option]:
    ways = ["later"] * can_wait + ["settle"] * story.listed
    options = [table.option(f"story.choose.{it}", group=table.say("story.choose.or")) for it in ways]
    edit, again = spark_options(table, story.situation)
    return options + [edit] * bool(story.situation) + [again] * (story.beat <= 1 and not story.listed)


def question(
    table: Table, story: Story, scene: Scene, resumed: bool, trying: Collection[str]
) -> dict[str, str]:
    later = asks_afterwards(table, story, scene)
    key = "again" if story.tried else "ways" if scene.ways else "more" if later else "none"
    if key == "ways" and any(it != story.cast.id_of("who", Character) for it in trying):
        key = "party"
    own = [] if scene.ways or later else own_questions(table, story, scene)
    prompt = table.pick("question", own) if own else stock(table, f"story.prompt.{key}")
    notes = [story.situation] * (resumed and not story.tried)
    if story.listed and story.due is not None and story.kind != GOAL:
        days = max(0, story.due - table.now.day)
        notes.append(table.say("story.prompt.left", text=story.text.rstrip("."), days=days))
    return {"prompt": worded(table, story, prompt), "help": " ".join(notes)}
