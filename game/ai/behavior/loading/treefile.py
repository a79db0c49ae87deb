"""The way in: a tree file, to be outlined, checked or built."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...problems import BadInput, Problem, refuse, suggestion
from ..nodes import BUILT_IN
from ..ports import ValueType
from ..registry import NodeRegistry
from ..tree import Binding, NodeInfo, Tree
from .building import Builder, Spelling
from .checking import check_keys, check_mentions
from .elements import MAX_NODES, Element, Findings, Include
from .expansion import Expander, Expansion
from .reading import Reader

_USUAL_MAIN_NAMES = ("MainTree", "Main", "BehaviorTree")
_MAX_NODES_IN_ALL = 3 * MAX_NODES


@dataclass(frozen=True, slots=True)
class Outline:
    """A tree as far as it can be read. `unknown` says, by row, what is not known about it."""

    name: str
    rows: tuple[NodeInfo, ...]
    unknown: Mapping[int, str]


class TreeFile:
    """A file and its includes, read once.

    `read` gives the bytes of a path with forward slashes, and `shown` the name to use for it in messages.
    Raises BadInput if the file is not a tree's XML or is too large. Other mistakes wait for `check` or `build`.
    """

    def __init__(self, path: str, read: Callable[[str], bytes], shown: Callable[[str], str] = str) -> None:
        findings = Findings()
        self._document = document = Reader(read, shown, findings).document(path)
        self.main = self._find_main()
        if self.main is None and document.file in document.mains:
            name, line = document.mains[document.file]
            hint = suggestion(name, document.trees)
            findings.add(f"the main tree '{name}' is not defined{hint}", document.file, line)
        self._is_project = path.casefold().endswith(".btproj")
        if not (document.trees or document.includes or document.modelled or self._is_project):
            raise BadInput(*findings.sorted() or [Problem("there is no <BehaviorTree> in it", document.file, 1)])
        self.problems = tuple(findings.sorted())

    @classmethod
    def from_text(cls, xml: str, name: str = "tree.xml") -> "TreeFile":
        return cls(name, {name: xml.encode()}.__getitem__)

    @property
    def includes(self) -> tuple[Include, ...]:
        return tuple(self._document.includes)

    @property
    def node_types(self) -> set[str]:
        """The type of every node that is written in it or its includes."""
        return {element.type for tree in self._document.trees.values() for element in tree.descendants()}

    @property
    def trees(self) -> dict[str, dict[str, str]]:
        """Each tree that a SubTree could name, with the ports that TreeNodesModel gives it and their defaults."""
        return {name: dict(self._document.subtree_ports.get(name, {})) for name in self._document.trees}

    def build(
        self, nodes: NodeRegistry = BUILT_IN, name: str | None = None, *, spelling: Spelling | None = None
    ) -> Tree:
        """The main tree, or the one named. Raises BadInput with all that would stop it from running.

        With `spelling`, names from the host's catalogues reach their nodes as the host spells them.
        """
        document = self._document
        findings = Findings(*self.problems)
        name = name or self.main or next(iter(self._uncalled(own=True) or self._uncalled() or document.trees), "")
        if name not in document.trees:
            message = f"there is no tree '{name}'{suggestion(name, document.trees)}" if name else "there is no tree"
            raise BadInput(*self.problems or [Problem(message, document.file)])
        builder = Builder(document, Expander(document, nodes, findings, name).expand(), nodes, findings, spelling)
        if problems := findings.sorted():
            raise BadInput(*problems)
        return builder.tree()

    def check(
        self,
        nodes: NodeRegistry = BUILT_IN,
        keys: Mapping[str, ValueType] | None = None,
        catalogues: Mapping[str, Collection[str]] | None = None,
        *,
        as_subtrees: bool = False,
        check_bindings: Callable[[Sequence[Binding]], Iterable[Problem]] | None = None,
        spelling: Spelling | None = None,
    ) -> list[Problem]:
        """Every problem of every tree. `keys` are those that the host writes to the main blackboard.

        A tree that is neither a main tree nor called by one may read keys that its caller would pass in.
        With `as_subtrees`, that goes for any tree that no `main_tree_to_execute` names.
        `check_bindings` is the host's own check of the values that bindings ports set.
        """
        document = self._document
        findings = Findings(*self.problems)
        mains = {name for name, _ in document.mains.values()} if self._is_project else set()
        if self.main and (document.file in document.mains or not as_subtrees):
            mains.add(self.main)
        try:
            for expansion in self._expansions(nodes, findings):
                builder = Builder(document, expansion, nodes, findings, spelling)
                passed_in = document.subtree_ports.get(expansion.name, {}) if expansion.name in mains else None
                check_keys(builder, keys or {}, passed_in, findings)
                check_mentions(builder.mentions(), catalogues or {}, findings)
                if check_bindings and (bindings := builder.bindings()):
                    for problem in check_bindings(bindings):
                        findings.add(problem.message, problem.file, problem.line or 1)
        except BadInput as error:
            return list(dict.fromkeys((*findings.sorted(), *error.problems)))
        return findings.sorted()

    def check_limits(self) -> None:
        """Raises BadInput if its trees expand too far. It needs no nodes, so it can come before they are imported."""
        self._expansions(BUILT_IN, Findings())

    def outlines(self, nodes: NodeRegistry = BUILT_IN) -> list[Outline]:
        """The main tree, then each tree that it does not use.

        Raises BadInput only if there is no end to it: a limit is passed, or a tree or file contains itself.
        """
        expansions = self._expansions(nodes, Findings())
        if loops := [*self._document.loops, *(loop for expansion in expansions for loop in expansion.loops)]:
            raise BadInput(*dict.fromkeys(loops))
        return [
            Outline(
                expansion.name,
                tuple(expansion.rows),
                {row.index: "unknown node" for row in expansion.rows if row.type not in nodes}
                | dict.fromkeys(expansion.unknown_subtrees, "unknown subtree"),
            )
            for expansion in expansions
        ]

    def _expansions(self, nodes: NodeRegistry, findings: Findings) -> list[Expansion]:
        """Enough trees to cover all, expanded before any is built so that a limit is met early."""
        document = self._document
        expansions: list[Expansion] = []
        covered: set[str] = set()
        size = 0
        for name in (*filter(None, [self.main]), *self._uncalled(), *document.trees):
            if name not in covered:
                expansions.append(expansion := Expander(document, nodes, findings, name).expand())
                covered.update(expansion.trees)
                size += len(expansion.rows) + expansion.text_size // 50
                if size > _MAX_NODES_IN_ALL:
                    excess = f"its trees expand to more than the limit of {_MAX_NODES_IN_ALL:,} nodes in all"
                    raise refuse(excess, document.file)
        return expansions

    def _find_main(self) -> str | None:
        document = self._document
        if document.file in document.mains:
            name, _ = document.mains[document.file]
            return name if name in document.trees else None
        candidates = self._uncalled(own=True)
        if len(candidates) == 1:
            return candidates[0]
        return next((name for name in _USUAL_MAIN_NAMES if name in candidates), None)

    def _uncalled(self, *, own: bool = False) -> list[str]:
        """The trees that no other tree uses. With `own`, only those of the top file."""
        trees = self._document.trees
        called = {name for tree in trees.values() for name in _calls(tree) if name != tree.name}
        return [name for name in trees if name not in called and not (own and trees[name].file != self._document.file)]


def _calls(tree: Element) -> Iterator[str]:
    for element in tree.descendants():
        yield element.attributes.get("ID", "").strip() if element.type == "SubTree" else element.type
