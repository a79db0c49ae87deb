"""A map's tilesets, embedded and stripped down to what pytmx reads correctly."""

from collections.abc import Container
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from game.ai.problems import suggestion
from game.content.tiled.document import Document, class_of, is_tileds_own, open_document, properties_of, word
from game.content.tiled.images import ImageReader
from game.content.tiled.limits import MAX_TILESET_TILES
from game.content.tiled.plain_xml import plain_element
from game.records.bundle import Bundle
from game.records.scenery import MAX_FRAME_MS, MAX_IMAGE_SIDE, TILE_BITS, Colour
from game.records.units import Point

# Where a tile object's position lies in it, as shares of its width and height.
_ANCHORS = {
    "unspecified": (0.0, 1.0),
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}
# Tilesets that only a template uses are numbered from here on, clear of the map's own.
_TEMPLATE_GIDS = 1 << 27


@dataclass(frozen=True)
class Style:
    """What a tileset says about placing its tiles, which pytmx does not read."""

    anchor: Point = _ANCHORS["unspecified"]
    offset: Point = (0.0, 0.0)
    fills_cell: bool = False
    keeps_aspect: bool = False


@dataclass(frozen=True)
class Picture:
    key: str
    rect: tuple[int, int, int, int]
    colour_key: Colour | None


class Tilesets:
    """In `elements`, an image's source is its index in `pictures`."""

    def __init__(self, bundle: Bundle, document: Document, used: Container[int] | None = None) -> None:
        """`used` are the gids that the map shows, if known. A run loads many rooms that each use few of their tiles."""
        self._used = used
        self.elements: list[Element] = []
        self.pictures: list[Picture] = []
        self.styles: dict[int, Style] = {}  # By first gid.
        self.collisions: dict[int, tuple[Document, list[Element]]] = {}  # By gid: the collision editor's objects.
        self._bundle = bundle
        self._images = ImageReader()
        self._sizes: dict[str, tuple[int, int]] = {}
        self._first_gids: dict[str, int] = {}
        self._tiles = 0
        self._spare_gid = _TEMPLATE_GIDS
        links = {
            document.whole(link, "firstgid", 1, 1, _TEMPLATE_GIDS): link for link in document.root.findall("tileset")
        }
        starts = sorted(links)
        for first, end in zip(starts, [*starts[1:], _TEMPLATE_GIDS], strict=False):
            self._add(document, links[first], first, end - first)

    def gid_in_map(self, template: Document, gid: int) -> int:
        """A template numbers its tile by a tileset link of its own."""
        link = template.root.find("tileset")
        if link is None or not link.get("source"):
            raise template.refuse(template.root, "the template shows a tile but names no tileset")
        key = template.linked(self._bundle, link, "source", "tileset")
        if key not in self._first_gids:
            self._add(template, link, self._spare_gid, MAX_TILESET_TILES)
            self._spare_gid += MAX_TILESET_TILES
        first = template.whole(link, "firstgid", 1, 1, max(1, gid & TILE_BITS))
        return gid - first + self._first_gids[key]

    def picture(self, document: Document, image: Element) -> Picture:
        """A whole image, at the size that it really has: the size in the file may be missing or stale."""
        key = document.linked(self._bundle, image, "source", "image")
        if key not in self._sizes:
            self._sizes[key] = self._images.checked_size(self._bundle, key)
        return Picture(key, (0, 0, *self._sizes[key]), document.colour(image, "trans"))

    def _add(self, document: Document, node: Element, first: int, room: int) -> None:
        if is_tileds_own(node.get("source", "")):
            return
        if node.get("source"):
            key = document.linked(self._bundle, node, "source", "tileset")
            self._first_gids.setdefault(key, first)
            document = open_document(self._bundle, key, "tileset")
            node = document.root
            if node.get("source"):
                raise document.refuse(node, "a tileset file cannot refer to another tileset")
        self.styles[first] = _style(document, node)
        tileset = plain_element("tileset", firstgid=first)
        if (image := find_image(node)) is not None:
            self._cut_sheet(document, node, image, tileset)
        for tile in node.findall("tile"):
            self._count(document, tile, 1 + len(tile.findall("*/*")))
            number = document.whole(tile, "id", None)
            is_spare = self._used is not None and first + number not in self._used and find_image(tile) is None
            if number < room and not is_spare:
                tileset.append(self._tile(document, tile))
                if shapes := tile.findall("objectgroup/object"):
                    self.collisions[first + number] = document, shapes
        self.elements.append(tileset)

    def _cut_sheet(self, document: Document, node: Element, image: Element, tileset: Element) -> None:
        picture = self.picture(document, image)
        width, height = (document.whole(node, side, None, 1, MAX_IMAGE_SIDE) for side in ("tilewidth", "tileheight"))
        margin, spacing = (document.whole(node, gap, 0, 0, MAX_IMAGE_SIDE) for gap in ("margin", "spacing"))
        sizes = {"tilewidth": width, "tileheight": height, "margin": margin, "spacing": spacing}
        tileset.attrib.update({name: str(value) for name, value in sizes.items()})
        # pytmx adds the margin to the image's size, and would find tiles that hang over its edge.
        across, down = max(0, picture.rect[2] - margin), max(0, picture.rect[3] - margin)
        self._count(
            document, node, ((across + spacing) // (width + spacing)) * ((down + spacing) // (height + spacing))
        )
        tileset.append(plain_element("image", source=len(self.pictures), width=across, height=down))
        self.pictures.append(picture)

    def _tile(self, document: Document, node: Element) -> Element:
        tile = plain_element("tile", properties_of(node), id=document.whole(node, "id"), type=class_of(node))
        if (image := find_image(node)) is not None:
            whole = self.picture(document, image)
            left, top = (
                document.whole(node, "x", 0, 0, whole.rect[2] - 1),
                document.whole(node, "y", 0, 0, whole.rect[3] - 1),
            )
            width = min(document.whole(node, "width") or MAX_IMAGE_SIDE, whole.rect[2] - left)
            height = min(document.whole(node, "height") or MAX_IMAGE_SIDE, whole.rect[3] - top)
            tile.append(plain_element("image", source=len(self.pictures)))
            self.pictures.append(Picture(whole.key, (left, top, width, height), whole.colour_key))
        tile.append(plain_element("animation"))
        for frame in node.iterfind("animation/frame"):
            shown = document.whole(frame, "tileid", None, 0, TILE_BITS)
            duration = document.whole(frame, "duration", 0, 0, MAX_FRAME_MS)
            tile[-1].append(plain_element("frame", tileid=shown, duration=duration))
        return tile

    def _count(self, document: Document, node: Element, tiles: int) -> None:
        self._tiles += tiles
        if self._tiles > MAX_TILESET_TILES:
            raise document.refuse(node, f"the tilesets hold more than the limit of {MAX_TILESET_TILES:,} tiles")


def find_image(node: Element) -> Element | None:
    """A new image layer is saved with no image, or with one that has no source."""
    image = node.find("image")
    return image if image is not None and image.get("source") else None


def _style(document: Document, node: Element) -> Style:
    alignment = word(node, "objectalignment", "unspecified")
    if alignment not in _ANCHORS:
        raise document.refuse(node, f"unknown object alignment '{alignment[:40]}'" + suggestion(alignment, _ANCHORS))
    shift = node.find("tileoffset")
    return Style(
        _ANCHORS[alignment],
        (0.0, 0.0) if shift is None else (document.number(shift, "x"), document.number(shift, "y")),
        fills_cell=word(node, "tilerendersize") == "grid",
        keeps_aspect=word(node, "fillmode") == "preserve-aspect-fit",
    )
