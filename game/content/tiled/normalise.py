"""The one step before pytmx: any form of map becomes finite, flat TMX with embedded tilesets and no templates."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

import numpy as np

from game.content.tiled.document import Document, is_true, properties_of, word
from game.content.tiled.layer_data import LayerReader, Patch
from game.content.tiled.limits import MAX_GROUP_DEPTH
from game.content.tiled.plain_xml import plain_element
from game.content.tiled.templates import Collision, ObjectWriter
from game.content.tiled.tilesets import Picture, Tilesets, find_image
from game.records.bundle import Bundle
from game.records.scenery import MAX_IMAGE_SIDE, MAX_LAYER_CELLS, MAX_LAYERS, MAX_TILES, TILE_BITS, WHITE, Cells
from game.records.units import Point

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")


@dataclass(frozen=True)
class Look:
    """A layer's settings combined with those of its groups, which pytmx does not do."""

    name: str = ""
    line: int | None = None
    offset: Point = (0.0, 0.0)  # In pixels.
    visible: bool = True
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)  # The last includes the opacity.
    top_down: bool = True  # Whether objects are drawn in order of y.
    picture: Picture | None = None  # An image layer's.
    repeat: tuple[bool, bool] = (False, False)
    properties: tuple[tuple[str, str], ...] = ()  # Its own.


@dataclass(frozen=True)
class Normalised:
    root: Element
    tilesets: Tilesets
    looks: list[Look]  # Back to front. A layer's id in `root` is its index here.
    collisions: dict[int, Collision] = field(default_factory=dict)  # By gid.


def normalise(bundle: Bundle, document: Document) -> Normalised:
    source = document.root
    tile_width, tile_height = (
        document.whole(source, side, None, 1, MAX_IMAGE_SIDE) for side in ("tilewidth", "tileheight")
    )
    layers = list(_flatten(document, source, Look(), 0))
    if len(layers) > MAX_LAYERS:
        raise document.refuse(layers[MAX_LAYERS][0], f"the map has more than the limit of {MAX_LAYERS:,} layers")
    reader = LayerReader(document)
    patches = {index: reader.patches(node) for index, (node, _) in enumerate(layers) if node.tag == "layer"}
    left, top, width, height = reader.bounds()
    if sum(map(bool, patches.values())) * width * height > MAX_LAYER_CELLS:
        raise document.refuse(source, f"the tile layers hold more than the limit of {MAX_LAYER_CELLS:,} cells")
    grids = {index: _assemble(found, left, top, width, height) for index, found in patches.items() if found}
    used = _gids_in(document, grids)
    has_tile_objects = any(entry.get("gid") or entry.get("template") for entry in source.iter("object"))

    tilesets = Tilesets(bundle, document, None if has_tile_objects else used)
    objects = ObjectWriter(bundle, document, tilesets)
    root = plain_element("map", width=width, height=height, tilewidth=tile_width, tileheight=tile_height)
    looks = []
    for index, (node, look) in enumerate(layers):
        if index in grids:
            root.append(plain_element("layer", id=index, width=width, height=height))
            root[-1].append(plain_element("data", encoding="base64"))
            root[-1][0].text = base64.b64encode(grids[index].tobytes()).decode()
        elif node.tag == "objectgroup":
            root.append(plain_element("objectgroup", id=index))
            root[-1].extend([objects.plain(child) for child in node.findall("object")])
        elif node.tag == "imagelayer" and (image := find_image(node)) is not None:
            look = replace(look, picture=tilesets.picture(document, image))
        if node.tag != "layer":  # Cropping has moved the cells, and all else must move with them.
            look = replace(look, offset=(look.offset[0] - left * tile_width, look.offset[1] - top * tile_height))
        looks.append(look)
    root.extend(tilesets.elements)
    shaped = list(tilesets.collisions.items())
    return Normalised(root, tilesets, looks, {gid: objects.collision(*found) for gid, found in shaped})


def _flatten(document: Document, group: Element, outer: Look, depth: int) -> Iterator[tuple[Element, Look]]:
    if depth > MAX_GROUP_DEPTH:
        raise document.refuse(group, f"groups are nested deeper than the limit of {MAX_GROUP_DEPTH}")
    for node in group:
        if node.tag not in _LAYER_TAGS:
            continue
        # Before Tiled 0.15, an image layer's offset was its x and y.
        x, y = (
            document.number(node, f"offset{axis}", document.number(node, axis) if node.tag == "imagelayer" else 0.0)
            for axis in "xy"
        )
        tint = [channel / 255 for channel in document.colour(node, "tintcolor") or WHITE]
        tint[3] *= min(max(document.number(node, "opacity", 1.0), 0.0), 1.0)
        look = Look(
            node.get("name", "").strip(),
            document.line(node),
            (outer.offset[0] + x, outer.offset[1] + y),
            outer.visible and is_true(word(node, "visible", "1")),
            tuple(own * inherited for own, inherited in zip(tint, outer.tint, strict=True)),
            top_down=word(node, "draworder") != "index",
            repeat=(is_true(word(node, "repeatx")), is_true(word(node, "repeaty"))),
            properties=tuple(properties_of(node).items()),
        )
        if node.tag == "group":
            yield from _flatten(document, node, look, depth + 1)
        else:
            yield node, look


def _assemble(patches: list[Patch], left: int, top: int, width: int, height: int) -> Cells:
    grid = np.zeros((height, width), "<u4")
    for patch in patches:
        x, y = patch.left - left, patch.top - top
        inside = patch.cells[max(0, -y) : max(0, height - y), max(0, -x) : max(0, width - x)]
        grid[max(0, y) :, max(0, x) :][: inside.shape[0], : inside.shape[1]] = inside
    return grid


def _gids_in(document: Document, grids: dict[int, Cells]) -> set[int]:
    """pytmx keeps several records for each different number, so noise in a layer would fill the memory."""
    seen: set[int] = set()
    for grid in grids.values():
        seen.update(np.unique(grid).tolist())
        if len(seen) > MAX_TILES:
            raise document.refuse(document.root, f"the map uses more than the limit of {MAX_TILES:,} different tiles")
    return {gid & TILE_BITS for gid in seen}
