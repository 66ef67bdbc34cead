"""What a track is called in a hint, a mark or a view. Its own name may say who is behind it all."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.story import Story
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import Track
from offtime.rules.core.known import known_keys
from offtime.rules.stories.slots import worded


def is_against(id: str, track: Track) -> bool:
    """It is the other side's."""
    return id == "clock" or bool(track.weeks)


def track_name(table: Table, story: Story, id: str) -> str:
    track = table.rules.plots[story.plot].tracks[id]
    if all(_is_known(table, story, slot) for slot in slots_in(track.name)):
        return worded(table, story, track.name)
    return table.say(f"outlook.track.{'against' if is_against(id, track) else 'own'}")


def _is_known(table: Table, story: Story, slot: str) -> bool:
    cast = story.cast
    if slot == "who":
        return bool(table.now.party)
    if slot in cast.keys:
        return bool(cast.id_of(slot, Character)) or cast.keys[slot] in known_keys(table, story)
    return slot in cast and slot not in cast.picks
