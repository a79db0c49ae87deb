"""The named fields of a dataclass, a Struct or a NamedTuple, seen alike."""

import dataclasses
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

import msgspec

TAG = "$"  # The key under which plain data names its type.
REQUIRED = object()

# Metadata for a dataclass's field that only reports, and decides nothing. It is saved and copied, but not hashed.
UNHASHED = {"hashed": False}


class Adapter(NamedTuple):
    """For a class that is no record: the record that stands for it. The class copies itself, with `copy()`."""

    record: type
    save: Callable[[Any], Any]
    load: Callable[[Any], Any]


class Outdated(Exception):
    """From an adapter's `load`: the record no longer fits what it refers to, and `stand_in` takes its place."""

    def __init__(self, stand_in: object) -> None:
        super().__init__()
        self.stand_in = stand_in


class RecordField(NamedTuple):
    name: str
    hint: Any
    default: Any  # Or REQUIRED.
    hashed: bool
    open: bool  # Its type lets other people's code put anything there.


def is_record(cls: type) -> bool:
    return dataclasses.is_dataclass(cls) or issubclass(cls, msgspec.Struct) or hasattr(cls, "_field_defaults")


@cache
def fields_of(cls: type) -> tuple[RecordField, ...]:
    """In the order of their names. A field that the constructor does not take is a cache, and is left out."""
    hints = get_type_hints(cls)
    return tuple(
        RecordField(name, hints.get(name, Any), default, hashed, _is_open(hints.get(name, Any)))
        for name, default, hashed in sorted(_declared(cls), key=lambda found: found[0])
    )


def _declared(cls: Any) -> Iterator[tuple[str, Any, bool]]:
    if dataclasses.is_dataclass(cls):
        for field in dataclasses.fields(cls):
            if field.init:
                yield field.name, _default(field, dataclasses.MISSING), field.metadata.get("hashed", True)
    elif issubclass(cls, msgspec.Struct):
        for info in msgspec.structs.fields(cls):
            yield info.name, _default(info, msgspec.NODEFAULT), True
    else:
        for name in cls._fields:
            yield name, cls._field_defaults.get(name, REQUIRED), True


def _default(field: Any, missing: object) -> Any:
    if field.default_factory is not missing:
        return field.default_factory()
    return REQUIRED if field.default is missing else field.default


def _is_open(hint: Any) -> bool:
    return hint in (Any, Hashable, object) or any(map(_is_open, get_args(hint)))
