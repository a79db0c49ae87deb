"""Draws the tilesets in levels/tiles/, one for each region and one of hazards, each with its file for Tiled."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image

from assets.source.tiles import cisterns, ground, hazards, hive, litter, masonry
from assets.source.tiles.brush import BLOOD, BONE, EARTH, FLESH, MOSS, STONE, TEAL, VIOLET, Canvas
from game.content.disk import save_file
from game.records import tileset as plan
from game.records.regions import REGIONS
from game.records.tileset import BLOB_MASKS, COLUMNS, ROWS, SIDE_MASKS, TILE

ROOT = Path(__file__).resolve().parents[2]
Painter = Callable[[Canvas, int], None]


class Run(NamedTuple):
    """Tiles that share a painter, and the variant or neighbour mask to paint on each."""

    name: str
    tiles: range
    painter: Painter
    variants: Iterable[int] = range(COLUMNS)


class Brush(NamedTuple):
    """A terrain set, with which Tiled joins tiles as they are painted."""

    name: str
    tiles: range
    colour: str


_PROPERTIES = [
    (tiles, {"name": name, "type": "bool", "value": "true"})
    for name, tiles in (("solid", plan.WALLS), ("pit", plan.PITS), ("cover", plan.COVER), ("solid", plan.PILLARS))
]
_BRUSHES = (
    Brush("Wall", plan.WALLS, STONE[4]),
    Brush("Pit", plan.PITS, EARTH[1]),
    Brush("Low cover", plan.COVER, EARTH[3]),
    Brush("Creep", plan.CREEP, FLESH[1]),
    Brush("Moss", plan.MOSS, MOSS[2]),
    Brush("Red rug", plan.RED_RUG, BLOOD[2]),
    Brush("Blue rug", plan.BLUE_RUG, TEAL[2]),
)
_HAZARDS = {
    "loud": (hazards.shards, "Loud floor", BONE[2]),
    "water": (hazards.water, "Water", TEAL[2]),
    "dark": (hazards.gloom, "Darkness", VIOLET[2]),
}


def build(root: Path = ROOT) -> None:
    sheets = {
        "ruins": region_sheet({}, {}),
        "cisterns": region_sheet(cisterns.PAINTERS, cisterns.RECOLOURED),
        "hive": region_sheet(hive.PAINTERS, hive.RECOLOURED),
    }
    for name, region in REGIONS.items():
        _save(root / region.image, sheets[name], _PROPERTIES, _BRUSHES)
    properties = [(tiles, {"name": "hazard", "value": name}) for name, tiles in plan.HAZARDS.items()]
    brushes = [Brush(title, plan.HAZARDS[name], colour) for name, (_, title, colour) in _HAZARDS.items()]
    _save(root / plan.HAZARD_IMAGE, hazard_sheet(), properties, brushes)


def region_sheet(painters: Mapping[str, Painter], recoloured: Mapping[str, str]) -> Image.Image:
    """The ruin's tiles in other colours, except for the runs that `painters` names."""
    image = Image.new("RGBA", (COLUMNS * TILE, ROWS * TILE))
    for run in _runs():
        own = painters.get(run.name)
        _paint(image, run._replace(painter=own or run.painter), {} if own else recoloured)
    for name, index in plan.MURALS.items():
        mural = litter.mural(name)
        mural.recolour(recoloured)
        image.paste(mural.image, _corner(index))
    return image


def hazard_sheet() -> Image.Image:
    image = Image.new("RGBA", (COLUMNS * TILE, plan.HAZARD_ROWS * TILE))
    for name, (painter, _, _) in _HAZARDS.items():
        _paint(image, Run(name, plan.HAZARDS[name], painter, BLOB_MASKS), {})
    return image


def _paint(image: Image.Image, run: Run, recoloured: Mapping[str, str]) -> None:
    for index, variant in zip(run.tiles, run.variants, strict=False):
        canvas = Canvas(index)
        run.painter(canvas, variant)
        canvas.recolour(recoloured)
        image.paste(canvas.image, _corner(index))


def _corner(index: int) -> tuple[int, int]:
    return index % COLUMNS * TILE, index // COLUMNS * TILE


def _runs() -> Iterator[Run]:
    for name, tiles in plan.FLOORS.items():
        yield Run(name, tiles, getattr(ground, name))
    for name, tiles in plan.DECALS.items():
        yield Run(name, tiles, partial(litter.decal, name=name))
    yield Run("walls", plan.WALLS, masonry.wall, BLOB_MASKS)
    yield Run("pits", plan.PITS, masonry.pit, BLOB_MASKS)
    yield Run("cover", plan.COVER, masonry.cover, SIDE_MASKS)
    yield Run("creep", plan.CREEP, ground.creep, BLOB_MASKS)
    yield Run("moss", plan.MOSS, ground.moss, BLOB_MASKS)
    yield Run("red rug", plan.RED_RUG, partial(ground.rug, cloth=BLOOD[0], weave=BLOOD[1]), SIDE_MASKS)
    yield Run("blue rug", plan.BLUE_RUG, partial(ground.rug, cloth=TEAL[0], weave=TEAL[1]), SIDE_MASKS)
    yield Run("pillars", plan.PILLARS, masonry.pillar)
    yield Run("shadows", plan.SHADOWS, masonry.shadow)
    yield Run("trims", plan.TRIMS, masonry.trim)


def _save(
    path: Path, image: Image.Image, properties: Sequence[tuple[range, dict[str, str]]], brushes: Sequence[Brush]
) -> None:
    """The picture, and beside it the .tsx file, which says what each tile does."""

    def add(parent: ElementTree.Element, tag: str, **values: object) -> ElementTree.Element:
        return ElementTree.SubElement(parent, tag, {key: str(value) for key, value in values.items()})

    size = {"tilewidth": TILE, "tileheight": TILE, "tilecount": COLUMNS * image.height // TILE, "columns": COLUMNS}
    root = ElementTree.Element("tileset", {k: str(v) for k, v in {"version": "1.8", "name": path.stem, **size}.items()})
    add(root, "image", source=path.name, width=image.width, height=image.height)
    for tiles, values in properties:
        for index in tiles:
            ElementTree.SubElement(add(add(root, "tile", id=index), "properties"), "property", values)
    terrains = add(root, "wangsets")
    for name, tiles, colour in brushes:
        masks = BLOB_MASKS if len(tiles) == len(BLOB_MASKS) else SIDE_MASKS
        terrain = add(terrains, "wangset", name=name, type="mixed" if masks is BLOB_MASKS else "edge", tile=tiles[0])
        add(terrain, "wangcolor", name=name, color=colour, tile=tiles[0], probability=1)
        for index, mask in zip(tiles[1:], masks[1:], strict=True):
            add(terrain, "wangtile", tileid=index, wangid=",".join(str(mask >> bit & 1) for bit in range(8)))
    ElementTree.indent(root, " ")
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
    save_file(path.with_suffix(".tsx"), text.encode())
    picture = io.BytesIO()
    image.save(picture, "PNG", optimize=True)
    save_file(path, picture.getvalue())
