"""One tree with a fresh copy of each subtree in its place, and the blackboard that each node uses."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Any

from ...problems import Problem, refuse, suggestion
from ..blackboard import Scope, reference
from ..nodes.hooks import HOOKS
from ..registry import NodeRegistry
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
    prefixes: dict[int, str] = field(default_factory=dict)  # Of the keys of each SubTree, by its index.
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
    def __init__(self, document: Document, known: NodeRegistry, findings: Findings, name: str) -> None:
        self._document = document
        self._known = known
        self._findings = findings
        self._result = Expansion(name)

    def expand(self) -> Expansion:
        """Raises BadInput as soon as a limit is passed."""
        name = self._result.name
        self._result.trees[name] += 1
        for element in self._document.trees[name].children:
            self._place(element, -1, 0, Scope(), (name,))
        return self._result

    def _place(self, element: Element, parent: int, depth: int, scope: Scope, callers: tuple[str, ...]) -> None:
        result = self._result
        kind = element.type
        attributes = dict(element.attributes)
        if kind in self._document.trees and not self._known.reserves(kind):  # Format 3 lets an ID stand as a node.
            attributes = {**attributes, "ID": kind}
            kind = "SubTree"
        info = NodeInfo(
            len(result.rows), parent, depth, kind, element.name, element.file, element.line, attributes, element.address
        )
        self._count(info)
        result.rows.append(info)
        result.scopes.append(scope)
        result.children.append([])
        if parent >= 0:
            result.children[parent].append(info.index)
        children = element.children
        if kind == "SubTree":
            if children:
                self._report(info, "it cannot have children; they belong in its own <BehaviorTree>")
            called = attributes.get("ID", "").strip()
            scope = self._scope(info, called, scope)
            result.prefixes[info.index] = scope.prefix
            children = self._body(info, called, scope, callers)
            callers = (*callers, called)
        for child in children:
            self._place(child, info.index, depth + 1, scope, callers)

    def _count(self, info: NodeInfo) -> None:
        self._result.text_size += sum(len(name) + len(text) for name, text in info.attributes.items())
        if info.index >= MAX_NODES:
            excess = f"has more than the limit of {MAX_NODES:,} nodes"
        elif info.depth >= MAX_DEPTH:
            excess = f"is deeper than the limit of {MAX_DEPTH} nodes"
        elif self._result.text_size > MAX_ATTRIBUTE_TEXT:
            excess = f"has more than the limit of {MAX_ATTRIBUTE_TEXT:,} characters in its attributes"
        else:
            return
        raise refuse(f"with its subtrees expanded, the tree '{self._result.name}' {excess}", info.file, info.line)

    def _body(self, info: NodeInfo, called: str, scope: Scope, callers: tuple[str, ...]) -> list[Element]:
        trees = self._document.trees
        if called in callers:
            loop = " > ".join((*callers[callers.index(called) :], called))
            self._result.loops.append(self._report(info, f"the tree '{called}' contains itself: {loop}"))
        elif called in trees:
            return trees[called].children
        else:
            hint = nearest(called, tuple(name for name in islice(trees, 40) if name != self._result.name))
            self._report(info, f"unknown tree '{called}'{hint}" if called else "'ID' is missing")
            self._result.unknown_subtrees.append(info.index)
        self._result.open_keys.update(scope.resolve(key).name for key in scope.remapped)
        if scope.autoremap:
            self._result.open_keys.add(scope.resolve("*").name)
        return []

    def _scope(self, info: NodeInfo, called: str, parent: Scope) -> Scope:
        self._result.trees[called] += 1
        use = self._result.trees[called]
        scope = Scope(f"{called}/" if use == 1 else f"{called}#{use}/", parent)
        try:
            scope.autoremap = to_switch(info.attributes.get("_autoremap") or "false")
        except Fault as error:
            self._report(info, f"_autoremap: {error}")
        declared = {} if scope.autoremap else self._document.subtree_ports.get(called, {})
        defaults = {key: text for key, text in declared.items() if text}
        self._result.text_size += sum(len(key) + len(text) for key, text in defaults.items())
        for key, text in (defaults | dict(info.attributes)).items():
            if key == "ID" or key in HOOKS or key == "_autoremap" or key in _EDITORS:
                continue
            try:
                if (outer := reference(text, key)) is not None:
                    scope.remapped[key] = outer
                else:
                    scope.given[key] = text if (number := decimal(text)) is None else number
                    self._result.given[scope.prefix + key] = (scope.given[key], info)
            except Fault as error:
                self._report(info, f"{key}: {error}")
        return scope

    def _report(self, info: NodeInfo, message: str) -> Problem:
        return self._findings.add(f"SubTree: {message}", info.file, info.line)
