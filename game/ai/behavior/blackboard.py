"""The blackboard, an agent's working memory: where each key lives.

A brain keeps all its blackboards in one dict. The main tree's keys go by their own names, and a subtree's carry a
prefix: `Flee/spot`, or `Flee#2/spot` for its second use. Remapping is followed once, when the tree is built.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .values import Fault

if TYPE_CHECKING:
    from .brain import Brain

_KEY = re.compile(r"@?[^{}/@;]+")
_BRACED = re.compile(r"\{[^{}]+\}")
_HALF_BRACED = re.compile(r"\{@?\w+|@?\w+\}")


@dataclass(frozen=True, slots=True)
class Key:
    """A key as a node spells it, and its `name` in `Brain.blackboard`."""

    spelt: str
    name: str
    outer: Key | None = None  # Takes over once a subtree with _autoremap has unset a value that it was given.

    def place(self, blackboard: dict[str, Any]) -> str:
        return self.name if self.outer is None or self.name in blackboard else self.outer.place(blackboard)

    def peek(self, brain: Brain[Any]) -> Any:
        """The value, or None if the key is not set."""
        value = brain.blackboard.get(self.name)
        return self.outer.peek(brain) if value is None and self.outer else value

    def read(self, brain: Brain[Any]) -> Any:
        value = brain.blackboard.get(self.name)
        if value is None and (value := self.peek(brain)) is None:
            raise Fault(f"the key '{self.spelt}' is not set")
        return value

    def write(self, brain: Brain[Any], value: Any) -> None:
        brain.write(self.place(brain.blackboard), value)


@dataclass(slots=True)
class Scope:
    """The blackboard of the main tree or of one SubTree element."""

    prefix: str = ""
    parent: Scope | None = None
    autoremap: bool = False
    remapped: dict[str, str] = field(default_factory=dict)
    given: dict[str, float | str] = field(default_factory=dict)

    def own_name(self, key: str) -> str:
        return key[1:] if key.startswith("@") else self.prefix + key

    def resolve(self, key: str, spelt: str = "") -> Key:
        spelt = spelt or key
        if self.parent is None or key.startswith("@"):
            return Key(spelt, self.own_name(key))
        if key in self.remapped:
            return self.parent.resolve(self.remapped[key], spelt)
        outer = self.parent.resolve(key, spelt) if self.autoremap and not key.startswith("_") else None
        return outer if outer and key not in self.given else Key(spelt, self.prefix + key, outer)


def key_name(text: str) -> str:
    if not _KEY.fullmatch(text := text.strip()):
        raise Fault(f"'{text}' cannot be the name of a key")
    return text


def reference(text: str, port: str) -> str | None:
    """The key in `{key}`, or None if the text is a literal. `{=}` is the key with the port's own name."""
    text = text.strip()
    if _HALF_BRACED.fullmatch(text):
        raise Fault(f"'{text}' has only one of its braces; write a key as {{key}}")
    if not _BRACED.fullmatch(text):
        return None
    return port if text[1:-1].strip() == "=" else key_name(text[1:-1])
