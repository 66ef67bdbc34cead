"""What has been typed into a form and not yet sent. It is in the file, so that it follows the campaign."""

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Annotated

from pydantic import Field

from offtime.campaign.file import transaction

MOST_OFFERED = 60
MOST_WORDLESS = 500


@dataclass(frozen=True)
class Draft:
    """Only the page that began a draft adds to it, so that two windows cannot write over each other."""

    id: Annotated[str, Field(max_length=100)]
    field: Annotated[str, Field(max_length=1000)]
    """Where it was typed."""
    label: Annotated[str, Field(max_length=1000)]
    """What that field is called, if it holds words. Those are kept until the player erases them."""
    text: str | None
    """None once it has been sent, which is remembered so that a late copy cannot bring it back."""
    at: Annotated[int, Field(ge=0, le=2**53)]
    """When it was last changed, in milliseconds."""


class Drafts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def latest(self) -> list[Draft]:
        query = "SELECT * FROM drafts WHERE text NOT NULL AND field != '' ORDER BY at DESC LIMIT ?"
        return [Draft(*row) for row in self._db.execute(query, (MOST_OFFERED,))]

    def save(self, drafts: Iterable[Draft]) -> list[Draft]:
        """Returns the file's own copy of any that came too late."""
        db, later = self._db, []
        with transaction(db):
            for draft in drafts:
                query = "SELECT * FROM drafts WHERE id = ? AND (at, text IS NULL) > (?, ?)"
                if row := db.execute(query, (draft.id, draft.at, draft.text is None)).fetchone():
                    later.append(Draft(*row))
                else:
                    db.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", astuple(draft))
            db.execute(
                "DELETE FROM drafts WHERE id IN"
                " (SELECT id FROM drafts WHERE label = '' ORDER BY at DESC LIMIT -1 OFFSET ?)",
                (MOST_WORDLESS,),
            )
        return later
