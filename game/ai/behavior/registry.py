"""The node types that a tree may use."""

from collections.abc import Iterator, Mapping

from ..problems import refuse
from .node import Action, Condition, Node, declarations, ports_of

_TAKEN = {*dir(Action), *dir(Condition), *Node.__annotations__, "row"} - {"info"}

_ENGINES = ("__init__", "tick", "halt", "finish", "fail")


class NodeRegistry(Mapping[str, type[Node]]):
    """An immutable collection of node classes, by name."""

    def __init__(self, *nodes: type[Node]) -> None:
        self._nodes: dict[str, type[Node]] = {}
        for node in nodes:
            name = node.__name__
            if self._nodes.setdefault(name, node) is not node:
                raise refuse(f"two nodes are called '{name}'; rename one")
            if clashes := sorted(_TAKEN & set(declarations(node))):
                raise refuse(f"{name}: every node has a '{clashes[0]}'; declare yours as '{clashes[0]}_'")
            for base, instead in ((Action, "start, update and end"), (Condition, "holds")):
                own = [method for method in _ENGINES if getattr(node, method) is not getattr(base, method)]
                if own and issubclass(node, base):
                    raise refuse(f"{name}: do not define {own[0]}; the tree calls {instead}")
            if clashes := sorted({"name", "ID"} & set(ports_of(node))):
                raise refuse(f"{name}: a port cannot be called '{clashes[0]}'")

    def plus(self, *nodes: type[Node]) -> "NodeRegistry":
        return NodeRegistry(*self.values(), *nodes)

    def __getitem__(self, name: str) -> type[Node]:
        return self._nodes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)
