"""XML to elements that remember their line, within limits and without entities."""

import re
from xml.etree.ElementTree import Element
from xml.parsers import expat

from .problems import decode_text, refuse

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>\n]*\?>")


class Located(Element):
    line: int = 0


def line_of(element: Element) -> int | None:
    return element.line if isinstance(element, Located) else None


def parse_xml(data: bytes, file: str, *, max_depth: int, max_elements: int) -> Located:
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
        open_elements[-1].append(element)
        open_elements.append(element)
        texts.append([])

    def end(_tag: str) -> None:
        open_elements.pop().text = "".join(texts.pop()) or None

    def entity(*_: object) -> None:
        raise refuse("XML entity declarations are not allowed", file, parser.CurrentLineNumber)

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: texts[-1].append(text)
    parser.EntityDeclHandler = entity
    try:
        # The text is decoded already, and expat would refuse a blank line above the declaration.
        parser.Parse(_DECLARATION.sub(r"\1", _text(data, file)), True)
    except expat.ExpatError as error:
        raise refuse(f"not valid XML: {expat.ErrorString(error.code)}", file, error.lineno) from None
    root = document[0]
    assert isinstance(root, Located)
    return root


def _text(data: bytes, file: str) -> str:
    declared = _DECLARED_ENCODING.match(data[:200])
    if declared and not declared[1].lower().startswith(b"utf"):
        try:
            return data.decode(declared[1].decode())
        except (LookupError, UnicodeError):
            pass  # Editors often keep a declaration that no longer holds.
    return decode_text(data, file)
