"""What keeps authored content from repeating itself."""

from dataclasses import dataclass, field

from offtime.model.entity import Entity


@dataclass(kw_only=True)
class RecentSparks(Entity):
    """Its id names a list of sparks."""

    KIND = "recent_sparks"
    used: list[str] = field(default_factory=list)
    """Oldest first."""
