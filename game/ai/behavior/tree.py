"""A built tree: immutable, and shared by every agent that uses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .node import Node


@dataclass(frozen=True, slots=True)
class NodeInfo:
    """One node in the outline of a tree with its subtrees expanded. They are in reading order; the top is 0."""

    index: int
    parent: int  # -1 for the top.
    depth: int
    type: str
    name: str
    file: str
    line: int
    attributes: Mapping[str, str]
    # What picks out its element within `file`: `nap` by its name, `sleep` as the only one, or `sleep#2`.
    address: str = field(default="", compare=False)

    @property
    def text(self) -> str:
        """The attributes, much as they are written."""
        return " ".join(f'{name}="{value}"' for name, value in self.attributes.items())

    @property
    def label(self) -> str:
        """The shortest thing to call it: its name, its subtree's ID, or its type."""
        return self.name or self.attributes.get("ID") or self.type


@dataclass(frozen=True, slots=True)
class AssetReference:
    """A name that a tree takes from one of the host's catalogues."""

    catalogue: str
    name: str
    port: str
    row: NodeInfo


@dataclass(frozen=True, slots=True)
class Binding:
    """One `name=value` of a bindings port. `value` is None when it comes from a key."""

    name: str
    value: Any
    port: str
    row: NodeInfo


@dataclass(frozen=True, slots=True, eq=False)
class Tree:
    """Make one with `TreeFile.build`. `first_board` and `first_memory` are what a new Brain starts with."""

    name: str
    outline: tuple[NodeInfo, ...]
    mentions: tuple[AssetReference, ...]
    bindings: tuple[Binding, ...]
    top: Node
    first_board: Mapping[str, Any]
    first_memory: tuple[Any, ...]
    nodes: tuple[Node, ...] = ()  # In step with the outline, and without the scripts round them.
    scopes: Mapping[int, str] = field(default_factory=dict)  # From each SubTree's index to the prefix of its keys.

    def names_from(self, catalogue: str) -> list[str]:
        """The sorted literals that this tree uses from a catalogue."""
        return sorted({mention.name for mention in self.mentions if mention.catalogue == catalogue})

    def branch(self, index: int) -> list[NodeInfo]:
        """The nodes from the top down to one node."""
        rows = []
        while index >= 0:
            rows.append(self.outline[index])
            index = rows[-1].parent
        return rows[::-1]

    def __deepcopy__(self, memo: object) -> "Tree":
        return self
