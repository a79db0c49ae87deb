"""Finding one's way about a tree's outline."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..problems import refuse, suggestion
from .thought import TreeNode
from .wording import Outline, is_named, path_to

_ATTRIBUTE = re.compile(r'(\w+)="(.*?)"(?= [\w:.-]+="|$)', re.DOTALL)


@lru_cache(maxsize=4096)
def attributes(node: TreeNode) -> Mapping[str, str]:
    return dict(_ATTRIBUTE.findall(node.attributes))


def children(outline: Outline, parent: int) -> list[int]:
    found = []
    for index in range(parent + 1, len(outline)):
        if outline[index].parent < parent:
            break
        if outline[index].parent == parent:
            found.append(index)
    return found


def head_of(outline: Outline, branch: int) -> int:
    """The node that stands for a branch: the first below its decorators, unless one of those has a name."""
    below = children(outline, branch)
    if len(below) != 1 or is_named(outline[branch]) or outline[branch].type == "SubTree":
        return branch
    return head_of(outline, below[0])


def port_value(outline: Outline, index: int, port: str) -> str:
    """A port as it is written, or what the SubTree elements above it give for its {key}."""
    value = attributes(outline[index]).get(port, "").strip()
    for above in reversed(path_to(outline, index)[:-1]):
        if outline[above].type == "SubTree" and value.startswith("{"):
            key = port if value == "{=}" else value.strip("{} ")
            value = attributes(outline[above]).get(key, value).strip()
            port = key
    return value


def deeds(outline: Outline, renamed: Mapping[str, str] | None = None) -> dict[str, dict[str, list[int]]]:
    """What a tree can do, by sort (action, query or node) and by name, with the nodes that do it.

    `renamed` has the query that an agent runs in place of one that its tree names.
    """
    found: dict[str, dict[str, list[int]]] = {"action": {}, "query": {}, "node": {}}
    for index, node in enumerate(outline):
        names = {"node": node.name or (attributes(node).get("ID", "") if node.type == "SubTree" else "")}
        if node.type == "RunQuery":
            query = port_value(outline, index, "query")
            names["query"] = (renamed or {}).get(query, query)
        elif node.type == "Perform":
            names["action"] = port_value(outline, index, "action")
        for sort, name in names.items():
            if name and not name.startswith("{"):
                found[sort].setdefault(name, []).append(index)
    return found


def nodes_called(outline: Outline, name: str, renamed: Mapping[str, str] | None = None) -> list[int]:
    """The nodes that do an action or a query, or have a name, a subtree's ID, a type or a place such as `guard.xml:12`.

    The first of those sorts that has the name is meant, unless it is written as `node:flank`. Raises BadInput.
    """
    sorts = deeds(outline, renamed)
    sorts |= {"subtree": {}, "type": {}, "place": {}}
    for index, node in enumerate(outline):
        others = [("type", node.type), ("place", f"{node.file}:{node.line}")]
        others += [("place", f"{node.file.rpartition('/')[2]}:{node.line}")]
        if node.type == "SubTree":
            others += [("subtree", attributes(node).get("ID", ""))]
        if node.type == "RunQuery":
            others += [("query", port_value(outline, index, "query"))]
        for sort, other in others:
            sorts[sort].setdefault(other, []).append(index)

    sort, _, rest = name.partition(":")
    # A branch and the query inside it often share a name, and whatever blocks the branch blocks the query too.
    searched, wanted = ([_plain(sort)], rest) if _plain(sort) in sorts else (list(sorts), name)
    for sort in searched:
        nodes = {index for own, some in sorts[sort].items() if _plain(own) == _plain(wanted) for index in some}
        if nodes:
            return sorted(nodes)
    known = [own for sort in ("action", "query", "node") for own in sorts[sort]]
    hint = suggestion(wanted, known) or suggestion(wanted, sorts["action"])
    raise refuse(f"its tree has no node, action or query called '{name}'{hint}")


def _plain(name: str) -> str:
    return name.replace("_", " ").strip().casefold()
