"""A pack that gave its own list of steps knew nothing of those that format 2 added to that list."""

from offtime.campaign.upgrades.upgrade import Json

_LISTS = {
    "on_arrival": "+ship.crew_arrives cargo.land +jump.dock +story.landfall lives.on_arrival +crew.in_port",
    "boxes.1.does": "week.assemble edit.move week.open +story.week +crew.get_acquainted",
    "boxes.16.does": "+call.last_chance",
}
"""In `week`, each as far as its last new step. The new ones are marked."""


def with_new_steps(pack: Json) -> Json:
    """Each goes after the steps that it follows in the rulebook. What the pack left out stays out."""
    for key, order in _LISTS.items():
        steps = pack.get("week")
        for name in key.split("."):
            steps = steps.get(name) if isinstance(steps, dict) else None
        if not isinstance(steps, list):
            continue
        place = 0
        for marked in order.split():
            step = marked.removeprefix("+")
            if step != marked and step not in steps:
                steps.insert(place, step)
            if step in steps:
                place = max(place, steps.index(step) + 1)
    return pack
