"""The floor and walls: a level's own scenery or the built-in tiles, with any cells that were painted since."""

import numpy as np
import pygame
from msgspec.structs import replace

from game.ai.problems import BadInput, Problem
from game.ai.space import BLOCKS_SIGHT, BLOCKS_WALK
from game.records.autotile import marks_of, rows_of, terrain_scenery
from game.records.bundle import Bundle
from game.records.level import Level
from game.records.scenery import Scenery, TileLayer, pack_cells
from game.view.maps.scenery import SceneryPainter
from game.view.world.moment import Moment

Edits = tuple[tuple[int, int, str], ...]


class Ground:
    def __init__(self, level: Level, bundle: Bundle) -> None:
        self.problems: list[Problem] = []
        self._level, self._bundle = level, bundle
        self._made_for: tuple[Edits, int] | None = None
        self._sceneries: list[Scenery] = []
        self._painters: list[SceneryPainter] = []

    def draw(self, surface: pygame.Surface, moment: Moment) -> None:
        edits = moment.playback.current.edits
        if self._made_for != (edits, moment.tile_px):
            if self._made_for is None or self._made_for[0] != edits:
                self._sceneries = _sceneries(self._level, edits)
            self._made_for = edits, moment.tile_px
            try:
                self._painters = [SceneryPainter(each, self._bundle, moment.tile_px) for each in self._sceneries]
            except BadInput as error:
                self._painters, self.problems = [], list(error.problems)
        for painter in self._painters:
            painter.draw(surface, (-moment.origin[0], -moment.origin[1]), moment.seconds)
        if not self._painters:
            _draw_plainly(surface, moment)


def _sceneries(level: Level, edits: Edits) -> list[Scenery]:
    """Back to front."""
    if level.scenery and not edits:
        return [level.scenery]
    before = marks_of(level.rows)
    marks = before.copy()
    for column, row, mark in edits:
        marks[row, column] = mark
    tiled = terrain_scenery(rows_of(marks), hazards=level.hazards, region=level.region)
    if not level.scenery:
        return [tiled]
    painted = (marks != before).astype(np.uint32)
    patches = (
        TileLayer(pack_cells(tiled.cells(each) * painted)) for each in tiled.layers if isinstance(each, TileLayer)
    )
    return [level.scenery, replace(tiled, layers=tuple(patches))]


def _draw_plainly(surface: pygame.Surface, moment: Moment) -> None:
    """Flat colours keep a level playable when its tiles cannot be read."""
    left, top, right, bottom = (max(0, int(edge)) for edge in moment.camera.bounds(1))
    flags = moment.grid.flags[top:bottom, left:right].T
    if flags.size:
        shades = np.where(flags & BLOCKS_SIGHT, 110, np.where(flags & BLOCKS_WALK, 20, 56))
        cells = pygame.surfarray.make_surface((shades[..., None] + np.array([0, 4, 22])).astype(np.uint8))
        surface.blit(pygame.transform.scale_by(cells, moment.tile_px), moment.to_screen((left, top)))
