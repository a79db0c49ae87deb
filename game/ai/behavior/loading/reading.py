"""A tree file and its includes to a Document."""

import posixpath
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from ...problems import BadInput, refuse, suggestion
from ...xmlfile import Located, parse_xml
from .elements import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    Document,
    Element,
    Findings,
    Include,
    give_addresses,
)
from .legacy import Dialect

_GENERIC_TAGS = ("Action", "Condition", "Control", "Decorator")
_MODEL_TAGS = ("TreeNodesModel", "TreeNodeModel")


class Reader:
    """Mistakes go to `findings`. Only an unusable top file, or passing a limit, raises BadInput."""

    def __init__(self, read: Callable[[str], bytes], shown: Callable[[str], str], findings: Findings) -> None:
        self._read = read
        self._shown = shown
        self._findings = findings
        self._seen: set[str] = set()
        self._bytes = self._elements = 0

    def document(self, path: str) -> Document:
        self._document = document = Document(self._shown(path))
        self._file(self._parse(self._fetch(path), document.file), document.file, (posixpath.normpath(path),))
        return document

    def _fetch(self, path: str) -> bytes:
        try:
            return self._read(path)
        except (KeyError, FileNotFoundError):
            raise refuse("no such file", self._shown(path)) from None
        except OSError as error:
            raise refuse(f"cannot be read: {error.strerror}", self._shown(path)) from None

    def _parse(self, data: bytes, file: str) -> Located:
        if len(data) <= MAX_FILE_BYTES:
            self._bytes += len(data)
            self._elements += min(data.count(b"<") - data.count(b"</"), MAX_ELEMENTS)
        return parse_root(bytes(data), file)

    def _file(self, root: Located, file: str, chain: tuple[str, ...]) -> None:
        if (number := root.get("BTCPP_format", "").strip()) not in ("", "3", "4"):
            self._findings.add(f"BTCPP_format is '{number}', but only 3 and 4 can be read", file, root.line)
        trees = iter(trees_in(root, file))
        for child in _children(root):
            if child.tag == "BehaviorTree":
                self._tree(next(trees))
            elif child.tag == "include":
                self._include(child, file, chain)
            elif child.tag in _MODEL_TAGS:
                self._models(child)
            else:
                hint = suggestion(child.tag, ("BehaviorTree", "include", "TreeNodesModel"))
                self._findings.add(f"<{child.tag}> cannot stand directly in <root>{hint}", file, child.line)
        for name in root.attrib:
            if name != "main_tree_to_execute" and name.casefold().startswith("main"):
                self._findings.add(f"unknown attribute '{name}'; did you mean 'main_tree_to_execute'?", file, root.line)
        if main := root.get("main_tree_to_execute", "").strip():
            self._document.mains[file] = (main, root.line)

    def _tree(self, tree: Element) -> None:
        if (count := len(tree.children)) != 1:
            hint = "; put them in a Sequence or Fallback" if count else ""
            self._findings.add(f"the tree '{tree.name}' needs exactly 1 child, not {count}{hint}", tree.file, tree.line)
        if (first := self._document.trees.setdefault(tree.name, tree)) is not tree:
            place = f"{first.file}:{first.line}"
            self._findings.add(f"the tree '{tree.name}' is already defined at {place}", tree.file, tree.line)

    def _include(self, source: Located, file: str, chain: tuple[str, ...]) -> None:
        spelt = source.get("path", "").strip()
        path = posixpath.normpath(posixpath.join(posixpath.dirname(chain[-1]), spelt.replace("\\", "/")))
        root = None
        if not spelt:
            self._findings.add("<include> needs a path", file, source.line)
        elif path in chain:
            loop = " > ".join(posixpath.basename(step) for step in (*chain[chain.index(path) :], path))
            self._document.loops.append(self._findings.add(f"'{spelt}' includes itself: {loop}", file, source.line))
        elif path in self._seen:
            return
        else:
            root = self._included(path, spelt, file, source.line)
        self._document.includes.append(Include(spelt, file, source.line, root is not None))
        if root is not None:
            self._file(root, self._shown(path), (*chain, path))

    def _included(self, path: str, spelt: str, file: str, line: int) -> Located | None:
        self._seen.add(path)
        root = None
        try:
            root = self._parse(self._fetch(path), self._shown(path))
        except BadInput as error:
            for problem in error.problems:
                cause = str(problem) if problem.line else problem.message
                self._findings.add(f"cannot include '{spelt}': {cause}", file, line)
        totals = {
            "files": (len(self._seen) + 1, MAX_FILES),
            "bytes": (self._bytes, MAX_TOTAL_BYTES),
            "XML elements": (self._elements, MAX_ELEMENTS),
        }
        for unit, (total, limit) in totals.items():
            if total > limit:
                raise refuse(f"with its includes, this is more than the limit of {limit:,} {unit}", file, line)
        return root

    def _models(self, source: Located) -> None:
        for model in source:
            name = model.get("ID", "").strip()
            if model.tag.startswith("SubTree"):
                ports = {port.get("name", "").strip(): port.get("default", "") for port in model}
                self._document.subtree_ports[name] = {key: ports[key] for key in ports if key and key[0] != "_"}
            else:
                self._document.modelled.add(name)


@lru_cache(maxsize=16)  # Every kind includes the same subtrees, and a slider reads them all again.
def parse_root(data: bytes, file: str) -> Located:
    """A file's <root>. Raises BadInput."""
    if len(data) > MAX_FILE_BYTES:
        raise refuse(f"larger than the limit of {MAX_FILE_BYTES:,} bytes", file)
    root = parse_xml(data, file, max_depth=MAX_DEPTH + 2, max_elements=MAX_ELEMENTS)
    if root.tag != "root":
        raise refuse(f"not a behaviour tree: the top element must be <root>, not <{root.tag}>", file, root.line)
    return root


@lru_cache(maxsize=16)
def trees_in(root: Located, file: str) -> tuple[Element, ...]:
    """One file's <BehaviorTree> elements, in format 4. They are shared, so never change them."""
    dialect = Dialect(root)
    trees = []
    for source in _children(root):
        if source.tag == "BehaviorTree":
            body = [_element(child, file, dialect) for child in _children(source)]
            if len(body) == 1 and body[0].type == "Root":  # Early versions of Groot saved their own top node.
                body = body[0].children
            name = source.get("ID", "").strip() or "BehaviorTree"
            trees.append(Element("BehaviorTree", name, {}, body, file, source.line, source))
    give_addresses([element for tree in trees for element in tree.descendants()])
    return tuple(trees)


def _children(source: Located) -> list[Located]:
    return cast(list[Located], list(source))


def _element(source: Located, file: str, dialect: Dialect) -> Element:
    attributes = dict(source.attrib)
    kind = attributes.pop("ID").strip() if source.tag in _GENERIC_TAGS and "ID" in attributes else source.tag
    children = [_element(child, file, dialect) for child in _children(source)]
    element = Element(kind, attributes.pop("name", "").strip(), attributes, children, file, source.line, source)
    dialect.modernise(element)
    return element
