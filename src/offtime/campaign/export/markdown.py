"""The campaign as one Markdown document."""

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.markdown_text import document, escaped, listed, paragraphs
from offtime.campaign.export.sheet import (
    character_sheet,
    person_line,
    place_line,
    ship_sheet,
    span,
    thread_line,
)
from offtime.campaign.export.story import read_story
from offtime.model.calendar import date


def as_markdown(campaign: Campaign, *, dice: bool = False) -> str:
    story = read_story(campaign)
    blocks = [f"# {escaped(story.name)}", escaped(span(story)), "## Journal"]
    for chapter in story.chapters:
        blocks.append(f"### {escaped(chapter.title)} ({date(chapter.day)})")
        blocks += paragraphs(chapter, lambda text, _: escaped(text), dice=dice)
    if story.travellers:
        blocks.append("## Travellers")
    for who in story.travellers:
        blocks += [f"### {escaped(who.name)}", listed(character_sheet(who, story.now.balances[who.id]))]
    if story.ship:
        blocks += [
            f"## The ship: {escaped(story.ship.name)}",
            listed(ship_sheet(story.ship, story.now.balances)),
        ]
    if story.cast:
        cast = (
            f"- **{escaped(it.name)}.** {escaped(person_line(story, it))}"
            for it in story.cast
            if not it.joined
        )
        blocks += ["## Cast", "\n".join(cast)]
    if story.places:
        places = (f"- **{escaped(story.place(it.hex))}.** {escaped(place_line(it))}" for it in story.places)
        blocks += ["## Places", "\n".join(places)]
    if story.powers:
        blocks.append("## Factions")
    for power in story.powers:
        blocks += [f"### {escaped(power.name)}", listed(power.facts)]
    if story.threads:
        threads = (f"- {escaped(it.text)} · *{escaped(thread_line(it))}*" for it in story.threads)
        blocks += ["## Threads", "\n".join(threads)]
    return document(blocks)
