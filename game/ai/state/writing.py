"""State to plain data: None, booleans, numbers, text, bytes, lists, and dicts with text keys."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..columns import Columns
from .records import REQUIRED, TAG, Adapter, fields_of, is_record

_EXACT_WHOLE = 1e15
_INTEGERS = range(-(1 << 63), 1 << 64)  # What MessagePack can hold.


class UnknownValue(TypeError):
    """Something in the state has no plain form."""

    def __init__(self, cls: type) -> None:
        super().__init__(f"the state holds a value of type {cls.__name__}, which it cannot turn into plain data")


class StateWriter:
    """With `hashing`, equal states give equal data: what only reports is left out, and numbers have one form."""

    def __init__(
        self,
        classes: Mapping[str, type],
        adapters: Mapping[type, Adapter],
        outside: Mapping[type, Callable[[Any], str]],
        hashing: bool,
    ) -> None:
        self._classes = classes
        self._adapters = adapters
        self._outside = outside
        self._hashing = hashing
        self._defaults: dict[type, dict[str, Any]] = {}

    def plain(self, value: Any, open: bool = False) -> Any:
        """`open` says that other people's code may have put the value there."""
        cls = value.__class__
        if value is None or cls is str or cls is bool or cls is bytes or (cls is int and value in _INTEGERS):
            return value
        if cls is float:
            # A whole number is one state however it is typed, and so are the two zeros.
            return int(value) if self._hashing and value.is_integer() and abs(value) < _EXACT_WHOLE else value
        if cls is tuple:
            return [self.plain(item, open) for item in value]
        if cls is list:
            return {TAG: "list", "items": [self.plain(item, open) for item in value]}
        if cls is dict:
            pairs = [[self.plain(key, open), self.plain(item, open)] for key, item in value.items()]
            return {TAG: "dict", "items": pairs}
        if cls is set or cls is frozenset:
            return {TAG: cls.__name__, "items": sorted((self.plain(item, open) for item in value), key=repr)}
        if not (open and self._hashing):
            return self._object(value, open)
        try:
            return self._object(value, open)
        except (UnknownValue, NameError):
            # A plugin's odd value must not stop a game. It cannot be saved, and only its type is hashed.
            return {TAG: cls.__name__}

    def _object(self, value: Any, open: bool) -> Any:
        cls = value.__class__
        if cls in self._outside:
            return None if self._hashing else {TAG: cls.__name__, "name": self._outside[cls](value)}
        if cls in self._adapters:
            return self.plain(self._adapters[cls].save(value))
        if isinstance(value, Columns):
            return self._columns(value)
        if isinstance(value, np.generic):
            return self.plain(value.item(), open)
        if is_record(cls) and (self._hashing or self._classes.get(cls.__name__) is cls):  # Or it could not be read.
            return self._record(value, open)
        raise UnknownValue(cls)

    def _record(self, record: Any, open: bool) -> dict[str, Any]:
        cls = record.__class__
        if cls not in self._defaults:
            optional = (field for field in fields_of(cls) if field.default is not REQUIRED)
            self._defaults[cls] = {field.name: self.plain(field.default, field.open) for field in optional}
        defaults = self._defaults[cls]
        data = {TAG: cls.__name__}
        for field in fields_of(cls):
            if field.hashed or not self._hashing:
                item = self.plain(getattr(record, field.name), open or field.open)
                if item != defaults.get(field.name, REQUIRED):
                    data[field.name] = item
        return data

    def _columns(self, columns: Columns) -> dict[str, Any]:
        arrays = {}
        fills = columns.fills()
        for name, array in sorted(columns.arrays().items()):
            data = self._bytes(array)
            if data != self._bytes(np.full_like(array, fills[name])):
                arrays[name] = data
        others = {name: self.plain(item) for name, item in sorted(columns.others().items()) if item}
        return {
            TAG: type(columns).__name__,
            "count": columns.count,
            "sizes": columns.sizes(),
            "arrays": arrays,
            "others": others,
        }

    def _bytes(self, array: NDArray[Any]) -> bytes:
        if self._hashing and array.dtype == np.float64:
            array = array + 0.0
        return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
