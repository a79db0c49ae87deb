"""Which cells of a map are walls, pits and low cover, and which have a hazard."""

import math
from collections import Counter
from collections.abc import Mapping

import numpy as np

from game.ai.problems import Problem, refuse
from game.content.tiled import collision
from game.content.tiled.barriers import Cell, Cut, cuts, fill_cuts, is_barrier, span
from game.content.tiled.convention import layer_terrain, object_terrain, property_terrain, tile_hazard, tile_terrain
from game.content.tiled.limits import MAX_SHAPE_TESTS
from game.content.tiled.reader import Map, MapLayer, MapObject
from game.content.tiled.shapes import Mask, Shape
from game.records.autotile import rows_of
from game.records.level import FLOOR, LOW_COVER, PIT, WALL, ThingType
from game.records.units import Point, cell_of

_BY_RANK = (FLOOR, PIT, LOW_COVER, WALL)  # Where two meet, the later wins.
# Work is counted in tests of one cell's centre against one edge.
_LEAST_TESTS = 500  # However few cells an edge is tested against.
_TESTS_PER_CUT = 100
_SMALLEST_IN_TILE = 0.5  # Cells. A smaller shape in a tile's corner is a speck.
_TILE_REACH = 64  # Cells. A tile is not drawn further than this from its own.
_CELL = (1.0, 1.0)


def _rank(mark: str | None) -> int:
    return _BY_RANK.index(mark or FLOOR)


def _layer_rank(layer: MapLayer) -> int:
    return _rank(layer_terrain(layer.look.name) or property_terrain(dict(layer.look.properties)))


