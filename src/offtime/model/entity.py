"""What every saved thing has in common."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(kw_only=True)
class Entity:
    """One versioned row of a campaign. Rules change it in place; the engine notices and saves it."""

    KIND: ClassVar[str]
    FORMS: ClassVar[dict[str, type["Entity"]]] = {}
    """For a kind with several classes: each, by the name in its field `form`."""
    CHANGES_WHEN_READ: ClassVar[bool] = False
    """The rules bring it up to date as they read it, so even a page needs its own copy."""
    id: str

    @property
    def key(self) -> str:
        return f"{self.KIND}:{self.id}"

    @property
    def shelf(self) -> str:
        """An indexed label, so that a rule can load "open threads" without reading years of closed ones."""
        return ""
