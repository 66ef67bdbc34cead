"""The documented JSON of a character. Describing it to the serialiser is quicker than building it."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any

from pydantic_core import CoreSchema, SchemaSerializer, core_schema

from offtime.model.career import Aged, Course, Gain, Move, MusterRoll, Service, SkillThrow, Year, skill_levels
from offtime.model.character import Character, Youth
from offtime.model.records import DM

_ANY = core_schema.any_schema()
_many, _maybe = core_schema.list_schema, core_schema.nullable_schema


def _through(convert: Callable[[Any], Any]) -> CoreSchema:
    remembered = lru_cache(maxsize=1024)(convert)
    return core_schema.any_schema(serialization=core_schema.plain_serializer_function_ser_schema(remembered))


def _record(kind: type, *, sparse: bool = False, **shapes: CoreSchema) -> CoreSchema:
    """Each field as it stands, unless given a shape. `sparse` leaves out what did not happen."""
    parts = []
    for it in fields(kind):
        name, shape = it.name, shapes.get(it.name, _ANY)
        if name == "halves":
            name, shape = "levels", _through(skill_levels)
        elif sparse and it.default is not MISSING and name != "skill_throw":
            shape = core_schema.with_default_schema(shape, default=it.default)
        parts.append(core_schema.dataclass_field(it.name, shape, serialization_alias=name))
    arguments = core_schema.dataclass_args_schema(kind.__name__, parts)
    return core_schema.dataclass_schema(kind, arguments, [it.name for it in fields(kind)])


_GAIN = _record(Gain)
_SKILL_THROW = _record(SkillThrow, dice=_many(core_schema.int_schema()), dms=_many(_through(DM._asdict)))
_YEAR = _record(
    Year,
    sparse=True,
    skill_throw=_maybe(_SKILL_THROW),
    gains=_many(_GAIN),
    award=_maybe(_GAIN),
    aged=core_schema.tuple_schema([_record(Aged, losses=_many(_GAIN))], variadic_item_index=0),
)
_SERVICE = _record(
    Service,
    moves=_many(_record(Move)),
    years=_many(_YEAR),
    muster=_many(_record(MusterRoll, gain=_maybe(_GAIN))),
)
_RECORDS = {
    "youth": _maybe(_record(Youth, gains=_many(_GAIN))),
    "schooling": _many(_record(Course, gains=_many(_GAIN))),
    "careers": _many(_SERVICE),
}
_CHARACTER = SchemaSerializer(
    core_schema.typed_dict_schema(
        {key: core_schema.typed_dict_field(it) for key, it in _RECORDS.items()}, extra_behavior="allow"
    )
)


def character_json(who: Character, *, serious: bool = False) -> dict[str, Any]:
    top = _top_level(who, serious)
    return dict(_CHARACTER.to_python(top, mode="json", by_alias=True, exclude_defaults=True))


def character_line(who: Character) -> bytes:
    return _CHARACTER.to_json(_top_level(who, False), by_alias=True, exclude_defaults=True) + b"\n"


def skill_throw_json(throw: SkillThrow) -> dict[str, Any]:
    return dict(SchemaSerializer(_SKILL_THROW).to_python(throw, by_alias=True))


def _top_level(who: Character, serious: bool) -> dict[str, Any]:
    return {
        "id": who.id,
        "name": who.name,
        "title": who.title,
        "pronoun": who.pronoun,
        "age": who.age,
        "alive": who.alive,
        "upp": who.upp,
        "wounds": who.wounds,
        **({"seriously_wounded": True} if serious and who.wounds else {}),
        "homeworld": who.homeworld,
        "skills": {skill: skill_levels(halves) for skill, halves in who.skills.items()},
        "cash": who.cash,
        "tas": who.tas,
        "ship": who.ship,
        "ship_years_paid": who.ship_years_paid,
        "kit": [{**vars(item)} for item in who.kit],
        "youth": who.youth,
        "schooling": who.schooling,
        "careers": who.careers,
        "notes": who.notes,
    }
