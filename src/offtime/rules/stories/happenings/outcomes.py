"""What comes of a moment: money, wounds, feelings, and threads that bring people back."""

from typing import Any

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.story_moments import Later, Outcome
from offtime.rules.core import fates, kit
from offtime.rules.core.cast import remember
from offtime.rules.core.threads import open_thread
from offtime.rules.core.wording import named_in
from offtime.rules.core.wounds import wound

FAVOUR = "favour"


def befall(table: Table, outcome: Outcome, slots: dict[str, Any], kind: str) -> None:
    """Its line can name the money that changed hands as `{sum.cr}`."""
    who: Character = slots["who"]
    slots = {**slots, "sum": _settle(table, outcome, slots)}
    if outcome.feeling:
        remember(
            table,
            slots["other" if outcome.of_other else "person"],
            outcome.feeling,
            fill(outcome.why, slots),
            who,
        )
    if outcome.curio:
        worth = table.roll("worth", table.rules.story.contacts.curio, secret=True)
        # Nobody hawks a family keepsake round the dealers.
        keepsake = "person" in slots and slots["person"].relative
        kit.give(who, kit.one_off(table, outcome.curio, "gear" if keepsake else "curio", worth))
    if outcome.favour:
        slots["thread"] = owe_favour(table, slots["person"], who)
    if outcome.later:
        slots["thread"] = _leave_for_later(table, outcome.later, slots)
    if outcome.more_days and slots["thread"].due is not None:
        slots["thread"].due += outcome.more_days
    if outcome.fate:
        fates.FATES[outcome.fate](table, slots["person"])
        slots["person"].news = ""
        slots |= {"role": slots["person"].role, "far": fates.whereabouts(table, slots["person"])}
    if outcome.says:
        table.write(kind, outcome.says, **named_in(outcome.says, slots, "person", "thread"))
    if outcome.wound != "0":
        wound(table, who, table.dice("Wound", outcome.wound).faces)
    if outcome.then:
        table.then_named(outcome.then)


def owe_favour(table: Table, person: Person, who: Character) -> Thread:
    """It can be called in from any world: they write, or know someone there."""
    return open_thread(
        table,
        FAVOUR,
        table.say("contact.favour.thread", person=person, role=person.role, who=who),
        person=person.id,
        character=who.id,
        due=table.now.day + table.rules.story.contacts.favour_days,
        pursue="contact.call_in",
        facts={"label": table.say("contact.favour.label", person=person)},
    )


def _settle(table: Table, outcome: Outcome, slots: dict[str, Any]) -> int:
    """Nobody can be relieved of more than they have."""
    who = slots["who"]
    memo = table.say("happening.memo.person" if "person" in slots else "happening.memo.world", **slots)
    if outcome.gain != "0":
        amount = table.roll("Credits", outcome.gain)
        table.ledger.credit(who, amount, kind="windfall", memo=memo)
        return amount
    if outcome.loss != "0":
        amount = min(table.roll("Credits", outcome.loss), max(0, table.ledger.balance(who)))
        table.ledger.debit(who, amount, kind="expense", memo=memo)
        return amount
    return 0


def _leave_for_later(table: Table, later: Later, slots: dict[str, Any]) -> Thread:
    person: Person = slots["person"]
    thread = open_thread(
        table,
        "invitation" if later.at_theirs else "promise",
        fill(later.text, slots),
        person=person.id,
        character=slots["who"].id,
        due=table.now.day + WEEK * table.roll("Weeks", later.weeks),
        facts={"sequel": later.sequel},
    )
    if later.at_theirs:
        thread.hex, thread.pursue = person.at, "happening.sequel"
    else:
        thread.when_due = "happening.sequel"
    return thread
