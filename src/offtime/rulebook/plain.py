"""Checked tables as plain objects, for rules that read them millions of times.

A pydantic model defines `__getattr__`, which makes Python read its attributes several times slower.
"""

from functools import cache, cached_property
from types import FunctionType
from typing import Any, TypeVar, cast

from offtime.rulebook.schema import Schema

T = TypeVar("T")


def plain(value: T) -> T:
    """A copy with the same fields, properties and methods. It is no longer an instance of its schema."""
    if isinstance(value, dict):
        return cast(T, {key: plain(inner) for key, inner in value.items()})
    if isinstance(value, list):
        return cast(T, [plain(inner) for inner in value])
    if not isinstance(value, Schema):
        return value
    schema = type(value)
    copy = _plain_class(schema)()
    for name in schema.model_fields:
        setattr(copy, name, plain(getattr(value, name)))
    return cast(T, copy)


@cache
def _plain_class(schema: type) -> type:
    members: dict[str, Any] = {}
    for parent in reversed(schema.__mro__):
        if issubclass(parent, Schema):
            members |= {name: it for name, it in vars(parent).items() if _is_ours(it)}
    return type(schema.__name__, (), members)


def _is_ours(member: object) -> bool:
    if isinstance(member, FunctionType):
        return member.__module__.startswith("offtime.")
    return isinstance(member, property | cached_property)
