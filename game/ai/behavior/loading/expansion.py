"""One tree with a fresh copy of each subtree in its place, and the blackboard that each node uses."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Any

from ...problems import Problem, refuse, suggestion
from ..blackboard import Scope, reference
from ..nodes.hooks import HOOKS
from ..tree import NodeInfo
from ..values import Fault, decimal, to_switch
from .elements import MAX_ATTRIBUTE_TEXT, MAX_DEPTH, MAX_NODES, Document, Element, Findings

_SPECIAL = {name.casefold(): name for name in (*HOOKS, "_autoremap")}
_EDITORS = ("_description", "_uid", "_fullpath", "_fullPath", "_collapsed")


@dataclass(slots=True)
class Expansion:
    """The lists run in step, one entry for each node."""

    name: str
    rows: list[NodeInfo] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    children: list[list[int]] = field(default_factory=list)
    given: dict[str, tuple[Any, NodeInfo]] = field(default_factory=dict)  # The literals that SubTree elements pass in.
    trees: Counter[str] = field(default_factory=Counter)
    loops: list[Problem] = field(default_factory=list)
    unknown_subtrees: list[int] = field(default_factory=list)
    open_keys: set[str] = field(default_factory=set)  # What those subtrees might write; a prefix if it ends in *.
    text_size: int = 0


@lru_cache(maxsize=1024)
def nearest(name: str, known: tuple[str, ...]) -> str:
    """`suggestion` is slow, and one mistake in a subtree may be met thousands of times."""
    return suggestion(name, known)


@lru_cache(maxsize=1024)
def meant_hook(attribute: str) -> str | None:
    """The special attribute that this one is a misspelling of. Other names with an underscore are an editor's."""
    if attribute in _EDITORS:
        return None
    near = get_close_matches("_" + attribute[:40].casefold().lstrip("_"), _SPECIAL, n=1, cutoff=0.75)
    return _SPECIAL[near[0]] if near else None


class Expander:
    def __init__(self, document: Document, known: Container[str], findings: Findings, name: str) -> None:
        self._document, self._known, self._findings = document, known, findings
        self._result = Expansion(name)

    def expand(self) -> Expansion:
        """Raises BadInput as soon as a limit is passed."""
        name = self._result.name
        self._result.trees[name] += 1
        for element in self._document.trees[name].children:
            self._place(element, -1, 0, Scope(), (name,))
        return self._result

    def _place(self, element: Element, parent: int, depth: int, scope: Scope, callers: tuple[str, ...]) -> None:
        result, kind, attributes = self._result, element.type, element.attributes
        if kind not in self._known and kind in self._document.trees:  # Format 3 lets a tree's ID stand as a node.
            kind, attributes = "SubTree", {**attributes, "ID": kind}
        row = NodeInfo(len(result.rows), parent, depth, kind, element.name, element.file, element.line, attributes)
        self._count(row)
        result.rows.append(row)
        result.scopes.append(scope)
        result.children.append([])
        if parent >= 0:
            result.children[parent].append(row.index)
        children = element.children
        if kind == "SubTree":
            if children:
                self._report(row, "it cannot have children; they belong in its own <BehaviorTree>")
            called = attributes.get("ID", "").strip()
            scope = self._scope(row, called, scope)
            children, callers = self._body(row, called, scope, callers), (*callers, called)
        for child in children:
            self._place(child, row.index, depth + 1, scope, callers)

    def _count(self, row: NodeInfo) -> None:
        self._result.text_size += sum(len(name) + len(text) for name, text in row.attributes.items())
        if row.index >= MAX_NODES:
            excess = f"has more than the limit of {MAX_NODES:,} nodes"
        elif row.depth >= MAX_DEPTH:
            excess = f"is deeper than the limit of {MAX_DEPTH} nodes"
        elif self._result.text_size > MAX_ATTRIBUTE_TEXT:
            excess = f"has more than the limit of {MAX_ATTRIBUTE_TEXT:,} characters in its attributes"
        else:
            return
        raise refuse(f"with its subtrees expanded, the tree '{self._result.name}' {excess}", row.file, row.line)

    def _body(self, row: NodeInfo, called: str, scope: Scope, callers: tuple[str, ...]) -> list[Element]:
        trees = self._document.trees
        if called in callers:
            loop = " > ".join((*callers[callers.index(called) :], called))
            self._result.loops.append(self._report(row, f"the tree '{called}' contains itself: {loop}"))
        elif called in trees:
            return trees[called].children
        else:
            hint = nearest(called, tuple(name for name in islice(trees, 40) if name != self._result.name))
            self._report(row, f"unknown tree '{called}'{hint}" if called else "'ID' is missing")
            self._result.unknown_subtrees.append(row.index)
        self._result.open_keys.update(scope.resolve(key).name for key in scope.remapped)
        if scope.autoremap:
            self._result.open_keys.add(scope.resolve("*").name)
        return []

    def _scope(self, row: NodeInfo, called: str, parent: Scope) -> Scope:
        self._result.trees[called] += 1
        use = self._result.trees[called]
        scope = Scope(f"{called}/" if use == 1 else f"{called}#{use}/", parent)
        try:
            scope.autoremap = to_switch(row.attributes.get("_autoremap") or "false")
        except Fault as error:
            self._report(row, f"_autoremap: {error}")
        declared = {} if scope.autoremap else self._document.subtree_ports.get(called, {})
        defaults = {key: text for key, text in declared.items() if text}
        self._result.text_size += sum(len(key) + len(text) for key, text in defaults.items())
        for key, text in (defaults | dict(row.attributes)).items():
            if key == "ID" or key in HOOKS or key == "_autoremap" or key in _EDITORS:
                continue
            try:
                if (outer := reference(text, key)) is not None:
                    scope.remapped[key] = outer
                else:
                    scope.given[key] = text if (number := decimal(text)) is None else number
                    self._result.given[scope.prefix + key] = (scope.given[key], row)
            except Fault as error:
                self._report(row, f"{key}: {error}")
        return scope

    def _report(self, row: NodeInfo, message: str) -> Problem:
        return self._findings.add(f"SubTree: {message}", row.file, row.line)
