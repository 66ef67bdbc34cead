"""Saving a character as JSON, with enough to bring them into any campaign, and reading that back."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from offtime.engine.questions import LONGEST_TEXT
from offtime.engine.table import Table
from offtime.model.career import Course, Service
from offtime.model.character import HIGHEST_SCORE, STATS, Character, Pronoun, Youth
from offtime.model.ehex import DIGITS
from offtime.model.errors import Refused, quoted
from offtime.model.injury import Injury
from offtime.model.item import Item
from offtime.model.money import MOST_CREDITS
from offtime.model.ship import Ship
from offtime.model.text import printable
from offtime.rulebook.schema import Schema
from offtime.rules.careers.json_shape import character_json

LARGEST_FILE = 256 * 1024
DEEPEST = 10
_REASONS = {"upp": "six digits from 1 to F are needed", "name": "a name is needed"}


def saved_json(table: Table, who: Character) -> dict[str, Any]:
    """Somebody in a campaign, with their purse in `cash`."""
    injury, ship = table.find(Injury, who.id), table.find(Ship)
    saved = character_json(who, serious=bool(injury and injury.serious))
    if ship and who.id in table.now.party:
        saved["left_behind"] = table.say("sheet.left_behind", ship=ship)
    return saved


class _Saved(Schema, extra="ignore", strict=True):
    name: Annotated[str, Field(pattern=r"\S")]
    title: str = ""
    pronoun: Pronoun = "they"
    age: Annotated[int, Field(ge=1, le=999)]
    alive: bool = True
    upp: Annotated[str, Field(pattern="^[0-9A-Fa-f]{6}$")]
    wounds: dict[Literal["Str", "Dex", "End"], Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]] = Field(
        default_factory=dict
    )
    homeworld: str = ""
    skills: Annotated[
        dict[str, Annotated[float, Field(ge=0, le=5000, multiple_of=0.5)]], Field(max_length=600)
    ]
    cash: int = 0
    tas: bool = False
    ship: str = ""
    ship_years_paid: Annotated[int, Field(ge=0, le=100)] = 0
    kit: Annotated[list[Item], Field(max_length=1000)] = Field(default_factory=list)
    youth: Youth | None = None
    schooling: Annotated[list[Course], Field(max_length=10)] = Field(default_factory=list)
    careers: Annotated[list[Service], Field(max_length=50)] = Field(default_factory=list)
    notes: str = ""


KEYS = {*_Saved.model_fields, "id", "seriously_wounded", "left_behind", "remarks"}


def read_character(data: dict[str, Any]) -> Character:
    """One character as `character_json` writes it. Its id is left empty."""
    known = {key: value for key, value in data.items() if key in _Saved.model_fields}
    try:
        saved = _Saved.model_validate_json(json.dumps(_checked(known, "the file", 0)))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        reason = _REASONS.get(where) or fault["msg"].lower()
        raise Refused(f"That is not a saved character. In {quoted(where)}: {reason}.") from None
    if saved.alive and "0" in saved.upp:
        raise Refused(f"That is not a saved character. In “upp”: {_REASONS['upp']}.")
    for service in saved.careers:
        service.career = service.career.strip().lower()
        if not (
            0 <= service.terms <= 100 and 0 <= service.grade <= 20 and service.pension >= 0 <= service.bounty
        ):
            raise Refused(
                f"The career {quoted(service.career)} has impossible terms, grade, pension or bounty."
            )
    for item in saved.kit:
        if item.quantity < 1 or item.value < 0 or item.kg < 0:
            raise Refused(f"The item {quoted(item.name)} has an impossible quantity, value or weight.")
    details = {name: value for name, value in saved if name not in ("upp", "skills", "name")}
    return Character(
        id="",
        name=" ".join(saved.name.split()),
        scores={stat: DIGITS.index(digit) for stat, digit in zip(STATS, saved.upp.upper(), strict=True)},
        skills={skill: int(level * 2) for skill, level in saved.skills.items()},
        **details,
    )


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.doc[error.pos] == "{":
            raise Refused("That file holds more than one character. Save one to a file.") from None
        raise Refused(f"That is not a saved character: line {error.lineno} is not valid JSON.") from None
    except (RecursionError, ValueError):
        raise Refused(
            "That is not a saved character: it is nested too deeply or holds a huge number."
        ) from None


def _checked(value: Any, where: str, depth: int) -> Any:
    """Every word short and printable, every number of a sane size, and levels turned back into halves."""
    if depth > DEEPEST:
        raise Refused("That is not a saved character: it is nested too deeply.")
    if isinstance(value, dict):
        inner = {_checked(key, where, depth): _checked(it, key, depth + 1) for key, it in value.items()}
        if isinstance(levels := inner.get("levels"), int | float) and levels % 0.5 == 0:
            inner["halves"] = int(levels * 2)
        return inner
    if isinstance(value, list):
        return [_checked(it, where, depth + 1) for it in value]
    if isinstance(value, str) and printable(value) != value:
        raise Refused(f"The text in {quoted(where)} holds control codes.")
    if isinstance(value, str) and where != "notes" and (len(value) > LONGEST_TEXT or "\n" in value):
        raise Refused(f"The text in {quoted(where)} is not one line of at most {LONGEST_TEXT:,} characters.")
    if isinstance(value, int | float) and not abs(value) <= MOST_CREDITS:
        raise Refused(f"The number in {quoted(where)} is too large, or is not a number.")
    # Some programs write 30 as 30.0.
    return int(value) if isinstance(value, float) and value.is_integer() else value
