"""Which cells of a map are walls, pits and low cover, and which have a hazard."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from game.ai.problems import Problem
from game.content.tiled import collision
from game.content.tiled.barriers import Cut, chained, fill_cuts, is_barrier, span
from game.content.tiled.collision import CELL
from game.content.tiled.convention import layer_terrain, object_terrain, property_terrain, tile_hazard, tile_terrain
from game.content.tiled.reader import Map, MapLayer, MapObject
from game.content.tiled.shape_work import LEAST_TESTS, ShapeWork
from game.content.tiled.shapes import Shape
from game.records.autotile import rows_of
from game.records.level import FLOOR, LOW_COVER, PIT, WALL, ThingType
from game.records.units import Point, cell_of

_BY_RANK = (FLOOR, PIT, LOW_COVER, WALL)  # Where two meet, the later wins.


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
        self._work = ShapeWork(tiled.document.file)
        for layer in tiled.layers:  # Objects are counted first, so that too many are refused at once.
            for entry in layer.objects:
                if _layer_rank(layer) or object_terrain(entry):
                    self._work.window(entry.shape, self._pixels, (0, 0), self._last, entry.line)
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
            self._work.add(layer.cells.size // 10, layer.look.line)
            for mark, shape in collision.in_first_cell(self._map, self._map.tiles[index]):
                for right, down in collision.footprint(shape, self._work, layer.look.line):
                    self._work.add(4 * max(len(rows), LEAST_TESTS), layer.look.line)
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

    def _add_objects(self, layer: MapLayer) -> None:
        by_layer = _layer_rank(layer)
        doubtful: list[MapObject] = []
        idle: list[tuple[MapObject, str, str]] = []  # With its mark and label.
        for entry in layer.objects:
            role, own = self._roles.get(id(entry)), object_terrain(entry)
            mark = _BY_RANK[max(by_layer, _rank(own))]
            if mark == FLOOR and not role:
                for own_mark, shape in collision.on_object(self._map, entry):
                    self._work.window(shape, CELL, (0, 0), self._last, entry.line)
                    self._cut(shape, CELL, own_mark, self._fill(shape, CELL, own_mark), entry.line)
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
            if not self._cut(entry.shape, self._pixels, mark, filled, entry.line) and not filled:
                idle.append((entry, mark, label))
        self._settle_idle(idle)
        if doubtful:
            counts = Counter(entry.name or entry.type for entry in doubtful)
            names = [f"'{name}'" + (f" ({count})" if count > 1 else "") for name, count in counts.most_common(12)]
            listed = ", ".join(names) + (" and others" if len(counts) > len(names) else "")
            self._warn(
                f"objects on layer '{layer.look.name}' count as walls, including {listed}; move those that are not "
                "meant as walls to another layer, and give the rest the class 'wall'",
                doubtful[0].line,
            )

    def _settle_idle(self, idle: list[tuple[MapObject, str, str]]) -> None:
        """Objects that block nothing by themselves are either pieces of one barrier, or worth a warning."""
        outlines = [_outline(entry.shape, self._pixels) for entry, _, _ in idle]
        small = [index for index, outline in enumerate(outlines) if outline and span(outline) < 1]
        pieces = {small[place] for place in chained([outlines[index] for index in small])}
        alike: dict[object, list[MapObject]] = {}
        for index, (entry, mark, label) in enumerate(idle):
            if index in pieces:
                _note(self._barriers, self._work.cuts(outlines[index], (0, 0), self._last, entry.line), mark)
            elif cause := self._why_idle(entry):
                # A crowd of small zombies is one mistake, but each small wall is its own.
                alike.setdefault((label or id(entry), cause), []).append(entry)
        for first, *others in alike.values():
            more = f" (and {len(others)} more like it)" if others else ""
            self._warn(f"{first}{more} {self._why_idle(first)}", first.line)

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
        inside = shape.centres(cell, columns, rows)
        window[inside] = np.maximum(window[inside], _rank(mark))
        return bool(inside.any())

    def _cut(self, shape: Shape, cell: Point, mark: str, filled: bool, line: int | None) -> bool:
        """Note the links that a shape cuts, and say if it is a barrier across any."""
        if filled and shape.form == "rectangle" and not shape.degrees % 90:
            return False  # It covers an end of each.
        outline = _outline(shape, cell)
        found = self._work.cuts(outline, (0, 0), self._last, line)
        barrier = bool(found) and is_barrier(outline, filled)
        _note(self._barriers if barrier else self._other_cuts, found, mark)
        return barrier

    def _warn(self, message: str, line: int | None) -> None:
        self.warnings.append(Problem(message, self._map.document.file, line))


def _outline(shape: Shape, cell: Point) -> tuple[Point, ...]:
    return tuple((x / cell[0], y / cell[1]) for x, y in shape.outline())


def _note(ranks: dict[Cut, int], found: list[Cut], mark: str) -> None:
    ranks.update({cut: max(_rank(mark), ranks.get(cut, 0)) for cut in found})
