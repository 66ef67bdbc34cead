"""A person's new name reaches the wording that their open threads have kept."""

import re
from collections.abc import Callable

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.story import PASSING, Story
from offtime.model.thread import Thread
from offtime.rulebook.prose import first_name
from offtime.rules.core.party import party
from offtime.rules.stories.slots import person_in


def rename_in_threads(table: Table, person: Person, was: str, was_called: str) -> None:
    """The journal, and what a story has learnt or been told, stay as they were written."""

    def is_theirs(it: Thread) -> bool:
        return it.person == person.id or (isinstance(it, Story) and person.key in it.cast.keys.values())

    for thread in (
        it for shelf in ("open", "dormant", PASSING) for it in table.all(Thread, shelf, is_theirs)
    ):
        cast = [person_in(table, thread, it) for it in thread.cast.keys] if isinstance(thread, Story) else []
        others = [it for it in (*party(table), *cast) if it and it.key != person.key]
        renamed = _renaming(person, was, was_called, others)
        thread.text = renamed(thread.text)
        if isinstance(thread, Story):
            thread.call, thread.meanwhile = renamed(thread.call), renamed(thread.meanwhile)
            thread.cast.words = {role: renamed(words) for role, words in thread.cast.words.items()}


def _renaming(
    person: Person, was: str, was_called: str, others: list[Character | Person]
) -> Callable[[str], str]:
    """Whatever could be a name of one of the `others` stays as it is."""
    names = {was: person.name, was_called: first_name(person)}
    names |= {name: name for it in others for name in (it.name, first_name(it))}
    # A first name that runs on into another surname is somebody else's.
    each = (re.escape(it) + "(?! [A-Z])" * (it == was_called) for it in sorted(names, key=len, reverse=True))
    old = re.compile(rf"(?<!\w)(?:{'|'.join(each)})(?!\w)")
    return lambda text: old.sub(lambda it: names[it[0]], text)
