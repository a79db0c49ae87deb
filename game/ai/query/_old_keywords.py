"""Lets a Struct take the keywords of earlier releases. Its constructor is C code, which only a metaclass can wrap."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, ParamSpec, TypeVar

from msgspec import StructMeta

P = ParamSpec("P")
T = TypeVar("T")


class StructWithOldKeywords(StructMeta):
    new_names: ClassVar[dict[str, str]] = {}  # Filled in by `_released.py`.

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        if keywords and not StructWithOldKeywords.new_names.keys().isdisjoint(keywords):
            keywords = {StructWithOldKeywords.new_names.get(name, name): value for name, value in keywords.items()}
        return StructMeta.__call__(cls, *arguments, **keywords)


def without_old_keywords(struct: Callable[P, T]) -> Callable[P, T]:
    """The constructor itself, which is twice as quick."""
    constructor: Any = StructMeta.__call__
    return partial(constructor, struct)
