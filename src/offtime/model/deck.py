"""What keeps authored content from repeating itself."""

from dataclasses import dataclass, field

from offtime.model.entity import Entity

LIGHT = "[light] "
"""Begins a wording that is comic."""
SERIOUS_BETWEEN_JOKES = 3
"""In the mixed tone."""


@dataclass(kw_only=True)
class Deck(Entity):
    """Its id names whatever is drawn from: a text's wordings, or the stories that a patron may bring."""

    KIND = "recent_sparks"
    CHANGES_WHEN_READ = True
    used: list[str] = field(default_factory=list)
    """Oldest first."""
