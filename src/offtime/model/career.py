"""A character's service record."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class Service:
    """One career."""

    career: str
    terms: int = 0
    """Completed terms."""
    rank: str = ""
    pension: int = 0
    """Credits a year."""
