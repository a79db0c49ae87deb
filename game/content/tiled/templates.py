"""Objects with their templates filled in."""

from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from game.content.tiled.document import Document, class_of, is_true, open_document, properties_of, word
from game.content.tiled.layer_data import WITHOUT_HEX_TURN
from game.content.tiled.limits import MAX_COORDINATE, MAX_OBJECTS, MAX_POINTS, MAX_PROPERTIES, MAX_TEMPLATE_DEPTH
from game.content.tiled.plain_xml import plain_element
from game.content.tiled.shapes import Shape, through
from game.content.tiled.tilesets import Tilesets
from game.records.bundle import Bundle
from game.records.units import Point

_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")

Collision = tuple[tuple[str, Shape], ...]  # A tile's collision shapes, each with its class.


@dataclass(frozen=True)
class _Fields:
    attributes: dict[str, Any] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    points: tuple[Point, ...] = ()


class ObjectWriter:
    def __init__(self, bundle: Bundle, document: Document, tilesets: Tilesets) -> None:
        self._bundle, self._document, self._tilesets = bundle, document, tilesets
        self._templates: dict[str, _Fields] = {}
        self._totals = {"objects": 0, "polygon points": 0, "object properties": 0}

    def plain(self, node: Element) -> Element:
        """A map's object as one that stands alone. Its `shape` and `line` are attributes."""
        document = self._document
        fields = self._fields(document, node, 0)
        self._count(document, node, "objects", 1, MAX_OBJECTS)
        self._count(document, node, "polygon points", len(fields.points), MAX_POINTS)
        self._count(document, node, "object properties", len(fields.properties), MAX_PROPERTIES)
        own = {"id": document.whole(node, "id"), "x": document.number(node, "x"), "y": document.number(node, "y")}
        attributes = {"shape": "rectangle", "opacity": 1, **fields.attributes, **own, "line": document.line(node)}
        element = plain_element("object", fields.properties, **attributes)
        if fields.points:
            element.append(plain_element("polygon", points=" ".join(f"{x},{y}" for x, y in fields.points)))
        return element

    def collision(self, document: Document, nodes: list[Element]) -> Collision:
        """In pixels from the tile's top-left corner. pytmx reads neither their forms nor their templates."""
        shapes = []
        for node in nodes:
            fields = self._fields(document, node, 0)
            self._count(document, node, "polygon points", len(fields.points), MAX_POINTS)
            given = fields.attributes
            corners = fields.points or ((0.0, 0.0), (given.get("width", 0.0), given.get("height", 0.0)))
            pivot = document.number(node, "x"), document.number(node, "y")
            box = through(corners, closed=True).box
            shape = Shape(given.get("shape", "rectangle"), pivot, given.get("rotation", 0.0), box, fields.points)
            if shape.form != "text":
                shapes.append((given.get("type", ""), shape))
        return tuple(shapes)

    def _count(self, document: Document, node: Element, what: str, count: int, limit: int) -> None:
        self._totals[what] += count
        if self._totals[what] > limit:
            raise document.refuse(node, f"the map has more than the limit of {limit:,} {what}")

    def _fields(self, document: Document, node: Element, depth: int) -> _Fields:
        base = self._template(document, node, depth) if node.get("template") else _Fields()
        attributes, points = dict(base.attributes), base.points
        for name in ("width", "height", "rotation", "opacity"):
            if name in node.attrib:
                attributes[name] = document.number(node, name)
        if "name" in node.attrib:
            attributes["name"] = node.attrib["name"].strip()
        if "visible" in node.attrib:
            attributes["visible"] = is_true(word(node, "visible"))
        if class_of(node):
            attributes["type"] = class_of(node)
        if gid := document.whole(node, "gid", 0, -(1 << 31), 0xFFFFFFFF) & WITHOUT_HEX_TURN:
            attributes["gid"] = self._tilesets.gid_in_map(document, gid) if depth else gid
        for child in node:
            if child.tag in _SHAPES:
                attributes["shape"], points = child.tag, _points(document, child)
        return _Fields(attributes, base.properties | properties_of(node), points)

    def _template(self, document: Document, node: Element, depth: int) -> _Fields:
        key = document.linked(self._bundle, node, "template", "template")
        if key not in self._templates:
            if depth >= MAX_TEMPLATE_DEPTH:
                raise document.refuse(
                    node, f"the template '{node.get('template')}' is nested without end, or too deeply"
                )
            template = open_document(self._bundle, key, "template")
            inner = template.root.find("object")
            if inner is None:
                raise template.refuse(template.root, "the template holds no object")
            self._templates[key] = self._fields(template, inner, depth + 1)
        return self._templates[key]


def _points(document: Document, shape: Element) -> tuple[Point, ...]:
    pairs = shape.get("points", "").split(maxsplit=MAX_POINTS)
    if len(pairs) > MAX_POINTS:
        raise document.refuse(shape, f"the map has more than the limit of {MAX_POINTS:,} polygon points")
    try:
        points = tuple((float(x), float(y)) for x, y in (pair.split(",") for pair in pairs))
        if all(abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE for x, y in points):
            return points
    except ValueError:
        pass
    raise document.refuse(shape, f"the {shape.tag}'s points must be pairs of numbers, like '0,0 16,8'")
