"""A tree file's text, and edits to it that leave every other line as it was."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...problems import decode_text, encoding_of, refuse, suggestion
from ...rewriting import rewrite
from ...xmlfile import declared_encoding
from ..loading.elements import Element, as_address, numbered
from ..loading.legacy import THRESHOLDS
from ..loading.reading import parse_root, trees_in
from .splicing import Splice, XmlText, quoted, reindented

_NAME = re.compile(r"[^\W\d][\w.-]*")


@dataclass(frozen=True)
class NewNode:
    """A node to be written. `name` goes among its attributes."""

    type: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: tuple["NewNode", ...] = ()


class TreeSource:
    """One file, without its includes. Nodes are given by `NodeInfo.address`, and positions count from 0.

    Each edit returns the file's new bytes and leaves this object as it was. It raises BadInput if it cannot be made.
    Whether the result is a sound tree is for `TreeFile.check` to say.

    >>> source = TreeSource(b'<root><BehaviorTree><Sleep msec="5"/></BehaviorTree></root>', "a.xml")
    >>> source.wrap("sleep", NewNode("Inverter"))
    b'<root><BehaviorTree><Inverter><Sleep msec="5"/></Inverter></BehaviorTree></root>'
    """

    def __init__(self, data: bytes, file: str) -> None:
        self._data = data
        self._file = file
        self._root = parse_root(bytes(data), file)
        self._trees = trees_in(self._root, file)
        self.elements = [element for tree in self._trees for element in tree.descendants()]
        self._xml = XmlText(decode_text(data, file, declared_encoding(data)))

    def matching(self, address: str) -> list[Element]:
        """The nodes that an address means. A name that several have means them all."""
        wanted = as_address(address)
        if element := numbered(self.elements).get(wanted):
            return [element]
        return [found for found in self.elements if wanted and wanted in (found.address, as_address(found.name))]

    def find(self, address: str) -> Element:
        """The one node that an address means."""
        found = self.matching(address)
        if len(found) > 1:
            raise refuse(f"'{address}' could mean {' or '.join(element.address for element in found)}", self._file)
        if not found:
            hint = suggestion(address, (element.address for element in self.elements))
            raise refuse(f"there is no node '{address}'{hint}", self._file)
        return found[0]

    def set_attributes(self, changes: Mapping[tuple[str, str], str | None]) -> bytes:
        """From an address and the name of a port, a script or `name`, to its new text. None removes it."""
        splices = []
        for (address, name), text in changes.items():
            element = self.find(address)
            if element.source.tag.startswith("BlackboardCheck") and name in ("if", "else"):
                raise refuse("rewrite this format 3 node as a Precondition first", self._file, element.line)
            if element.type == "Parallel":
                name = next((old for old in element.source.attrib if THRESHOLDS.get(old) == name), name)
            splices.append(self._xml.set_attribute(element.source, self._checked(name), text))
        return self._spliced(*splices)

    def add(self, parent: str, position: int, node: NewNode) -> bytes:
        """A position past the last child means the end."""
        return self._spliced(self._xml.insert(self.find(parent).source, position, self._written(node)))

    def remove(self, address: str) -> bytes:
        """The node and all below it. A comment above it stays."""
        return self._spliced(self._xml.cut(self._xml.span(self.find(address).source)))

    def replace(self, address: str, node: NewNode) -> bytes:
        """Put a new node in the place of a node and all below it."""
        return self._spliced(self._xml.replace(self.find(address).source, self._written(node)))

    def move(self, address: str, parent: str, position: int) -> bytes:
        """It ends up at that position among the parent's children, with the comments that are above or beside it."""
        element = self.find(address)
        holder = self.find(parent)
        if holder is element or any(holder is below for below in element.descendants()):
            raise refuse("a node cannot be moved into itself", self._file, element.line)
        siblings = list(holder.source)
        if element.source in siblings:
            if min(position, len(siblings) - 1) == siblings.index(element.source):
                return self._data
            position += position > siblings.index(element.source)
        span = self._xml.span_with_comments(element.source)
        return self._spliced(self._xml.cut(span), self._xml.insert(holder.source, position, self._xml.lifted(span)))

    def wrap(self, address: str, wrapper: NewNode) -> bytes:
        """The node becomes the wrapper's first child, ahead of any that the wrapper brings."""
        source = self.find(address).source
        inner = self._xml.lifted(self._xml.span(source))
        breaks_lines = self._xml.starts_line(self._xml.span(source).start)
        return self._spliced(self._xml.replace(source, self._written(wrapper, inner, breaks_lines)))

    def unwrap(self, address: str) -> bytes:
        """Remove a node, and put its children in its place."""
        element = self.find(address)
        if not element.children:
            raise refuse(f"this {element.type} has no children to keep", self._file, element.line)
        return self._spliced(self._xml.replace(element.source, self._xml.lifted(self._xml.inside(element.source))))

    def rename_tree(self, old: str, new: str) -> bytes:
        """Give a main tree another ID, if this file defines it."""
        splices = [self._xml.set_attribute(tree.source, "ID", new) for tree in self._trees if tree.name == old]
        if splices and self._root.get("main_tree_to_execute", "").strip() in ("", old):
            splices.append(self._xml.set_attribute(self._root, "main_tree_to_execute", new))
        return self._spliced(*splices)

    def _written(self, node: NewNode, first_child: str = "", breaks_lines: bool = True) -> str:
        attributes = "".join(f" {self._checked(name)}={quoted(text)}" for name, text in node.attributes.items())
        tag = self._checked(node.type)
        children = [first_child] if first_child else []
        children += (self._written(child, breaks_lines=breaks_lines) for child in node.children)
        if not children:
            return f"<{tag}{attributes}/>"
        if not breaks_lines:
            return f"<{tag}{attributes}>{''.join(children)}</{tag}>"
        body = reindented("".join(f"\n{child}" for child in children), "", self._xml.step)
        return f"<{tag}{attributes}>{body}\n</{tag}>"

    def _checked(self, name: str) -> str:
        if not _NAME.fullmatch(name):
            raise refuse(f"'{name}' cannot be the name of a node or a port", self._file)
        return name

    def _spliced(self, *splices: Splice) -> bytes:
        encoding = encoding_of(self._data, self._file, declared_encoding(self._data))
        edited = self._xml.spliced(splices)
        data = rewrite(self._data, self._file, encoding, self._xml.text, edited, errors="xmlcharrefreplace")
        parse_root(data, self._file)  # XML has no way to hold some characters.
        return data
