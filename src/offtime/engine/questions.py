"""Questions are data, so the browser, the terminal and autoplay all answer the same ones."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from offtime.model.calendar import read_date
from offtime.model.dice import read_dice, read_faces
from offtime.model.errors import Refused, quoted
from offtime.model.hexes import read_hex
from offtime.model.money import cr, read_credits
from offtime.model.text import printable

LONGEST_TEXT = 2000
FieldKind = Literal["text", "lines", "number", "credits", "date", "hex", "select", "dice"]
Pace = Literal["quiet", "routine", "notable"]
"""A quiet question costs no click; "run until something happens" also passes routine ones."""


@dataclass(frozen=True, kw_only=True)
class Field:
    """Something to type or select. A number, credits or date is read as an int, the rest as text."""

    id: str
    label: str
    kind: FieldKind = "text"
    default: str = ""
    """As the player would type it."""
    hint: str = ""
    required: bool = True
    """If not, a field left blank is read as empty text."""
    least: int | None = None
    most: int | None = None
    """For lines: in characters, where that is not the usual limit."""
    choices: dict[str, str] = field(default_factory=dict)
    """For a select: labels by id."""
    dice: str = ""
    """For dice: the notation that the faces must fit."""

    def read(self, typed: str) -> int | str:
        typed = printable(typed).strip()
        longest = self.most if self.kind == "lines" and self.most else LONGEST_TEXT
        try:
            if len(typed) > longest:
                raise Refused(f"the limit is {longest:,} characters.")
            if not typed and self.required:
                raise Refused("this cannot be left empty.")
            return self._value(typed) if typed else ""
        except Refused as refused:
            raise Refused(f"{self.label}: {refused}") from None

    def _value(self, typed: str) -> int | str:
        match self.kind:
            case "number":
                return self._bounded(_read_number(typed))
            case "credits":
                return self._bounded(read_credits(typed))
            case "date":
                return read_date(typed)
            case "hex":
                return read_hex(typed)
            case "dice":
                read_dice(self.dice).given(read_faces(typed, self.dice))
            case "select" if typed not in self.choices:
                raise Refused(f"{quoted(typed)} is not one of the choices.")
            case "text":
                return " ".join(typed.split())
        return typed

    def allows(self, value: int | str) -> bool:
        """For a value that was read when the choices or the limits may have been others."""
        if isinstance(value, int):
            return (self.least is None or value >= self.least) and (self.most is None or value <= self.most)
        return self.kind != "select" or not value or value in self.choices

    def _bounded(self, value: int) -> int:
        shown = cr if self.kind == "credits" else "{:,}".format
        if self.least is not None and value < self.least:
            raise Refused(f"the least is {shown(self.least)}.")
        if self.most is not None and value > self.most:
            raise Refused(f"the most is {shown(self.most)}.")
        return value


def _read_number(typed: str) -> int:
    if not re.fullmatch(r"[-+−]?([0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3})", typed):
        raise Refused(f"{quoted(typed)} is not a whole number.")
    return int(typed.replace(",", "").replace("−", "-"))


@dataclass(frozen=True, kw_only=True)
class Option:
    id: str
    label: str
    hint: str = ""
    """Its odds, price or consequence."""
    group: str = ""
    """A heading that it shares with its neighbours, in a long list."""
    fields: tuple[Field, ...] = ()
    """Filled in only when this option is taken."""
    facts: dict[str, str] = field(default_factory=dict)
    """Figures by heading. Options with the same headings are compared side by side."""
    uses: tuple[str, ...] | None = None
    """The ids of the question's own fields that it has a use for, where that is not all of them."""

    def has_a_use_for(self, field: Field) -> bool:
        return self.uses is None or field.id in self.uses


class Row(NamedTuple):
    """Something that the player gave, beside what was made of it."""

    given: str
    became: str
    note: str = ""
    field: str = ""
    """The id of the question's field that stands in place of `became`, where there is a choice."""


@dataclass(frozen=True)
class Answer:
    option: str
    values: dict[str, int | str] = field(default_factory=dict)

    def number(self, field: str) -> int:
        return int(self.values[field] or 0)

    def text(self, field: str) -> str:
        return str(self.values[field])


@dataclass(frozen=True, kw_only=True)
class Question:
    """Pick one option, and fill in its fields. Amounts, dice and text are all fields."""

    id: str
    step: str
    prompt: str
    help: str = ""
    options: tuple[Option, ...]
    fields: tuple[Field, ...] = ()
    """Filled in for whichever option is taken, if it `uses` them."""
    rows: tuple[Row, ...] = ()
    """To look over before answering. The first is their headings."""
    default: str
    auto: str = ""
    """The option that autoplay takes, where that is not the default."""
    pace: Pace = "notable"
    scene: bool = False
    """A moment for the player to write what happened and apply the result."""
    to_write: bool = False
    """A note answers it, so the journal keeps it with the line before."""

    def read(self, option: str, typed: Mapping[str, str] | None = None) -> Answer:
        """Check an answer. A field that is not given takes its default."""
        taken = next((offered for offered in self.options if offered.id == option), None)
        if taken is None:
            raise Refused(f"{quoted(option)} is not one of the choices.")
        fields = (*filter(taken.has_a_use_for, self.fields), *taken.fields)
        return Answer(option, {f.id: f.read((typed or {}).get(f.id, f.default)) for f in fields})

    def allows(self, answer: Answer) -> bool:
        return all(it.allows(answer.values.get(it.id, "")) for it in self._fields_of(answer.option))

    def shape(self, option: str) -> list[str]:
        """What must be unchanged for a recorded answer that took this option to be used again."""
        fields = (f"{it.id}:{it.kind}:{it.dice}" for it in self._fields_of(option))
        return [self.id, *(offered.id for offered in self.options), *fields]

    def _fields_of(self, option: str) -> list[Field]:
        return [
            *self.fields,
            *(it for offered in self.options if offered.id == option for it in offered.fields),
        ]

    def figures(self, option: str) -> str:
        """The numbers in the question and in one option: its odds and sums, whatever the wording."""
        shown = [self.prompt, self.help]
        for it in (offered for offered in self.options if offered.id == option):
            shown += [it.label, it.hint, *it.facts.values()]
        return " ".join(sorted(re.findall("[0-9]+", " ".join(shown))))
