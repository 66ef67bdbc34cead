"""The campaign as one Markdown document."""

from collections.abc import Callable, Iterable
from functools import partial

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.markdown_text import document, escaped, listed, paragraphs, summary
from offtime.campaign.export.sheet import (
    character_sheet,
    person_line,
    place_line,
    ship_sheet,
    span,
    thread_line,
    traveller_line,
    where_things_stand,
)
from offtime.campaign.export.story import Chapter, Story, read_story
from offtime.model.calendar import date


def as_markdown(campaign: Campaign, *, dice: bool = False) -> str:
    story = read_story(campaign)
    told = partial(paragraphs, link=lambda text, _: escaped(text), dice=dice)
    party = (f"- **{escaped(who.name)}.** {escaped(traveller_line(who))}" for who in story.party)
    blocks = [f"# {escaped(story.name)}", escaped(span(story)), "\n".join(party)]
    if story.goals:
        blocks.append("## Goals")
    for gist in story.goals:
        blocks += [f"### {escaped(gist.goal.text)}", *summary(gist)]
    blocks.append("## Journal")
    for chapter in story.narrative:
        blocks.append(f"### {escaped(chapter.title)} ({date(chapter.day)})")
        blocks += told(chapter)
    blocks += ["## Where things stand", *map(escaped, where_things_stand(story))]
    return document(blocks + _appendices(story, told))


def _appendices(story: Story, told: Callable[[Chapter], Iterable[str]]) -> list[str]:
    blocks = ["## Travellers"] * bool(story.travellers)
    for who in story.travellers:
        blocks += [f"### {escaped(who.name)}", listed(character_sheet(who, story.now.balances[who.id]))]
    if story.ship:
        blocks += [
            f"## The ship: {escaped(story.ship.name)}",
            listed(ship_sheet(story.ship, story.now.balances)),
        ]
    if story.earlier_lives.entries:
        blocks += [f"## {story.earlier_lives.title}", *told(story.earlier_lives)]
    if people := [it for it in story.principals if not it.joined]:
        cast = (f"- **{escaped(it.name)}.** {escaped(person_line(story, it))}" for it in people)
        blocks += ["## Cast", "\n".join(cast)]
    if story.places:
        places = (f"- **{escaped(story.place(it.hex))}.** {escaped(place_line(it))}" for it in story.places)
        blocks += ["## Places", "\n".join(places)]
    if story.powers:
        blocks.append("## Factions")
    for power in story.powers:
        blocks += [f"### {escaped(power.name)}", listed(power.facts)]
    if story.main_threads:
        threads = (f"- {escaped(it.text)} · *{escaped(thread_line(it))}*" for it in story.main_threads)
        blocks += ["## Threads", "\n".join(threads)]
    return blocks
