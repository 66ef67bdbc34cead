"""Stopping for the player: to write what happened, to fill in a form, or because they asked to."""

from dataclasses import replace
from typing import Any

from offtime.engine.questions import Answer, Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Week


@step("scene.play")
def play_scene(table: Table, prompt: str) -> None:
    """Begins its step, so everything rolled for it is saved and any aside is safe."""
    table.ask("scene.play", [table.option("scene.play.done")], scene=True, to_write=True, prompt=prompt)


def invite_telling(table: Table, key: str, /, **slots: object) -> None:
    """After something that no story tells, a question for a player who does the telling."""
    if table.player_tells:
        table.then(play_scene, prompt=table.say(key, **slots))


def cancel(table: Table) -> Option:
    return replace(table.option("scene.cancel"), uses=())


def form(table: Table, id: str, fields: list[Field], **slots: Any) -> Answer | None:
    """An aside's one question: its fields under `<id>.apply`, or None if the player thinks better of it."""
    options = [table.option(f"{id}.apply", fields=fields), cancel(table)]
    answer = table.ask(id, options, default="cancel", **slots)
    return answer if answer.option == "apply" else None


def asked_to_stop(table: Table) -> bool:
    """Whether the player wants to stop at this box even with nothing to do."""
    trail = table.get(Week).trail
    return (trail[-1].box if trail else 1) in table.settings.stops


def wants_every_result(table: Table) -> bool:
    """That nothing happened is worth a line only at a stop, or when an event has been announced."""
    trail = table.get(Week).trail
    box = table.rules.week.boxes.get(trail[-1].box) if trail else None
    return asked_to_stop(table) or not box or "event.roll" in box.does
