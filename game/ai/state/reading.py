"""Plain data back to state. The data may be a stranger's, so only known classes are built, and types are checked."""

import math
from collections.abc import Hashable, Mapping
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np

from ..columns import Columns
from .records import TAG, Adapter, Outdated, fields_of

_CONTAINERS: dict[str, Any] = {"list": list, "dict": dict, "set": set, "frozenset": frozenset}
_MOST_CELLS = 1 << 24  # In all columns together. One that has its starting value takes no room in the data.


class BadState(ValueError):
    """Plain data that is not a state of this schema."""


class StateReader:
    def __init__(
        self,
        classes: Mapping[str, type],
        adapters: Mapping[type, Adapter],
        outside: Mapping[tuple[str, str], object],
        stand_ins: list[object] | None,
    ) -> None:
        """`outside` has what the state refers to, by the name of its class and its own."""
        self._classes = classes
        self._loaders = {adapter.record: adapter.load for adapter in adapters.values()}
        self._outside = outside
        self._stand_ins = stand_ins
        self._cells = 0

    def build(self, data: Any) -> Any:
        if isinstance(data, list):
            return tuple(map(self.build, data))
        if not isinstance(data, dict):
            return data
        tag = data[TAG]
        if tag in _CONTAINERS:
            return _CONTAINERS[tag](map(self.build, data["items"]))
        if tag not in self._classes:
            if (key := (tag, data.get("name", ""))) not in self._outside:
                raise BadState(f"it needs a {tag!s:.40} that is not here")
            return self._outside[key]
        cls = self._classes[tag]
        if issubclass(cls, Columns):
            return self._columns(cls, data)
        record = self._record(cls, data)
        try:
            return self._loaders[cls](record) if cls in self._loaders else record
        except Outdated as outdated:
            if self._stand_ins is not None:
                self._stand_ins.append(outdated.stand_in)
            return outdated.stand_in

    def _record(self, cls: type, data: dict[str, Any]) -> Any:
        hints = {field.name: field.hint for field in fields_of(cls)}
        fields = {name: item for name, item in data.items() if name != TAG}
        values = {name: self.build(item) for name, item in self._known(cls, fields, hints).items()}
        for name, value in values.items():
            if not _conforms(value, hints[name]):
                raise BadState(f"{cls.__name__}.{name} is of the wrong type")
        return cls(**values)

    def _known(self, cls: type, fields: dict[str, Any], declared: Mapping[str, object]) -> dict[str, Any]:
        """Without the fields that the class no longer has, if the caller accepts an outdated state."""
        if gone := [name for name in fields if name not in declared]:
            if self._stand_ins is None:
                raise BadState(f"{cls.__name__} has no field '{gone[0]!s:.40}'")
            self._stand_ins.append(cls)
        return {name: item for name, item in fields.items() if name in declared}

    def _columns(self, cls: type[Columns], data: dict[str, Any]) -> Columns:
        sizes = [data["count"], *data["sizes"].values()]
        if min(sizes) < 0 or math.prod(max(size, 1) for size in sizes) > _MOST_CELLS:
            raise BadState(f"{cls.__name__} is too large")
        columns = cls(**data["sizes"])
        self._cells += data["count"] * sum(math.prod(array.shape[:-1]) for array in columns.arrays().values())
        if self._cells > _MOST_CELLS:
            raise BadState(f"{cls.__name__} is too large")
        columns.grow(data["count"])
        arrays, others = columns.arrays(), columns.others()
        for name, raw in self._known(cls, data["arrays"], arrays).items():
            array = arrays[name]
            array[...] = np.frombuffer(raw, array.dtype.newbyteorder("<")).reshape(array.shape)
            if array.dtype == bool:
                array[...] = array.view(np.uint8) != 0
            if np.isnan(array).any():
                raise BadState(f"{cls.__name__}.{name} is not a number")
        for name, item in self._known(cls, data["others"], others).items():
            value = self.build(item)
            if type(value) is not type(others[name]):
                raise BadState(f"{cls.__name__}.{name} is of the wrong type")
            setattr(columns, name, value)
        return columns


def _conforms(value: Any, hint: Any) -> bool:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in (Any, Hashable, object):
        return True
    if origin in (Union, UnionType):
        return any(_conforms(value, option) for option in arguments)
    if origin is Literal:
        return value in arguments
    if hint is None:
        return value is None
    if hint is float:
        return isinstance(value, int | float) and not math.isnan(value)
    if not isinstance(value, origin or hint):
        return False
    if origin is dict:
        return all(_conforms(key, arguments[0]) and _conforms(item, arguments[1]) for key, item in value.items())
    if origin is tuple and arguments[-1] is not ...:
        return len(value) == len(arguments) and all(map(_conforms, value, arguments))
    if origin in (tuple, list, set, frozenset):
        return all(_conforms(item, arguments[0]) for item in value)
    return True
