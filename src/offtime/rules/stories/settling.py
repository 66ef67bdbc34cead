"""The player's own story overrules the scenes: any storyline can be ended, laid bare or muted."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.story import GOAL, Story
from offtime.model.thread import Status
from offtime.rulebook.schemas.plots import Outcome
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.threads import live_threads, open_threads
from offtime.rules.stories import effects
from offtime.rules.stories.casting import cast_roles
from offtime.rules.stories.ending import end_thread
from offtime.rules.stories.slots import lineage

ENDINGS: dict[str, Status] = {"done": "done", "failed": "failed", "quit": "dropped"}


def hidden_truths(table: Table, story: Story) -> list[str]:
    """What was rolled in secret at its start."""
    if not (plot := table.rules.plots.get(story.plot)):
        return []
    cast_roles(table, story, plot.cast)
    secret = (name for name, role in plot.cast.items() if isinstance(role.one_of, dict))
    return [words for name in secret if (words := story.cast.words[name])]


@step("job.settle", aside="result", when=lambda table: open_threads(table, Story))
def settle(table: Table, thread_id: str = "") -> None:
    if not (story := _which(table, thread_id)):
        return
    truths, text = hidden_truths(table, story), story.text.rstrip(".")
    ways = ["paid" if story.fee else "done", "failed", "quit", *["reveal"] * bool(truths)]
    ways += ["unmute" if story.muted else "mute", "back"]
    options = [table.option(f"story.settle.{it}", id="done" * (it == "paid"), fee=story.fee) for it in ways]
    way = table.ask("story.settle", options, default="back", scene=True, text=text).option
    if way == "back":
        return
    sentences = " ".join(f"{it[0].upper()}{it[1:].rstrip('.')}." for it in truths)
    table.log(f"story.settled.{way}", kind="override", text=text, truths=sentences, thread=story)
    if way == "reveal":
        table.then(settle, thread_id=story.id)
    elif way not in ENDINGS:
        set_muted(table, story, muted=way == "mute")
    else:
        if story.fee:
            pay = Outcome(pay=100 * (way == "done"), feel={"patron": 1 if way == "done" else -1})
            effects.take_effect(table, story, [pay], effects.BEFORE_THE_LINE)
        end_thread(table, story, ENDINGS[way])
        if story.kind != GOAL or way == "quit":
            invite_telling(table, "story.settle.ask")


@step("story.mute", aside="edit", when=lambda table: open_threads(table, Story))
def mute(table: Table, thread_id: str = "") -> None:
    """Or, if it is muted, let it run again."""
    if story := _which(table, thread_id):
        way = "unmute" if story.muted else "mute"
        table.log(f"story.settled.{way}", kind="override", text=story.text.rstrip("."), thread=story)
        set_muted(table, story, muted=not story.muted)


def set_muted(table: Table, story: Story, *, muted: bool) -> None:
    """With whatever has grown from it, or is waiting to."""
    for it in live_threads(table, Story, lambda it: it.listed or it.waiting or it.muted):
        if any(cause is story for cause in lineage(table, it)):
            (it.mute if muted else it.unmute)(table.now.day)


def _which(table: Table, thread_id: str) -> Story | None:
    """None if the one that was meant has ended while this waited its turn."""
    stories = open_threads(table, Story, lambda it: thread_id in ("", it.id))
    if not stories:
        return None
    return table.choose(
        "story.which", stories, lambda it: Option(id=it.id, label=it.text), default=stories[0]
    )
