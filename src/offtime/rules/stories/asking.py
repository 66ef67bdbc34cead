"""The question that a scene puts, and its options besides the ways."""

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.story import Story
from offtime.rulebook.schemas.plots import Scene
from offtime.rules.core.sparks import spark_options
from offtime.rules.stories.slots import worded
from offtime.rules.stories.telling import player_tells


def other_options(table: Table, story: Story, can_wait: bool) -> list[Option]:
    ways = ["later"] * can_wait + ["settle"] * story.listed
    options = [table.option(f"story.choose.{it}", group=table.say("story.choose.or")) for it in ways]
    edit, again = spark_options(table, story.situation)
    return options + [edit] * bool(story.situation) + [again] * (story.beat <= 1 and not story.listed)


def question(table: Table, story: Story, scene: Scene, resumed: bool) -> dict[str, str]:
    key = "story.prompt.again" if story.tried else "story.prompt.ways" if scene.ways else "story.prompt.none"
    asked_later = scene.ways or (player_tells(table) and scene.does.tell)
    own = [] if asked_later else scene.ask or table.rules.text(f"telling.ask.{story.occasion}")
    prompt = table.pick("question", own) if own else table.rules.text(key)[0]
    notes = [story.situation] * (resumed and not story.tried)
    if story.listed and story.due is not None:
        days = max(0, story.due - table.now.day)
        notes.append(table.say("story.prompt.left", text=story.text.rstrip("."), days=days))
    return {"prompt": worded(table, story, prompt), "help": " ".join(notes)}
