"""The node types that a tree may use."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from ..problems import refuse
from .node import Action, Condition, Node, declarations, ports_of

_TAKEN = {*dir(Action), *dir(Condition), *Node.__annotations__, "row"} - {"info"}

_ENGINES = ("__init__", "tick", "halt", "finish", "fail")

_REPLACEABLE: set[type[Node]] = set()

N = TypeVar("N", bound=type[Node])


def replaceable(node: N) -> N:
    """Marks a stock node that gives way to a user's node of the same name, which may be older than it."""
    _REPLACEABLE.add(node)
    return node


class NodeRegistry(Mapping[str, type[Node]]):
    """An immutable collection of node classes, by name."""

    def __init__(self, *nodes: type[Node]) -> None:
        self._nodes: dict[str, type[Node]] = {}
        for node in nodes:
            name = node.__name__
            earlier = self._nodes.get(name, node)
            if earlier is not node and earlier not in _REPLACEABLE:
                raise refuse(f"two nodes are called '{name}'; rename one")
            self._nodes[name] = node
            if clashes := sorted(_TAKEN & set(declarations(node))):
                raise refuse(f"{name}: every node has a '{clashes[0]}'; declare yours as '{clashes[0]}_'")
            for base, instead in ((Action, "start, update and end"), (Condition, "holds")):
                own = [method for method in _ENGINES if getattr(node, method) is not getattr(base, method)]
                if own and issubclass(node, base):
                    raise refuse(f"{name}: do not define {own[0]}; the tree calls {instead}")
            if clashes := sorted({"name", "ID"} & set(ports_of(node))):
                raise refuse(f"{name}: a port cannot be called '{clashes[0]}'")

    def plus(self, *nodes: type[Node]) -> "NodeRegistry":
        """A new registry, with these nodes too. Raises BadInput for a badly made one, or a name that is taken."""
        return NodeRegistry(*self.values(), *nodes)

    def reserves(self, name: str) -> bool:
        """Whether a tag means one of these nodes, even in a file that has a tree of that name."""
        return name in self._nodes and self._nodes[name] not in _REPLACEABLE

    def __getitem__(self, name: str) -> type[Node]:
        return self._nodes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)
