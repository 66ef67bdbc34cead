"""Lines that come up every week or two, kept from repeating."""

from collections.abc import Sequence

from offtime.engine.table import Table
from offtime.rulebook.prose import fill
from offtime.rulebook.sparks import TextSpark
from offtime.rules.story.sparks import pick_spark


def fresh(table: Table, name: str, ways: Sequence[str] = ()) -> str:
    """A template that has not been used lately, from `ways` or else the rulebook's text for `name`."""
    return pick_spark(table, name, [TextSpark(text=way) for way in ways or table.rules.text(name)]).text


def as_plan(table: Table, key: str, label: str, sequel: str, **slots: object) -> str:
    """An option's label, retold. If the `sequel` begins with the traveller's name, this does not."""
    ways = table.rules.text(key)
    if sequel.startswith("{who"):
        ways = [way for way in ways if "{who" not in way] or ways
    return fill(table.pick(key, ways), {**slots, "plan": label[0].lower() + label[1:]})
