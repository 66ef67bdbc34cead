"""A person's new name reaches the wording that their open threads have kept."""

import re

from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.story import PASSING, Story
from offtime.model.thread import Thread
from offtime.rulebook.prose import first_name


def rename_in_threads(table: Table, person: Person, was: str, was_called: str) -> None:
    """The journal, and what a story has learnt or been told, stay as they were written."""
    # A first name that runs on into another surname is somebody else's.
    old = re.compile(rf"(?<!\w)(?:({re.escape(was)})|{re.escape(was_called)}(?! [A-Z]))(?!\w)")

    def renamed(text: str) -> str:
        return old.sub(lambda it: person.name if it[1] else first_name(person), text)

    def is_theirs(it: Thread) -> bool:
        return it.person == person.id or (isinstance(it, Story) and person.key in it.cast.keys.values())

    for thread in (
        it for shelf in ("open", "dormant", PASSING) for it in table.all(Thread, shelf, is_theirs)
    ):
        thread.text = renamed(thread.text)
        if isinstance(thread, Story):
            thread.call, thread.meanwhile = renamed(thread.call), renamed(thread.meanwhile)
            thread.cast.words = {role: renamed(words) for role, words in thread.cast.words.items()}
