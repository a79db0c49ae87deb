"""Where elements lie in well-formed XML, and splices that add, cut and change them in the file's own layout.

A fragment here is text whose first line has no indentation, and whose later lines are indented relative to that.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, cast
from xml.sax.saxutils import escape

from ...xmlfile import Located

_ATTRIBUTE = re.compile(r"""\s+(?P<name>[^\s=]+)\s*=\s*(?P<value>"[^"]*"|'[^']*')""")
_START_TAG = re.compile(r"""(?P<head><[^\s/>]+(?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(?P<empty>/?)>""")
_COMMENT_BESIDE = re.compile(r"[ \t]*<!--(?:(?!--).)*-->(?=[ \t]*\n)")
_INDENTED = re.compile(r"\n([ \t]+)<")
_ESCAPES = {"\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


class Span(NamedTuple):
    start: int
    end: int


class Splice(NamedTuple):
    """Put `text` in the place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


def quoted(text: str, quote: str = '"') -> str:
    """An attribute's value as it is written. A `>` needs no escape, and reads better in a script without one."""
    escaped = escape(text, _ESCAPES | {quote: "&quot;" if quote == '"' else "&apos;"})
    return quote + escaped.replace("&gt;", ">") + quote


def reindented(fragment: str, old: str, new: str) -> str:
    """Swap the start of each later line's indentation. A line break inside an attribute's value is left alone."""
    pattern = rf"""=\s*"[^"<]*"|=\s*'[^'<]*'|(\n)(?!\n)(?:{old})?"""
    return re.sub(pattern, lambda match: f"\n{new}" if match[1] else match[0], fragment)


class XmlText:
    """The decoded text that some `Located` elements were parsed from."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._bytes = text.encode()
        first = _INDENTED.search(text)
        self.step = first[1] if first else "  "  # One level of indentation.

    def spliced(self, splices: Iterable[Splice]) -> str:
        """The text after splices that do not overlap."""
        parts: list[str] = []
        done = 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            parts += (self.text[done:start], text)
            done = max(done, end)
        return "".join(parts) + self.text[done:]

    def span(self, element: Located) -> Span:
        tag = self._start_tag(element)
        return Span(tag.start(), tag.end() if tag["empty"] else self.text.index(">", self._at(element.closes_at)) + 1)

    def inside(self, element: Located) -> Span:
        """What lies between its tags, without the white space at either end."""
        start = self._start_tag(element).end()
        body = self.text[start : self._at(element.closes_at)]
        return Span(start + len(body) - len(body.lstrip()), start + len(body.rstrip()))

    def span_with_comments(self, element: Located) -> Span:
        """Comments on the lines directly above an element, and one at the end of its line, are about it."""
        start, end = self.span(element)
        if not self.starts_line(start):
            return Span(start, end)
        while (above := self.text[: self._line_start(start)].removesuffix("\n").rstrip(" \t")).endswith("-->"):
            opening = above.rfind("<!--")
            if opening < 0 or not self.starts_line(opening):
                break
            start = opening
        beside = _COMMENT_BESIDE.match(self.text, end)
        return Span(start, beside.end() if beside else end)

    def starts_line(self, offset: int) -> bool:
        return not self.text[self._line_start(offset) : offset].strip()

    def lifted(self, span: Span) -> str:
        """A span as a fragment."""
        return reindented(self.text[span.start : span.end], self._indent(span.start), "")

    def cut(self, span: Span) -> Splice:
        """Lines that it leaves empty go too."""
        rest = re.compile(r"[ \t]*(\n?)").match(self.text, span.end)
        assert rest
        if not self.starts_line(span.start):
            return Splice(*span, "")
        return Splice(self._line_start(span.start) if rest[1] else span.start, rest.end(), "")

    def replace(self, element: Located, fragment: str) -> Splice:
        span = self.span(element)
        return Splice(*span, reindented(fragment, "", self._indent(span.start)))

    def insert(self, parent: Located, position: int, fragment: str) -> Splice:
        """As a child, on lines of its own if its neighbour is."""
        children = cast(list[Located], list(parent))
        if not children:
            return self._insert_only_child(parent, fragment)
        position = max(position, 0)
        start, end = self.span_with_comments(children[min(position, len(children) - 1)])
        indent = self._indent(start)
        fragment = reindented(fragment, "", indent)
        if not self.starts_line(start):
            at = start if position < len(children) else end
            return Splice(at, at, fragment)
        if position < len(children):
            return Splice(self._line_start(start), self._line_start(start), f"{indent}{fragment}\n")
        return Splice(end, end, f"\n{indent}{fragment}")

    def set_attribute(self, element: Located, name: str, text: str | None) -> Splice:
        """None removes it. A new one goes last."""
        tag = self._start_tag(element)
        for found in _ATTRIBUTE.finditer(self.text, tag.start(), tag.end("head")):
            if found["name"] == name and text is None:
                return Splice(*found.span(), "")
            if found["name"] == name and text is not None:
                return Splice(*found.span("value"), quoted(text, found["value"][0]))
        return Splice(tag.end("head"), tag.end("head"), "" if text is None else f" {name}={quoted(text)}")

    def _insert_only_child(self, parent: Located, fragment: str) -> Splice:
        tag = self._start_tag(parent)
        indent = self._indent(tag.start())
        body = reindented(f"\n{fragment}", "", indent + self.step)
        if tag["empty"]:
            return Splice(tag.end("head"), tag.end(), f">{body}\n{indent}</{parent.tag}>")
        return Splice(tag.end(), tag.end(), body)

    def _start_tag(self, element: Located) -> re.Match[str]:
        tag = _START_TAG.match(self.text, self._at(element.opens_at))
        assert tag
        return tag

    def _at(self, byte: int) -> int:
        return len(self._bytes[:byte].decode())

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _indent(self, offset: int) -> str:
        line = self.text[self._line_start(offset) : offset]
        return line[: len(line) - len(line.lstrip(" \t"))]
