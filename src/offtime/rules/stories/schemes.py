"""A serious grudge starts a scheme, in steps that can be seen coming."""

from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rules.core.cast import attitude, sorest_or_fondest, whose_business
from offtime.rules.core.circle import with_grudges
from offtime.rules.core.threads import open_threads
from offtime.rules.stories.conditions import quality, set_quality
from offtime.rules.stories.playing import start

SCHEME = "scheme"


def nurse_grudges(table: Table) -> None:
    """Each week, the sorest enemy who is not already at work may begin."""
    pace, stories = table.rules.story.pace, open_threads(table, Story)
    if sum(it.kind == SCHEME and not it.muted for it in stories) >= pace.most_schemes:
        return
    if not table.chance("a scheme", pace.scheme_percent):
        return
    busy = {key for it in stories for key in it.cast.keys.values()}
    muted = {it.id for it in stories if it.muted}
    enemies = [table.get(Person, id) for id in with_grudges(table) if f"{Person.KIND}:{id}" not in busy]
    # A relative's grudge is a coldness, and not a plot. What the player's own people plot is for the player.
    enemies = [it for it in enemies if not (it.relative or it.invented)]
    for foe in sorted(enemies, key=lambda it: attitude(table, it)):
        grudge, last = sorest_or_fondest(table, foe), quality(table, f"schemed {foe.id}")
        rested = not last or table.now.day - last >= pace.days_between_schemes
        if grudge and rested and grudge.thread not in muted and attitude(table, foe) <= pace.serious_grudge:
            who = whose_business(table, foe)
            cast = Cast(keys={"who": who.key, "foe": foe.key}, words={"grudge": grudge.why})
            if start(table, Story(occasion=SCHEME, parent=grudge.thread, character=who.id, cast=cast)):
                set_quality(table, f"schemed {foe.id}", table.now.day)
                return
