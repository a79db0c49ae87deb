"""A game's walls, in its own pixels, as the grid that the AI needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..space import BLOCKS_WALK, WALL, Grid

_WALL_WORDS = re.compile(r"wall|solid|colli|obstacle|block", re.IGNORECASE)


class Walls:
    """`rects` are (left, top, width, height), as a `pygame.Rect` is, and `size` is the whole map's.

    `tile` is the pixels in one of the AI's tiles. A passage should be two of them wide, unless its walls lie on the
    grid. Raises ValueError.
    """

    def __init__(self, rects: Iterable[Any], size: Sequence[float], tile: float = 32) -> None:
        self.grid = Grid.from_rects(size, [getattr(rect, "rect", rect) for rect in rects], tile)
        self.tile = float(tile)

    @classmethod
    def from_map(cls, tiled_map: Any) -> "Walls":
        """From a `pytmx.TiledMap`: the objects, layers and tiles that are called wall, solid, collision or the like."""
        tile = tiled_map.tilewidth
        rects = list(_walls_of(tiled_map))
        if not rects:
            names = ", ".join(sorted({layer.name for layer in tiled_map.layers if layer.name}))
            raise ValueError(f"nothing in this map is called wall, solid or collision (its layers: {names})")
        return cls(rects, (tiled_map.width * tile, tiled_map.height * tiled_map.tileheight), tile)

    @classmethod
    def from_cells(cls, cells: ArrayLike, tile: float = 32) -> "Walls":
        """From rows of cells, in which anything but 0 is a wall."""
        solid = np.asarray(cells)
        if solid.ndim != 2 or solid.dtype.kind not in "biuf":
            raise ValueError("give rows of equal length, of numbers or booleans")
        return cls.from_grid(Grid(np.where(solid, WALL, 0)), tile)

    @classmethod
    def from_grid(cls, grid: Grid, tile: float = 32, pits: bool = False) -> "Walls":
        """From a `Grid` of flags, which you may go on changing. Say `pits` if it has pits and no walls."""
        if not pits and grid.flags.max(initial=0) == BLOCKS_WALK:
            raise ValueError(
                "in a Grid, 1 is a pit, which can be seen across, and this one has no walls; "
                "use Walls.from_cells(rows) if 1 means a wall, or pass pits=True"
            )
        walls = cls((), (tile, tile), tile)
        walls.grid = grid
        return walls


def _walls_of(tiled_map: Any) -> Iterator[tuple[float, float, float, float]]:
    width, height = tiled_map.tilewidth, tiled_map.tileheight
    for layer in tiled_map.layers:
        if hasattr(layer, "iter_data"):
            for column, row, gid in layer.iter_data():
                if gid and (_is_wall(layer) or _has_wall_property(tiled_map.get_tile_properties_by_gid(gid))):
                    yield column * width, row * height, width, height
        elif isinstance(layer, list):
            for thing in layer:
                # A layer of obstacles often holds the spawn points too, and those have names.
                if _is_wall(thing) or (_is_wall(layer) and not thing.name and not getattr(thing, "type", None)):
                    yield thing.x, thing.y, thing.width, thing.height


def _is_wall(element: Any) -> bool:
    names = f"{element.name} {getattr(element, 'type', '')}"
    return bool(_WALL_WORDS.search(names)) or _has_wall_property(element.properties)


def _has_wall_property(properties: dict[str, Any] | None) -> bool:
    return any(value in (True, "true") and _WALL_WORDS.search(name) for name, value in (properties or {}).items())
