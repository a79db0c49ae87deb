"""XML to elements that remember their line, within limits and without entities."""

import re
from xml.etree.ElementTree import Element
from xml.parsers import expat

from .problems import decode_text, refuse

__all__ = ["Located", "line_of", "parse_xml"]

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>\n]*\?>")


class Located(Element):
    """An element that knows where it was written. Offsets count bytes in the UTF-8 form of the decoded text."""

    line: int = 0
    opens_at: int = 0  # The offset of its start tag.
    closes_at: int = 0  # The offset of its end tag, if it has one.


def line_of(element: Element) -> int | None:
    return element.line if isinstance(element, Located) else None


def parse_xml(data: bytes, file: str, *, max_depth: int, max_elements: int) -> Located:
    """The top element. `file` is its name in messages. Raises BadInput."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    document = Located("")
    open_elements = [document]
    texts: list[list[str]] = [[]]
    count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        if count > max_elements:
            raise refuse(f"more than the limit of {max_elements:,} XML elements", file, parser.CurrentLineNumber)
        if len(open_elements) > max_depth:
            raise refuse(f"XML is nested deeper than the limit of {max_depth}", file, parser.CurrentLineNumber)
        element = Located(tag, attributes)
        element.line = parser.CurrentLineNumber
        element.opens_at = parser.CurrentByteIndex
        open_elements[-1].append(element)
        open_elements.append(element)
        texts.append([])

    def end(_tag: str) -> None:
        element = open_elements.pop()
        element.text = "".join(texts.pop()) or None
        element.closes_at = parser.CurrentByteIndex

    def entity(*_: object) -> None:
        raise refuse("XML entity declarations are not allowed", file, parser.CurrentLineNumber)

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: texts[-1].append(text)
    parser.EntityDeclHandler = entity
    # The text is decoded already, and expat would refuse a blank line above the declaration.
    text = _DECLARATION.sub(_blanked, decode_text(data, file, declared_encoding(data)))
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise refuse(f"not valid XML: {expat.ErrorString(error.code)}", file, error.lineno) from None
    root = document[0]
    assert isinstance(root, Located)
    return root


def declared_encoding(data: bytes) -> str:
    """What the XML declaration names, or "" for none or a form of Unicode, which the bytes themselves show."""
    declared = _DECLARED_ENCODING.match(data[:200])
    return declared[1].decode() if declared and not declared[1].lower().startswith(b"utf") else ""


def _blanked(match: re.Match[str]) -> str:
    """White space that leaves every later line and offset as it was."""
    return re.sub(rb"[^\n]", b" ", match[0].encode()).decode()
