"""One of Tiled's files as an XML tree, whichever way it was saved, with checked access to its attributes."""

import contextlib
import posixpath
import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from game.ai.problems import BadInput, refuse
from game.ai.xmlfile import line_of, parse_xml
from game.content.tiled.from_json import json_to_xml
from game.content.tiled.limits import MAX_COORDINATE, MAX_ELEMENTS, MAX_NESTING
from game.records.bundle import Bundle
from game.records.scenery import Colour
from game.records.units import MAX_MAP_SIDE

# A gathered file is written anew, so its elements carry the line that they had in the user's file.
SOURCE_LINE = "sourceline"

_JSON_START = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*[{\[]")
_CELL_ELEMENTS = re.compile(rb'(<(?:data|chunk)[^<>]*+>\s*+)((?:<tile(?: gid="\d++")? ?/>\s*+)++)(?=</)')
_MAP_TAG = re.compile(rb"<map\s[^<>]*[^<>/]>")
_HEX_COLOUR = re.compile(r"#?((?:[0-9a-f]{2}){3,4})", re.IGNORECASE)


@dataclass(frozen=True)
class Document:
    root: Element
    file: str  # As shown in messages.
    key: str = ""

    def line(self, element: Element) -> int | None:
        kept = element.get(SOURCE_LINE, "")
        return int(kept) if kept.isdecimal() and len(kept) < 10 else line_of(element)

    def refuse(self, element: Element, message: str) -> BadInput:
        return refuse(message, self.file, self.line(element))

    def number(
        self,
        element: Element,
        name: str,
        default: float | None = 0.0,
        low: float = -MAX_COORDINATE,
        high: float = MAX_COORDINATE,
    ) -> float:
        """An attribute's value. With a default of None the attribute is required."""
        text = element.get(name, "").strip()
        if not text:
            if default is None:
                raise self.refuse(element, f"the {element.tag} has no '{name}'")
            return default
        with contextlib.suppress(ValueError):
            if low <= float(text) <= high:
                return float(text)
        wanted = f"a number from {low:,.0f} to {high:,.0f}"
        raise self.refuse(element, f"the {element.tag}'s '{name}' must be {wanted}, not '{text[:40]}'")

    def whole(
        self, element: Element, name: str, default: int | None = 0, low: float = 0, high: float = MAX_COORDINATE
    ) -> int:
        value = self.number(element, name, default, low, high)
        if value != int(value):
            raise self.refuse(element, f"the {element.tag}'s '{name}' must be a whole number, not {value}")
        return int(value)

    def colour(self, element: Element, name: str) -> Colour | None:
        """Tiled writes #RRGGBB or #AARRGGBB."""
        text = element.get(name, "").strip()
        if not text:
            return None
        if not (digits := _HEX_COLOUR.fullmatch(text)):
            raise self.refuse(element, f"the {element.tag}'s '{name}' must be a colour like #ff00ff, not '{text[:40]}'")
        alpha, red, green, blue = bytes.fromhex(digits[1].rjust(8, "f"))
        return red, green, blue, alpha

    def linked(self, bundle: Bundle, element: Element, attribute: str, what: str) -> str:
        """The Bundle key of the file that an attribute names."""
        written = element.get(attribute, "").replace("\\", "/")
        key = posixpath.normpath(posixpath.join(posixpath.dirname(self.key), written))
        if key in bundle.files:
            return key
        for other in bundle.files:
            if other.casefold() == key.casefold():
                return other
        raise self.refuse(element, f"the {what} '{written}' is missing")


def word(element: Element, name: str, default: str = "") -> str:
    return element.get(name, "").strip().casefold() or default


def is_true(text: str) -> bool:
    return text.strip().casefold() in ("true", "1", "yes")


def class_of(element: Element) -> str:
    """Tiled 1.9 alone wrote `class` for `type`."""
    return element.get("type", "").strip() or element.get("class", "").strip()


def properties_of(element: Element) -> dict[str, str]:
    """Custom properties as text, by lower-case name. Those that hold a class or a list are left out."""
    return {
        word(entry, "name"): entry.get("value", entry.text or "").strip()
        for entry in element.iterfind("properties/property")
        if entry.get("type") not in ("class", "list")
    }


def is_tileds_own(source: str) -> bool:
    """Whether a path names a file inside Tiled itself, as its automapping tileset does."""
    return source.startswith((":/", "qrc:"))


def parse_document(data: bytes, file: str, tag: str, key: str = "") -> Document:
    """`tag` is what the file should be: map, tileset or template."""
    if not data.strip():
        raise refuse(f"the file is empty; expected a Tiled {tag}", file)
    root: Element
    if _JSON_START.match(data):
        root = json_to_xml(data, file, tag)
    else:
        _check_size_early(data, file)
        plain = _CELL_ELEMENTS.sub(_as_csv, data)
        root = parse_xml(plain, file, max_depth=MAX_NESTING, max_elements=MAX_ELEMENTS)
    document = Document(root, file, key)
    if root.tag != tag:
        raise document.refuse(root, f"expected a Tiled {tag}, but this file holds a '{root.tag[:40]}'")
    if tag == "map":
        _check_map(document)
    return document


def open_document(bundle: Bundle, key: str, tag: str) -> Document:
    data = bundle.read(key)
    parse = _parse_shared if tag == "tileset" and len(data) < _SMALL_TILESET else parse_document
    return parse(data, bundle.shown(key), tag, key)


_SMALL_TILESET = 1 << 17  # Bytes.
_parse_shared = lru_cache(maxsize=8)(parse_document)  # A run's rooms all link to the same few.


def _as_csv(run: re.Match[bytes]) -> bytes:
    """The oldest layer format has an element for each cell, which would cost hundreds of bytes each to hold."""
    text = run[2].replace(b" />", b"/>").replace(b"<tile/>", b"0,")
    return run[1] + text.replace(b'<tile gid="', b"").replace(b'"/>', b",")


def _check_size_early(data: bytes, file: str) -> None:
    """Refuse an outsize map from its first tag, without parsing all that follows."""
    if tag := _MAP_TAG.search(data, 0, 4096):
        try:
            root = parse_xml(data[: tag.end()] + b"</map>", file, max_depth=1, max_elements=1)
        except BadInput:
            return  # The full parse says what is wrong.
        _check_map(Document(root, file))


def _check_map(document: Document) -> None:
    root = document.root
    orientation = word(root, "orientation", "orthogonal")
    if orientation != "orthogonal":
        raise document.refuse(root, f"the map is {orientation[:40]}; only orthogonal maps can be played")
    if not is_true(word(root, "infinite")):
        width, height = (document.whole(root, side, None, 1, 1e18) for side in ("width", "height"))
        check_size(document, root, "the map", width, height)


def check_size(document: Document, element: Element, what: str, width: int, height: int) -> None:
    if max(width, height) > MAX_MAP_SIDE:
        limit = f"{MAX_MAP_SIDE}x{MAX_MAP_SIDE}"
        raise document.refuse(element, f"{what} is {width}x{height} cells, larger than the limit of {limit}")
