"""An expanded tree to its nodes, noting every mistake on the way."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from ..blackboard import Key
from ..flattening import flatten
from ..node import Node, NodeState, declarations, ports_of
from ..nodes import UNSUPPORTED
from ..nodes.hooks import HOOKS, Hooked
from ..ports import Port, PortSpec
from ..registry import NodeRegistry
from ..tree import AssetReference, Binding, NodeInfo, Tree
from ..values import Fault, cause_of
from .elements import Document, Findings
from .expansion import Expansion, meant_hook, nearest
from .wiring import Wire, connect

Spelling = Callable[[str, str], str]  # From a catalogue and a name as it is written, to the host's own spelling.


class Builder:
    """Builds every node that it can. `tree()` is only of use if that added nothing to `findings`."""

    def __init__(
        self,
        document: Document,
        expansion: Expansion,
        registry: NodeRegistry,
        findings: Findings,
        spelling: Spelling | None = None,
    ) -> None:
        self._spelling = spelling
        self._document = document
        self._registry = registry
        self._findings = findings
        self.expansion = expansion
        self.wires: list[Wire] = []
        self.unread: list[tuple[NodeInfo, str]] = []  # Attributes that could not be understood.
        self._memory: list[Any] = []
        self._bare: list[Node] = []
        self._nodes: dict[int, Node] = {}  # With their scripts round them.
        for info in reversed(expansion.rows):  # Children first.
            self._bare.append(self._node(info))
            self._nodes[info.index] = self._hooked(self._bare[-1], info)
        self.wires.sort(key=lambda wire: wire.info.index)

    def mentions(self) -> tuple[AssetReference, ...]:
        """A name that reaches a port through a SubTree element is mentioned by that element."""
        found = []
        for wire in self.wires:
            name = wire.literal
            info = wire.info
            if wire.key:
                name, info = self.expansion.given.get(wire.key.name, (None, info))
            if wire.port.spec.catalogue and name and isinstance(name, str):
                name = self._spelling(wire.port.spec.catalogue, name) if self._spelling else name
                found.append(AssetReference(wire.port.spec.catalogue, name, wire.name, info))
        return tuple({(m.catalogue, m.name, m.port, m.row.index): m for m in found}.values())

    def bindings(self) -> tuple[Binding, ...]:
        return tuple(
            Binding(name, None if isinstance(value, Key) else value, wire.name, wire.info)
            for wire in self.wires
            for name, value in wire.bound.items()
        )

    def tree(self) -> Tree:
        nodes = tuple(reversed(self._bare))
        flatten(nodes, [self._nodes[node.index] for node in nodes])
        return Tree(
            name=self.expansion.name,
            outline=tuple(self.expansion.rows),
            mentions=self.mentions(),
            bindings=self.bindings(),
            top=self._nodes[0],
            first_board=MappingProxyType({key: value for key, (value, _) in self.expansion.given.items()}),
            first_memory=tuple(self._memory),
            nodes=nodes,
            scopes=MappingProxyType(self.expansion.prefixes),
        )

    def _node(self, info: NodeInfo) -> Node:
        kind = self._registry.get(info.type)
        if kind is None:
            self._unknown_node(info)
        node = (kind or Node)()
        node.index = info.index
        node._node_info = info
        if not hasattr(node, "info"):
            node.info = info
        node.children = tuple(self._nodes[child] for child in self.expansion.children[info.index])
        if kind is not None:
            misspelt = self._check_attributes(info, ports_of(kind))
            counted = info.type == "SubTree" or self._check_children(info, kind, len(node.children))
            literals = self._declare(node, info, misspelt)
            if counted and literals is not None:
                try:
                    node.prepare(literals)
                except Exception as error:
                    self._report(info, cause_of(error))
        return node

    def _declare(self, node: Node, info: NodeInfo, misspelt: set[str]) -> dict[str, Any] | None:
        """Give a node its own ports and state. Returns its literals, or None if a port is unusable."""
        wires = []
        for attribute, declared in declarations(type(node)).items():
            if isinstance(declared, NodeState):
                memory = NodeState(declared.initial)
                memory.slot = len(self._memory)
                self._memory.append(declared.initial)
                setattr(node, attribute, memory)
                continue
            name = attribute.removesuffix("_")
            wire = None if name in misspelt else self._connect(name, declared.spec, info)
            wires.append(wire)
            if wire:
                setattr(node, attribute, wire.port)
        return {w.name: w.literal for w in wires if w and w.literal is not None} if all(wires) else None

    def _hooked(self, node: Node, info: NodeInfo) -> Node:
        hooks: dict[str, Port[Any]] = {}
        for name, text in info.attributes.items():
            if name in HOOKS and text.strip() and (wire := self._connect(name, HOOKS[name], info)):
                hooks[name] = wire.port
        return Hooked(node, hooks) if hooks else node

    def _connect(self, name: str, spec: PortSpec, info: NodeInfo) -> Wire | None:
        if spec.catalogue and (spelling := self._spelling):
            catalogue, convert = spec.catalogue, spec.convert
            spec = replace(spec, convert=lambda value: spelling(catalogue, convert(value)))
        try:
            wire = connect(name, spec, info, self.expansion.scopes[info.index])
        except Fault as error:
            given = info.attributes.get(name, "").strip()
            self._report(info, f"{name}: {error}" if given else f"the port '{name}' is missing")
            self.unread.append((info, given))
            return None
        self.wires.append(wire)
        return wire

    def _unknown_node(self, info: NodeInfo) -> None:
        if info.type in ("Action", "Condition", "Control", "Decorator"):
            message = f"<{info.type}> needs an ID that names the node"
        elif info.type in UNSUPPORTED:
            message = f"unknown node '{info.type}': it is built into BehaviorTree.CPP, but is not supported here"
        else:
            hint = nearest(info.type, tuple(self._registry))
            if not hint and info.type in self._document.modelled:
                hint = "; TreeNodesModel describes it, but no code for it is loaded"
            message = f"unknown node '{info.type}'{hint}"
        self._findings.add(message, info.file, info.line)
        self.unread += ((info, text) for name, text in info.attributes.items() if name not in HOOKS)

    def _check_attributes(self, info: NodeInfo, ports: Mapping[str, PortSpec]) -> set[str]:
        """Returns the absent ports that an unknown attribute was probably meant for: one mistake gets one message."""
        misspelt: set[str] = set()
        for name, text in info.attributes.items():
            if name in ports or name in HOOKS or name in ("ID", "description") or ":" in name:
                continue
            if name.startswith("_") or info.type == "SubTree":
                meant = meant_hook(name)
                # A SubTree takes any name as a key, so only a near miss with an underscore is surely a mistake.
                if meant and meant != name and (name.startswith("_") or f"_{name}" == meant):
                    self._report(info, f"unknown attribute '{name}'; did you mean '{meant}'?")
                    self.unread.append((info, text))
                continue
            hint = nearest(name, tuple(ports)) or "; it has no ports"
            if not hint.startswith("; did") and (meant := meant_hook(name) or _plain(name)):
                hint = f"; did you mean '{meant}'?"
            self._report(info, f"unknown port '{name}'{hint}")
            self.unread.append((info, text))
            misspelt.update(port for port in ports if f"'{port}'" in hint and port not in info.attributes)
        return misspelt

    def _check_children(self, info: NodeInfo, kind: type[Node], count: int) -> bool:
        low, high = kind.child_range
        if low <= count and (high is None or count <= high):
            return True
        wanted = f"at least {low}" if high is None else f"exactly {low}" if low == high else f"{low} or {high}"
        noun = "child" if (high or low) == 1 else "children"
        self._report(info, "it cannot have children" if high == 0 else f"it needs {wanted} {noun}, not {count}")
        return False

    def _report(self, info: NodeInfo, message: str) -> None:
        self._findings.add(f"{info.type}: {message}", info.file, info.line)


def _plain(attribute: str) -> str | None:
    return "name" if attribute.casefold() == "name" else None
