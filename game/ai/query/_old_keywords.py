"""Lets a Struct take the keywords of earlier releases. Its constructor is C code, which only a metaclass can wrap."""

from typing import Any, ClassVar

from msgspec import StructMeta


class StructWithOldKeywords(StructMeta):
    new_names: ClassVar[dict[str, str]] = {}  # Filled in by `_released.py`.

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        if keywords and not StructWithOldKeywords.new_names.keys().isdisjoint(keywords):
            keywords = {StructWithOldKeywords.new_names.get(name, name): value for name, value in keywords.items()}
        return StructMeta.__call__(cls, *arguments, **keywords)
