"""A scene: the player writes what happened, with the asides at hand."""

from typing import Any

from offtime.engine.questions import Answer, Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table


@step("scene.play")
def play_scene(table: Table, prompt: str) -> None:
    """Begins its step, so everything rolled for it is saved and any aside is safe."""
    table.ask("scene.play", [table.option("scene.play.done")], scene=True, prompt=prompt)


def cancel(table: Table) -> Option:
    return table.option("scene.cancel")


def form(table: Table, id: str, fields: list[Field], **slots: Any) -> Answer | None:
    """An aside's one question: its fields under `<id>.apply`, or None if the player thinks better of it."""
    options = [table.option(f"{id}.apply", fields=fields), cancel(table)]
    answer = table.ask(id, options, default="cancel", **slots)
    return answer if answer.option == "apply" else None
