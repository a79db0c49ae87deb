"""Tiled's JSON formats as the XML that Tiled would have saved."""

import re

from game.ai.problems import refuse
from game.ai.xmlfile import Located
from game.content.tiled.located_json import Numbers, Record, parse_json

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ATTRIBUTE_NAME = re.compile(r"(?!xml)[a-z]+")
_NOT_ATTRIBUTES = {"data", "image", "imagewidth", "imageheight", "encoding", "compression"}
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_TELLING_FIELD = {"map": "layers", "tileset": "tilewidth", "template": "object"}


def json_to_xml(data: bytes, file: str, tag: str) -> Located:
    top = parse_json(data, file)
    if not isinstance(top, Record) or _TELLING_FIELD[tag] not in top or top.get("type", tag) != tag:
        raise refuse(f"this JSON file is not a Tiled {tag}", file, 1)
    converter = _Converter(file)
    return {"map": converter.map, "tileset": converter.tileset, "template": converter.template}[tag](top)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else _NOT_IN_XML.sub("", str(value))


def _element(tag: str, line: int, **attributes: object) -> Located:
    element = Located(tag, {name: _text(value) for name, value in attributes.items() if value is not None})
    element.line = line
    return element


class _Converter:
    def __init__(self, file: str) -> None:
        self._file = file

    def map(self, record: Record) -> Located:
        element = self._plain("map", record)
        element.extend([self.tileset(tileset) for tileset in self._list(record, "tilesets")])
        element.extend([self._layer(layer) for layer in self._list(record, "layers")])
        return element

    def template(self, record: Record) -> Located:
        element = _element("template", record.line)
        if isinstance(record.get("tileset"), Record):
            element.append(self.tileset(record["tileset"]))
        if isinstance(record["object"], Record):
            element.append(self._object(record["object"]))
        return element

    def tileset(self, record: Record) -> Located:
        element = self._plain("tileset", record)
        if isinstance(record.get("tileoffset"), Record):
            element.append(self._plain("tileoffset", record["tileoffset"]))
        for tile in self._tiles(record):
            child = self._plain("tile", tile)
            if isinstance(shapes := tile.get("objectgroup"), Record):
                child.append(_element("objectgroup", shapes.line))
                child[-1].extend([self._object(entry) for entry in self._list(shapes, "objects")])
            if frames := self._list(tile, "animation"):
                child.append(_element("animation", tile.line))
                child[-1].extend([self._plain("frame", frame) for frame in frames])
            element.append(child)
        return element

    def _tiles(self, tileset: Record) -> list[Record]:
        """Before Tiled 1.2, tiles and their properties were two tables keyed by id."""
        by_id = tileset.get("tiles")
        tiles = [] if isinstance(by_id, Record) else self._list(tileset, "tiles")
        merged: dict[str, Record] = {}
        for table, field in ((by_id, ""), (tileset.get("tileproperties"), "properties")):
            for number, entry in table.items() if isinstance(table, Record) else ():
                if isinstance(entry, Record):
                    tile = merged.setdefault(number, Record(id=number))
                    tile.update({field: entry} if field else entry)
                    tile.line = entry.line
        return tiles + list(merged.values())

    def _layer(self, record: Record) -> Located:
        kind = str(record.get("type"))
        if kind not in _LAYER_TAGS:
            raise refuse(f"a layer has the unknown type '{kind[:40]}'", self._file, record.line)
        element = self._plain(_LAYER_TAGS[kind], record)
        element.extend([self._layer(layer) for layer in self._list(record, "layers")])
        element.extend([self._object(entry) for entry in self._list(record, "objects")])
        if kind == "tilelayer":
            data = _element("data", record.line, encoding=record.get("encoding"), compression=record.get("compression"))
            data.text = self._cells(record)
            for chunk in self._list(record, "chunks"):
                data.append(self._plain("chunk", chunk))
                data[-1].text = self._cells(chunk)
            element.append(data)
        return element

    def _cells(self, record: Record) -> str:
        cells = record.get("data", "")
        if isinstance(cells, Numbers):
            return cells
        return _text(",".join(map(str, cells)) if isinstance(cells, list) else cells)

    def _object(self, record: Record) -> Located:
        element = self._plain("object", record)
        for shape in ("ellipse", "capsule", "point", "text"):
            if record.get(shape):
                element.append(_element(shape, record.line))
        for shape in ("polygon", "polyline"):
            if shape in record:
                points = " ".join(f"{point.get('x')},{point.get('y')}" for point in self._list(record, shape))
                element.append(_element(shape, record.line, points=points))
        return element

    def _plain(self, tag: str, record: Record) -> Located:
        """What all records share: simple fields, an image and custom properties."""
        element = _element(tag, record.line)
        for name, value in record.items():
            if isinstance(value, str | int | float) and name not in _NOT_ATTRIBUTES and _ATTRIBUTE_NAME.fullmatch(name):
                element.set(name, _text(value))
        if record.get("image"):
            width, clear = record.get("imagewidth"), record.get("transparentcolor")
            element.append(_element("image", record.line, source=record["image"], width=width, trans=clear))
        if isinstance(table := record.get("properties"), Record):  # Before Tiled 1.2.
            types = record["propertytypes"] if isinstance(record.get("propertytypes"), Record) else {}
            entries = [Record(name=name, value=value, type=types.get(name)) for name, value in table.items()]
        else:
            entries = self._list(record, "properties")
        if entries:
            element.append(_element("properties", record.line))
        for entry in entries:
            if not isinstance(entry.get("value"), list | dict):
                fields = {name: entry.get(name) for name in ("name", "type", "value")}
                element[-1].append(_element("property", entry.line or record.line, **fields))
        return element

    def _list(self, record: Record, name: str) -> list[Record]:
        items = record.get(name) or []
        if not isinstance(items, list) or not all(isinstance(item, Record) for item in items):
            raise refuse(f"'{name}' must be a list of objects", self._file, record.line)
        return items
