"""Unfinished business: a job, a rumour, a debt, a repair."""

from dataclasses import dataclass, field
from typing import Literal

from offtime.model.entity import Entity

Status = Literal["open", "done", "failed", "dropped"]


@dataclass(kw_only=True)
class Thread(Entity):
    KIND = "thread"
    kind: str
    text: str
    status: Status = "open"
    opened: int = 0
    closed: int = 0
    hex: str = ""
    """Where it can be acted on; empty for anywhere."""
    due: int | None = None
    fee: int = 0
    person: str = ""
    character: str = ""
    when_due: str = ""
    """The step that runs on the due day, given `thread_id`. With none, the thread lapses."""
    pursue: str = ""
    """The step that Options (box 8) offers at `hex`, given `thread_id`."""
    holds_departure: bool = False
    facts: dict[str, str | int] = field(default_factory=dict)
    """Whatever those steps need. Never shown: it may hold a hidden truth."""

    @property
    def shelf(self) -> str:
        return self.status
