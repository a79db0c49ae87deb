"""The nodes that an editor offers, made from their declarations."""

import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..node import ports_of
from ..ports import PortSpec, ValueType
from ..registry import NodeRegistry
from .source import NewNode

PLACEHOLDER = NewNode("AlwaysSuccess")

_FIRST_MSEC = 1000.0
_FIRST_TEXTS = {"switch": "true", "script": "true", "test": "true", "point": "0;0", "place": "0;0"}
# The types of key that suit a kind of port, the best first.
_SUITS = {"point": ("point",), "place": ("entity", "point"), "entity": ("entity",), "key": ("entity", "point")}


@dataclass(frozen=True)
class PaletteEntry:
    """`node` has a first value for each required port, and placeholders for the children that it needs."""

    label: str
    category: str  # Action, Condition, Control, Decorator or SubTree.
    help: str
    ports: Mapping[str, PortSpec]
    node: NewNode

    @property
    def wrapper(self) -> NewNode | None:
        """The node to `wrap` another in, with room for it. None if it takes no children."""
        return NewNode(self.node.type, self.node.attributes, self.node.children[1:]) if self.node.children else None


def palette_entries(
    nodes: NodeRegistry,
    keys: Mapping[str, ValueType],
    catalogues: Mapping[str, Collection[str]],
    subtrees: Mapping[str, Mapping[str, str]],
) -> list[PaletteEntry]:
    """Sorted by category and label. `keys` and `catalogues` are as for `TreeFile.check`; `subtrees` as its `trees`."""
    entries = []
    for name, node in nodes.items():
        if node.category != "SubTree":
            ports = ports_of(node)
            texts = {port: _first_text(port, spec, keys, catalogues) for port, spec in ports.items() if spec.required}
            new = NewNode(name, texts, (PLACEHOLDER,) * node.child_range[0])
            entries.append(PaletteEntry(name, node.category, inspect.cleandoc(node.__doc__ or ""), ports, new))
    for name, defaults in subtrees.items():
        new = NewNode("SubTree", {"ID": name, **defaults})
        entries.append(PaletteEntry(name, "SubTree", f"Runs the tree {name}.", {}, new))
    return sorted(entries, key=lambda entry: (entry.category, entry.label))


def _first_text(
    port: str, spec: PortSpec, keys: Mapping[str, ValueType], catalogues: Mapping[str, Collection[str]]
) -> str:
    if spec.direction != "in" or spec.kind == "own key":
        return f"{{{port}}}"
    if spec.kind in ("number", "integer"):
        number = _FIRST_MSEC if spec.unit == "ms" else 1.0
        number = number if spec.high is None else min(number, spec.high)
        return f"{number if spec.low is None else max(number, spec.low):.12g}"
    suitable = (f"{{@{key}}}" for wanted in _SUITS.get(spec.kind, ()) for key in keys if keys[key] == wanted)
    options = (*spec.choices, *catalogues.get(spec.catalogue, ()), *suitable)
    return options[0] if options else _FIRST_TEXTS.get(spec.kind, "0")
