"""A pack or a new release may rewrite a plot while it is in play. The story is fitted to it, or it ends."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.story import Cast, Story
from offtime.rulebook.schemas.plots import Role
from offtime.rules.stories.casting import cast_roles, is_cast, mark_the_foe
from offtime.rules.stories.ending import end_ownerless, end_thread, is_ownerless
from offtime.rules.stories.slots import can_fill, lineage


def source_of(table: Table, story: Story) -> Cast | None:
    """The cast of the story that it grew from."""
    return next((it.cast for it in lineage(table, story) if it is not story and isinstance(it, Story)), None)


def can_go_on(table: Table, story: Story) -> bool:
    """With its traveller, and all whom its scene names. If not, it has been ended, with a line."""
    if is_ownerless(table, story):
        end_ownerless(table, story)
        return False
    if _recast(table, story):
        return True
    if story.listed or not story.waiting:
        text = (story.text or story.situation).rstrip(".")
        key = "lost.story" if text else "lost.episode"
        table.log(key, text=text, thread=story if story.listed else None)
    end_thread(table, story, "dropped")
    return False


def _recast(table: Table, story: Story) -> bool:
    plot = table.rules.plots.get(story.plot)
    if not plot or not (scene := plot.scenes.get(story.scene)):
        return False
    cast, named = story.cast, table.rules.plots.roles_named(story.plot, story.scene)
    missing = {it for it in named if not can_fill(story, it)}
    others = plot.scenes.values() if missing else ()
    earlier = {name: it for other in others for name, it in other.cast.items() if name in missing}
    roles = {**plot.cast, **earlier, **scene.cast}
    if not missing <= {*roles}:
        return False
    if miscast := [name for name, role in roles.items() if name in cast and not _suits(cast, name, role)]:
        story.cast = cast.only([it for it in cast.roles if it not in miscast])
    if all(is_cast(story.cast, name, role) for name, role in roles.items()):
        return True
    lasting = {name: role for name, role in roles.items() if name not in scene.cast}
    cast_roles(table, story, lasting, source_of(table, story))
    cast_roles(table, story, scene.cast)
    mark_the_foe(table, story, plot)
    return True


def _suits(cast: Cast, name: str, role: Role) -> bool:
    if name in cast.keys:
        kind = cast.keys[name].partition(":")[0]
        return role.kind in (None, "traveller" if kind == Character.KIND else kind)
    return role.kind in (None, "sum" if name in cast.sums else "words")
