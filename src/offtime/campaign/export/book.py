"""The campaign as one HTML file, to read or print. It loads nothing and runs nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from offtime.campaign.campaign import Campaign
from offtime.campaign.export import sheet
from offtime.campaign.export.story import Story, pieces, read_story
from offtime.campaign.note_reader import NoteReader
from offtime.model.calendar import YEAR, date
from offtime.model.entity import Entity
from offtime.model.hexes import distance, within
from offtime.model.text import printable
from offtime.model.working import roll_in_words
from offtime.sectors.chart import Marks, chart

WIDEST_MAP = 14
"""Parsecs from the middle. A wider journey is drawn on the whole sector."""
NARROWEST_MAP = 3


def as_book(campaign: Campaign, *, dice: bool = False) -> str:
    story = read_story(campaign)
    notes = NoteReader()
    notes.validateLink = lambda url: url.startswith(("https://", "http://"))  # type: ignore[method-assign]
    pages = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(
        date=date,
        year=lambda day: day // YEAR,
        pieces=pieces,
        in_words=roll_in_words,
        note=notes.html,
    )
    listed: list[Entity] = [
        *story.travellers,
        *story.principals,
        *story.visited_worlds,
        *(it.faction for it in story.powers),
    ]
    listed += [it.root for it in story.tales]
    html = pages.get_template("book.html").render(
        story=story, sheet=sheet, dice=dice, map=Markup(_map(story)), listed={it.key for it in listed}
    )
    return printable(html)


def _map(story: Story) -> str:
    visited = {*story.journey}
    reach, middle = min(
        (max(distance(middle, hex) for hex in visited), middle)
        for middle in [story.now.hex, *within(story.now.hex, WIDEST_MAP)]
    )
    around = (middle, max(NARROWEST_MAP, reach + 1)) if reach < WIDEST_MAP else None
    marks = Marks(party=story.now.hex, trail=story.journey)
    return chart(story.sector, story.worlds.values(), marks, around=around)
