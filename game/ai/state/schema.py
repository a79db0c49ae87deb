"""One kind of state: its top class, its version, and the classes that need help."""

import copy
import hashlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, get_args, get_origin

import msgspec

from ..columns import Columns
from .reading import BadState, StateReader
from .records import Adapter, fields_of, is_record
from .writing import StateWriter

T = TypeVar("T")


class Schema(Generic[T]):
    def __init__(
        self,
        top: type[T],
        version: int,
        *,
        adapters: Mapping[type, Adapter] | None = None,
        outside: Mapping[type, Callable[[Any], str]] | None = None,
        also: Iterable[type] = (),
        migrations: Mapping[int, Callable[[Any], None]] | None = None,
    ) -> None:
        """`outside` has the classes that the state only refers to, such as rules, each with a way to name a value.

        `also` has the records that occur only where a field's type is `Any`.
        `migrations` has, for each older version, what turns its plain data into the next version's, in place.
        """
        self.version = version
        self._top = top
        self._adapters = adapters or {}
        self._outside = outside or {}
        self._also = tuple(also)
        self._migrations = migrations or {}

    def to_state(self, value: T) -> dict[str, Any]:
        """Plain data that MessagePack can hold. Raises UnknownValue."""
        writer = StateWriter(self._classes, self._adapters, self._outside, hashing=False)
        return {"version": self.version, "state": writer.plain(value)}

    def from_state(self, data: Any, outside: Iterable[object] = (), stand_ins: list[object] | None = None) -> T:
        """`outside` has the values that the state refers to. Raises BadState.

        `stand_ins` gets whatever took the place of something `Outdated`. With it, a field that its class no longer has
        is dropped and not refused, and the class is listed.
        """
        named = {(type(value).__name__, self._outside[type(value)](value)): value for value in outside}
        try:
            reader = StateReader(self._classes, self._adapters, named, stand_ins)
            value = reader.build(self._migrated(data))
        except BadState:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
            raise BadState(f"it is malformed ({type(error).__name__}: {error!s:.80})") from None
        if not isinstance(value, self._top):
            raise BadState(f"it is not a {self._top.__name__}")
        return value

    def hash(self, value: T) -> str:
        """The same on every machine. Raises UnknownValue."""
        plain = StateWriter(self._classes, self._adapters, self._outside, hashing=True).plain(value)
        return hashlib.blake2b(msgspec.msgpack.encode(plain), digest_size=16).hexdigest()

    def _migrated(self, data: Any) -> Any:
        version = data["version"]
        state = data["state"] if version == self.version else copy.deepcopy(data["state"])
        while version != self.version:
            if version not in self._migrations:
                raise BadState(f"it is of version {data['version']!r:.20}, and this reads version {self.version}")
            self._migrations[version](state)
            version += 1
        return state

    @cached_property
    def _classes(self) -> dict[str, type]:
        """Every class that the fields' types lead to, by name."""
        found: dict[str, type] = {}
        hints: list[Any] = [self._top, *self._also]
        while hints:
            hint = hints.pop()
            hints += get_args(hint)
            cls = get_origin(hint) or hint
            if not isinstance(cls, type) or cls in self._outside or found.get(cls.__name__) is cls:
                continue
            if cls in self._adapters:
                hints.append(self._adapters[cls].record)
            elif is_record(cls) or issubclass(cls, Columns):
                if found.setdefault(cls.__name__, cls) is not cls:
                    raise TypeError(f"two classes of the state are called {cls.__name__}")
                hints += [field.hint for field in fields_of(cls)] if is_record(cls) else []
        return found
