"""Which cells of a map are walls, pits and low cover."""

import math
from collections import Counter
from collections.abc import Mapping

import numpy as np

from game.ai.problems import Problem, refuse
from game.content.tiled.convention import layer_terrain, object_terrain, tile_terrain
from game.content.tiled.limits import MAX_SHAPE_TESTS
from game.content.tiled.reader import Map, MapLayer, MapObject
from game.records.level import FLOOR, LOW_COVER, PIT, WALL, ThingType

_BY_RANK = (FLOOR, PIT, LOW_COVER, WALL)  # Where two meet, the later wins.
# However few cells an edge is tested against, it costs about as much as this many.
_LEAST_TESTS = 500


def _rank(mark: str | None) -> int:
    return _BY_RANK.index(mark or FLOOR)


class Terrain:
    """`roles` holds what each object would be as a Thing, by the object's `id()`."""

    def __init__(self, tiled: Map, roles: Mapping[int, ThingType]) -> None:
        self.warnings: list[Problem] = []
        self.walled: set[int] = set()  # The `id()` of each object that is a wall.
        self._map, self._roles = tiled, roles
        self._ranks = np.zeros((tiled.height, tiled.width), np.uint8)
        self._tile_ranks = np.array([_rank(tile_terrain(tile)) for tile in tiled.tiles], np.uint8)
        self._check_work()
        for layer in tiled.layers:
            self._add_tiles(layer)
            self._add_objects(layer)

    def rows(self) -> tuple[str, ...]:
        marks = np.frombuffer("".join(_BY_RANK).encode(), np.uint8)[self._ranks]
        return tuple(row.tobytes().decode() for row in marks)

    def _add_tiles(self, layer: MapLayer) -> None:
        if layer.cells is None:
            return
        by_tile = np.maximum(self._tile_ranks, _rank(layer_terrain(layer.look.name)))
        by_tile[0] = 0
        ranks = by_tile[layer.cells]
        np.maximum(self._ranks, ranks, out=self._ranks)
        if ranks.any() and max(map(abs, self._map.in_cells(layer.look.offset))) > 0.5:
            self._warn(
                f"layer '{layer.look.name}' is offset by more than half a cell, which moves its picture but not its "
                "walls, pits or cover",
                layer.look.line,
            )

    def _add_objects(self, layer: MapLayer) -> None:
        by_layer = layer_terrain(layer.look.name)
        doubtful: list[MapObject] = []
        thin: dict[object, list[MapObject]] = {}
        for entry in layer.objects:
            role, own = self._roles.get(id(entry)), object_terrain(entry)
            mark = _BY_RANK[max(_rank(by_layer), _rank(own))]
            if mark == FLOOR or role in ("player", "enemy"):
                continue
            filled = self._fill(entry, mark)
            if role and not (filled and mark == WALL):
                continue
            if mark == WALL:
                self.walled.add(id(entry))
            label = (entry.name or entry.type) if mark == WALL and own != WALL else ""
            if label:
                doubtful.append(entry)
            if not filled:  # A crowd of small zombies is one mistake, but each thin wall is its own.
                thin.setdefault(label or id(entry), []).append(entry)
        for first, *others in thin.values():
            more = f" (and {len(others)} more like it)" if others else ""
            cause = "lies outside the map" if self._is_outside(first) else "is too thin to cover the centre of any cell"
            self._warn(f"{first}{more} {cause}, so it blocks nothing", first.line)
        if doubtful:
            counts = Counter(entry.name or entry.type for entry in doubtful)
            names = [f"'{name}'" + (f" ({count})" if count > 1 else "") for name, count in counts.most_common(12)]
            listed = ", ".join(names) + (" and others" if len(counts) > len(names) else "")
            self._warn(
                f"objects on layer '{layer.look.name}' count as walls, including {listed}; move those that are not "
                "meant as walls to another layer, and give the rest the class 'wall'",
                doubtful[0].line,
            )

    def _is_outside(self, entry: MapObject) -> bool:
        left, top, right, bottom = entry.shape.bounds()
        x, y = self._map.in_cells((left, top))
        return right < 0 or bottom < 0 or x > self._map.width or y > self._map.height

    def _window(self, entry: MapObject) -> tuple[slice, slice]:
        """The rows and columns that an object may cover."""
        tiled = self._map
        left, top, right, bottom = entry.shape.bounds()
        columns = _span(left / tiled.tile_width, right / tiled.tile_width, tiled.width)
        return _span(top / tiled.tile_height, bottom / tiled.tile_height, tiled.height), columns

    def _check_work(self) -> None:
        tests = 0
        for layer in self._map.layers:
            by_layer = layer_terrain(layer.look.name)
            for entry in layer.objects:
                if by_layer or object_terrain(entry):
                    tests += max(self._ranks[self._window(entry)].size, _LEAST_TESTS) * max(4, len(entry.shape.points))
                if tests > MAX_SHAPE_TESTS:
                    message = "the wall, pit and cover objects are too many and too large; paint them as tiles instead"
                    raise refuse(message, self._map.document.file, entry.line)

    def _fill(self, entry: MapObject, mark: str) -> bool:
        """Mark the cells whose centres the object covers, and say whether there were any."""
        tiled = self._map
        rows, columns = self._window(entry)
        window = self._ranks[rows, columns]
        inside = entry.shape.contains(
            (np.arange(columns.start, columns.stop, dtype=np.float64) + 0.5) * tiled.tile_width,
            (np.arange(rows.start, rows.stop, dtype=np.float64) + 0.5) * tiled.tile_height,
        )
        window[inside] = np.maximum(window[inside], _rank(mark))
        return bool(inside.any())

    def _warn(self, message: str, line: int | None) -> None:
        self.warnings.append(Problem(message, self._map.document.file, line))


def _span(low: float, high: float, cells: int) -> slice:
    return slice(min(max(math.floor(low), 0), cells), min(max(math.ceil(high), 0), cells))
