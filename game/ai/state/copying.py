"""Copying state. What cannot change is shared, so a copy is cheap."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec

from .records import fields_of
from .writing import UnknownValue

T = TypeVar("T")


def copy_of(value: T) -> T:
    """A copy that shares nothing mutable with the original. Raises UnknownValue."""
    cls: type = value.__class__
    copier = _copier(cls)
    return value if copier is None else copier(value)


@cache
def _copier(cls: Any) -> Callable[[Any], Any] | None:
    """None for a type whose values can be shared."""
    if issubclass(cls, int | float | str | bytes | tuple | frozenset | None):
        return None
    if issubclass(cls, msgspec.Struct) and cls.__struct_config__.frozen:
        return None
    if dataclasses.is_dataclass(cls) or issubclass(cls, msgspec.Struct):
        frozen = dataclasses.is_dataclass(cls) and vars(cls)["__dataclass_params__"].frozen
        return None if frozen else _copy_record
    if cls is dict:
        return _copy_dict
    if cls is list:
        return _copy_list
    if hasattr(cls, "copy"):
        copy: Callable[[Any], Any] = cls.copy
        return copy
    if hasattr(cls, "item"):  # A numpy scalar.
        return None
    raise UnknownValue(cls)


def _copy_record(record: Any) -> Any:
    cls = record.__class__
    return cls(**{field.name: copy_of(getattr(record, field.name)) for field in fields_of(cls)})


def _copy_dict(items: dict[Any, Any]) -> dict[Any, Any]:
    if any(map(_copier, set(map(type, items.values())))):
        return {key: copy_of(item) for key, item in items.items()}
    return items.copy()


def _copy_list(items: list[Any]) -> list[Any]:
    return [copy_of(item) for item in items]
