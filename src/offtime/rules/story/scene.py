"""A scene: the player writes what happened, and applies the result."""

from offtime.engine.steps import step
from offtime.engine.table import Table


@step("scene.play")
def play_scene(table: Table, prompt: str) -> None:
    """Begins its step, so everything rolled for it is saved and any aside is safe."""
    table.ask("scene.play", [table.option("scene.play.done")], scene=True, prompt=prompt)
