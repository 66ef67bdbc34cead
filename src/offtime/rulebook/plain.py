"""Checked tables as plain objects, for rules that read them millions of times.

A pydantic model defines `__getattr__`, which makes Python read its attributes several times slower.
"""

from functools import cache, cached_property
from types import FunctionType
from typing import Any, TypeVar, cast

from offtime.rulebook.schema import Schema

T = TypeVar("T")


def plain(value: T) -> T:
    """A copy with the same fields, properties and methods. It is no longer an instance of its schema.

    Cached properties are slow to read too, so they are worked out at once, in the order they are written.
    """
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
    for name, it in _members(schema).items():
        if isinstance(it, cached_property):
            setattr(copy, name, it.func(copy))
    return cast(T, copy)


@cache
def _plain_class(schema: type[Schema]) -> type:
    members = _members(schema)
    stored = [
        *schema.model_fields,
        *(name for name, it in members.items() if isinstance(it, cached_property)),
    ]
    methods = {name: it for name, it in members.items() if name not in stored}
    return type(schema.__name__, (), {**methods, "__slots__": stored})


@cache
def _members(schema: type) -> dict[str, Any]:
    parents = (it for it in reversed(schema.__mro__) if issubclass(it, Schema))
    return {name: it for parent in parents for name, it in vars(parent).items() if _is_ours(it)}


def _is_ours(member: object) -> bool:
    if isinstance(member, FunctionType):
        return member.__module__.startswith("offtime.")
    return isinstance(member, property | cached_property)