class Terrain:
    """`roles` holds what each object would be as a Thing, by the object's `id()`."""

    def __init__(self, tiled: Map, roles: Mapping[int, ThingType]) -> None:
        self.warnings: list[Problem] = []
        self.walled: set[int] = set()  # The `id()` of each object that is a wall.
        self._map, self._roles = tiled, roles
        self._pixels = (float(tiled.tile_width), float(tiled.tile_height))
        self._last = (tiled.width - 1, tiled.height - 1)
        self._ranks = np.zeros((tiled.height, tiled.width), np.uint8)
        self._tile_ranks = np.array([_rank(tile_terrain(tile)) for tile in tiled.tiles], np.uint8)
        self._barriers: dict[Cut, int] = {}
        self._other_cuts: dict[Cut, int] = {}
        self._tests = 0
        for layer in tiled.layers:  # Objects are counted first, so that too many are refused at once.
            for entry in layer.objects:
                if _layer_rank(layer) or object_terrain(entry):
                    self._count_shape(entry.shape, self._pixels, entry.line)
        for layer in tiled.layers:
            self._add_tiles(layer)
            self._add_objects(layer)
        things = (
            entry for layer in tiled.layers for entry in layer.objects if roles.get(id(entry), "light") != "light"
        )
        occupied = {cell_of(tiled.in_cells(entry.shape.centre)) for entry in things}
        fill_cuts(self._ranks, self._barriers, self._other_cuts, occupied)

    def rows(self) -> tuple[str, ...]:
        marks = np.frombuffer("".join(_BY_RANK).encode(), np.uint8)[self._ranks]
        return tuple(row.tobytes().decode() for row in marks)

    def hazards(self) -> tuple[str, ...]:
        """Where layers differ, the upper one wins."""
        by_tile = np.array([FLOOR, *map(tile_hazard, self._map.tiles[1:])])
        marks = np.full(self._ranks.shape, FLOOR)
        for layer in self._map.layers if (by_tile != FLOOR).any() else ():
            if layer.cells is not None:
                marks = np.where((by_tile[layer.cells] != FLOOR) & (self._ranks == 0), by_tile[layer.cells], marks)
        return rows_of(marks) if (marks != FLOOR).any() else ()

    def _add_tiles(self, layer: MapLayer) -> None:
        if layer.cells is None:
            return
        by_tile = np.maximum(self._tile_ranks, _layer_rank(layer))
        by_tile[0] = 0
        ranks = by_tile[layer.cells]
        shaped = np.array([bool(tile.collision) for tile in self._map.tiles]) & (by_tile == 0)
        for index in np.unique(layer.cells[shaped[layer.cells]]).tolist():
            rows, columns = np.nonzero(layer.cells == index)
            self._count(layer.cells.size // 10, layer.look.line)
            for mark, shape in collision.in_first_cell(self._map, self._map.tiles[index]):
                for right, down in self._footprint(shape, layer.look.line):
                    self._count(4 * max(len(rows), _LEAST_TESTS), layer.look.line)
                    x, y = columns + right, rows + down
                    on_map = (x >= 0) & (x < self._map.width) & (y >= 0) & (y < self._map.height)
                    cells = y[on_map], x[on_map]
                    ranks[cells] = np.maximum(ranks[cells], _rank(mark))
        np.maximum(self._ranks, ranks, out=self._ranks)
        if ranks.any() and max(map(abs, self._map.in_cells(layer.look.offset))) > 0.5:
            self._warn(
                f"layer '{layer.look.name}' is offset by more than half a cell, which moves its picture but not its "
                "walls, pits or cover",
                layer.look.line,
            )

    def _footprint(self, shape: Shape, line: int | None) -> set[Cell]:
        """The cells that a collision shape takes, counted from its tile's own."""
        first, last = (-_TILE_REACH, -_TILE_REACH), (_TILE_REACH, _TILE_REACH)
        columns, rows = shape.window(_CELL, first, last)
        self._count(max(len(rows) * len(columns), _LEAST_TESTS) * len(shape.points), line)
        cells = {(columns[x], rows[y]) for y, x in np.argwhere(_centres(shape, _CELL, columns, rows)).tolist()}
        outline = shape.outline()
        if not cells or is_barrier(outline, covers_a_centre=True):
            cells |= {cut.near for cut in self._cuts(outline, first, last, line) if cells.isdisjoint(cut)}
        if not cells and rows and columns and span(outline) >= _SMALLEST_IN_TILE:
            cells.add(cell_of(shape.centre))
        return cells

    def _add_objects(self, layer: MapLayer) -> None:
        by_layer = _layer_rank(layer)
        doubtful: list[MapObject] = []
        idle: dict[object, list[MapObject]] = {}
        for entry in layer.objects:
            role, own = self._roles.get(id(entry)), object_terrain(entry)
            mark = _BY_RANK[max(by_layer, _rank(own))]
            if mark == FLOOR and not role:
                for own_mark, shape in collision.on_object(self._map, entry):
                    self._count_shape(shape, _CELL, entry.line)
                    self._cut(shape, _CELL, own_mark, self._fill(shape, _CELL, own_mark), entry.line)
            if mark == FLOOR or role in ("player", "enemy"):
                continue
            filled = self._fill(entry.shape, self._pixels, mark)
            if role and not (filled and mark == WALL):
                continue
            if mark == WALL:
                self.walled.add(id(entry))
            label = (entry.name or entry.type) if mark == WALL and own != WALL else ""
            if label:
                doubtful.append(entry)
            # A crowd of small zombies is one mistake, but each small wall is its own.
            if not self._cut(entry.shape, self._pixels, mark, filled, entry.line) and not filled:
                idle.setdefault((label or id(entry), self._why_idle(entry)), []).append(entry)
        for first, *others in idle.values():
            more = f" (and {len(others)} more like it)" if others else ""
            if cause := self._why_idle(first):
                self._warn(f"{first}{more} {cause}", first.line)
        if doubtful:
            counts = Counter(entry.name or entry.type for entry in doubtful)
            names = [f"'{name}'" + (f" ({count})" if count > 1 else "") for name, count in counts.most_common(12)]
            listed = ", ".join(names) + (" and others" if len(counts) > len(names) else "")
            self._warn(
                f"objects on layer '{layer.look.name}' count as walls, including {listed}; move those that are not "
                "meant as walls to another layer, and give the rest the class 'wall'",
                doubtful[0].line,
            )

    def _why_idle(self, entry: MapObject) -> str:
        """Empty for one on the map's edge, which blocks anyway."""
        bounds, width, height = entry.shape.bounds(), self._map.width, self._map.height
        (left, top), (right, bottom) = self._map.in_cells(bounds[:2]), self._map.in_cells(bounds[2:])
        if right < 0 or bottom < 0 or left > width or top > height:
            return "lies outside the map, so it blocks nothing"
        if right <= 0.5 or bottom <= 0.5 or left > width - 0.5 or top > height - 0.5:
            return ""
        return "is too small to cover the centre of any cell, so by itself it blocks nothing"

    def _fill(self, shape: Shape, cell: Point, mark: str) -> bool:
        """Mark the cells whose centres a shape covers, and say if there were any. `cell` is a cell's size to it."""
        columns, rows = shape.window(cell, (0, 0), self._last)
        window = self._ranks[rows.start : rows.stop, columns.start : columns.stop]
        inside = _centres(shape, cell, columns, rows)
        window[inside] = np.maximum(window[inside], _rank(mark))
        return bool(inside.any())

    def _cut(self, shape: Shape, cell: Point, mark: str, filled: bool, line: int | None) -> bool:
        """Note the links that a shape cuts, and say if it is a barrier across any."""
        if filled and shape.form == "rectangle" and not shape.degrees % 90:
            return False  # It covers an end of each.
        outline = tuple((x / cell[0], y / cell[1]) for x, y in shape.outline())
        found = self._cuts(outline, (0, 0), self._last, line)
        barrier = bool(found) and is_barrier(outline, filled)
        noted = self._barriers if barrier else self._other_cuts
        noted.update({cut: max(_rank(mark), noted.get(cut, 0)) for cut in found})
        return barrier

    def _cuts(self, outline: tuple[Point, ...], first: Cell, last: Cell, line: int | None) -> list[Cut]:
        steps = np.minimum(np.abs(np.diff(np.reshape(outline, (-1, 2)), axis=0)), np.subtract(last, first) + 1)
        self._count(_TESTS_PER_CUT * math.ceil(steps.sum()), line)
        return cuts(outline, first, last)

    def _count_shape(self, shape: Shape, cell: Point, line: int | None) -> None:
        columns, rows = shape.window(cell, (0, 0), self._last)
        self._count(max(len(rows) * len(columns), _LEAST_TESTS) * max(4, len(shape.points)), line)

    def _count(self, tests: int, line: int | None) -> None:
        self._tests += tests
        if self._tests > MAX_SHAPE_TESTS:
            message = "the wall, pit and cover objects are too many and too large; paint them as tiles instead"
            raise refuse(message, self._map.document.file, line)

    def _warn(self, message: str, line: int | None) -> None:
        self.warnings.append(Problem(message, self._map.document.file, line))


def _centres(shape: Shape, cell: Point, columns: range, rows: range) -> Mask:
    return shape.contains(
        (np.arange(columns.start, columns.stop, dtype=np.float64) + 0.5) * cell[0],
        (np.arange(rows.start, rows.stop, dtype=np.float64) + 0.5) * cell[1],
    )
