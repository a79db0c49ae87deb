"""Draws levels/tiles/outflank.png and writes the Tiled tileset that goes with it."""

import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from assets.source.tiles import ground, litter, masonry
from assets.source.tiles.brush import BLOOD, EARTH, FLESH, MOSS, STONE, TEAL, Canvas
from game.content.disk import save_file
from game.records import tileset as plan
from game.records.tileset import BLOB_MASKS, COLUMNS, ROWS, SIDE_MASKS, TILE

ROOT = Path(__file__).resolve().parents[2]
Painter = Callable[[Canvas, int], None]


def build(root: Path = ROOT) -> None:
    picture = io.BytesIO()
    sheet().save(picture, "PNG", optimize=True)
    save_file(root / plan.IMAGE, picture.getvalue())
    save_file((root / plan.IMAGE).with_suffix(".tsx"), description())


def sheet() -> Image.Image:
    image = Image.new("RGBA", (COLUMNS * TILE, ROWS * TILE))
    for tiles, painter, variants in _runs():
        for index, variant in zip(tiles, variants, strict=False):
            canvas = Canvas(index)
            painter(canvas, variant)
            image.paste(canvas.image, _corner(index))
    for name, index in plan.MURALS.items():
        image.paste(litter.mural(name).image, _corner(index))
    return image


def _corner(index: int) -> tuple[int, int]:
    return index % COLUMNS * TILE, index // COLUMNS * TILE


def _runs() -> Iterator[tuple[range, Painter, Iterable[int]]]:
    """Each run of tiles, its painter, and the variant or neighbour mask to paint on each tile."""
    counting = range(COLUMNS)
    for name, tiles in plan.FLOORS.items():
        yield tiles, getattr(ground, name), counting
    for name, tiles in plan.DECALS.items():
        yield tiles, partial(litter.decal, name=name), counting
    yield plan.WALLS, masonry.wall, BLOB_MASKS
    yield plan.PITS, masonry.pit, BLOB_MASKS
    yield plan.COVER, masonry.cover, SIDE_MASKS
    yield plan.CREEP, ground.creep, BLOB_MASKS
    yield plan.MOSS, ground.moss, BLOB_MASKS
    yield plan.RED_RUG, partial(ground.rug, cloth=BLOOD[0], weave=BLOOD[1]), SIDE_MASKS
    yield plan.BLUE_RUG, partial(ground.rug, cloth=TEAL[0], weave=TEAL[1]), SIDE_MASKS
    yield plan.PILLARS, masonry.pillar, counting
    yield plan.SHADOWS, masonry.shadow, counting
    yield plan.TRIMS, masonry.trim, counting


def description() -> bytes:
    """The .tsx file: which tiles stop what, and terrain sets so that Tiled's brush joins them."""

    def add(parent: ElementTree.Element, tag: str, **values: object) -> ElementTree.Element:
        return ElementTree.SubElement(parent, tag, {key: str(value) for key, value in values.items()})

    size = {"tilewidth": TILE, "tileheight": TILE, "tilecount": COLUMNS * ROWS, "columns": COLUMNS}
    root = ElementTree.Element(
        "tileset", {k: str(v) for k, v in {"version": "1.8", "name": "outflank", **size}.items()}
    )
    add(root, "image", source=Path(plan.IMAGE).name, width=COLUMNS * TILE, height=ROWS * TILE)
    for mark, tiles in (("solid", plan.WALLS), ("pit", plan.PITS), ("cover", plan.COVER), ("solid", plan.PILLARS)):
        for index in tiles:
            add(add(add(root, "tile", id=index), "properties"), "property", name=mark, type="bool", value="true")
    terrains = add(root, "wangsets")
    for name, tiles, masks, colour in (
        ("Wall", plan.WALLS, BLOB_MASKS, STONE[4]),
        ("Pit", plan.PITS, BLOB_MASKS, EARTH[1]),
        ("Low cover", plan.COVER, SIDE_MASKS, EARTH[3]),
        ("Creep", plan.CREEP, BLOB_MASKS, FLESH[1]),
        ("Moss", plan.MOSS, BLOB_MASKS, MOSS[2]),
        ("Red rug", plan.RED_RUG, SIDE_MASKS, BLOOD[2]),
        ("Blue rug", plan.BLUE_RUG, SIDE_MASKS, TEAL[2]),
    ):
        terrain = add(terrains, "wangset", name=name, type="mixed" if masks is BLOB_MASKS else "edge", tile=tiles[0])
        add(terrain, "wangcolor", name=name, color=colour, tile=tiles[0], probability=1)
        for index, mask in zip(tiles[1:], masks[1:], strict=True):
            add(terrain, "wangtile", tileid=index, wangid=",".join(str(mask >> bit & 1) for bit in range(8)))
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'.encode()
