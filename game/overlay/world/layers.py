"""What is drawn in the world besides a query's points. All of it comes from frames, so it needs no Game."""

import math
from collections.abc import Collection
from itertools import pairwise

import numpy as np
import pygame

from game.ai.query import BAKED_TAGS, baked_points
from game.ai.space import Floats, Grid, can_walk, path_cells
from game.overlay import colours
from game.overlay.colours import Shape, marker, stamp
from game.overlay.subject import Enemy
from game.overlay.world.canvas import Canvas
from game.overlay.world.noises import Noises
from game.overlay.world.searches import draw_searches
from game.overlay.world.squads import draw_squads
from game.records.terrain import lamps_among, light_on
from game.records.thoughts import DETAIL, DETAILS, GOAL_X, SENSING
from game.records.units import Point
from game.view.widgets import theme
from game.view.world.watched_ground import Eye, watched_ground

BAKED_SHAPES: dict[str, Shape] = {"cover": "square", "corner": "diamond", "doorway": "ring", "placed": "disc"}

_MOST_PATHS, _MOST_CONES, _MOST_GHOSTS, _MOST_LABELS = 24, 6, 40, 24
_NEW_PATHS, _PATH_TICKS = 2, 12  # Paths found in one frame, and how long one is kept.
_CLEARANCE = 0.3
_RAYS = 40


class Layers:
    def __init__(self) -> None:
        self.noises = Noises()
        self._paths: dict[int, tuple[int, Point, list[Point] | None]] = {}  # By row: when, to where, and the corners.
        self._baked: tuple[Grid | None, dict[str, Floats]] = (None, {})

    def draw(self, canvas: Canvas, shown: Collection[str]) -> None:
        if "Search" in shown and (thoughts := canvas.subject.frame.thoughts):
            draw_searches(canvas.ui.surface, canvas.camera, thoughts.searches)
        if "Baked" in shown:
            self._draw_baked(canvas)
        if "Noise" in shown:
            self.noises.draw(canvas.ui, canvas.camera, canvas.grid, canvas.subject.frame.tick)
        if "Cones" in shown:
            _draw_cones(canvas)
        if "Paths" in shown:
            self._draw_paths(canvas)
        if "Squads" in shown:
            draw_squads(canvas)
        if "Last known" in shown:
            _draw_last_known(canvas)
        if "Detail" in shown:
            _draw_detail(canvas)

    def _draw_baked(self, canvas: Canvas) -> None:
        if self._baked[0] is not canvas.grid:
            found = {tag: baked_points(canvas.grid, tag) for tag in BAKED_TAGS}
            found["placed"] = [thing.at for thing in canvas.subject.frame.stage.level.all("point")]
            self._baked = canvas.grid, {tag: np.array(points).reshape(-1, 2) for tag, points in found.items()}
        camera = canvas.camera
        left, top, right, bottom = camera.bounds(1)
        for tag, points in self._baked[1].items():
            image = marker(
                BAKED_SHAPES[tag], max(2, camera.tile_px // 8), colours.BAKED[tag], max(1, camera.tile_px // 30)
            )
            inside = points[((points > (left, top)) & (points < (right, bottom))).all(axis=1)]
            corners = inside * camera.tile_px + camera.origin - image.width // 2
            canvas.ui.surface.fblits([(image, corner) for corner in corners.tolist()])

    def _draw_paths(self, canvas: Canvas) -> None:
        frame, camera, surface = canvas.subject.frame, canvas.camera, canvas.ui.surface
        rows = canvas.rows[:_MOST_PATHS]
        goals = {row: goal for row in rows if frame.thoughts and (goal := frame.thoughts.place(GOAL_X, row))}
        self._paths = {row: path for row, path in self._paths.items() if row in goals}
        ages = {row: self._age(row, goal, frame.tick, canvas.subject.paused) for row, goal in goals.items()}
        for row in sorted(ages, key=ages.__getitem__, reverse=True)[:_NEW_PATHS]:
            if ages[row] >= _PATH_TICKS:
                self._paths[row] = frame.tick, goals[row], _corners(canvas.grid, canvas.place(row), goals[row])
        for row, (_, aimed_at, corners) in self._paths.items():
            if corners is None or math.dist(aimed_at, goals[row]) > 1 or math.dist(canvas.place(row), goals[row]) < 0.3:
                continue
            pixels = [canvas.pixel(row), *map(camera.to_screen, [*corners, goals[row]])]
            colour = colours.PATH if row == canvas.selected else theme.MUTED
            width = canvas.ui.px(2 if row == canvas.selected else 1)
            if width > 1:
                pygame.draw.lines(surface, colour, False, pixels, width)
            else:
                pygame.draw.aalines(surface, colour, False, pixels)
            stamp(surface, marker("disc", canvas.ui.px(2), colour, 1), pixels[-1])

    def _age(self, row: int, goal: Point, tick: int, paused: bool) -> float:
        if row not in self._paths or math.dist(self._paths[row][1], goal) > 1:
            return math.inf
        return abs(tick - self._paths[row][0]) * (_PATH_TICKS if paused else 1)


def draw_selection(canvas: Canvas) -> None:
    if canvas.selected is not None:
        enemy, size = Enemy(canvas.subject, canvas.selected), canvas.camera.tile_px
        if not canvas.camera.viewport.collidepoint(canvas.pixel(enemy.row)):
            _point_toward(canvas, enemy)
            return
        look = canvas.subject.frame.stage.looks.get(enemy.kind)
        radius, (x, y) = round(((look.radius if look else 0.35) + 0.25) * size), canvas.pixel(enemy.row)
        stamp(canvas.ui.surface, marker("ring", radius, theme.ACCENT_LIGHT, max(1, canvas.ui.px(2))), (x, y))
        canvas.label(enemy.name, (x, y + radius + canvas.ui.px(9)), theme.ACCENT_LIGHT)


def _point_toward(canvas: Canvas, enemy: Enemy) -> None:
    """An arrow near the edge of the view, for an enemy beyond it."""
    ui, room = canvas.ui, canvas.camera.viewport.inflate(-canvas.ui.px(96), -canvas.ui.px(64))
    if clipped := room.clipline(room.center, canvas.pixel(enemy.row)):
        place = pygame.Vector2(clipped[1])
        way = (canvas.pixel(enemy.row) - place).normalize() * ui.px(9)
        tips = [place + way, place + way.rotate(135), place + way.rotate(-135)]
        pygame.draw.polygon(ui.surface, theme.ACCENT_LIGHT, tips)
        canvas.label(enemy.name, (clipped[1][0], clipped[1][1] + ui.px(17)), theme.ACCENT_LIGHT)


def _corners(grid: Grid, start: Point, goal: Point) -> list[Point] | None:
    """Where the shortest way turns."""
    if can_walk(grid, start, goal, _CLEARANCE):
        return []
    cells = path_cells(grid, start, goal)
    if cells is None:
        return None
    corners, stops = [start], [*cells[:-1], goal]
    for here, onward in pairwise(stops):
        if math.dist(corners[-1], onward) > 8 or not can_walk(grid, corners[-1], onward, _CLEARANCE):
            corners.append(here)
    return corners[1:]


def _draw_cones(canvas: Canvas) -> None:
    camera, frame = canvas.camera, canvas.subject.frame
    nearest = (Enemy(canvas.subject, row) for row in reversed(canvas.rows[:_MOST_CONES]))
    watchers = [enemy for enemy in nearest if enemy.kind in frame.stage.looks]
    eyes = [
        Eye(*canvas.place(enemy.row), math.atan2(enemy.facing[1], enemy.facing[0]), frame.stage.looks[enemy.kind])
        for enemy in watchers
    ]
    light = light_on(canvas.grid, lamps_among(frame.snapshot.props), frame.stage.ambient_light)
    for patch in watched_ground(canvas.grid, light, eyes, _RAYS):
        enemy = watchers[patch.eye]
        chosen = enemy.row == canvas.selected
        colour = pygame.Color(theme.ALERTS[enemy.alert]).lerp(theme.INK, 0.0 if chosen else 0.35)
        outline = (patch.corners * camera.tile_px + camera.origin).tolist()
        pygame.draw.lines(canvas.ui.surface, colour, True, outline, max(1, canvas.ui.px(2 if chosen else 1)))


def _draw_last_known(canvas: Canvas) -> None:
    """Where enemies who have lost their target believe it to be."""
    thoughts, ui = canvas.subject.frame.thoughts, canvas.ui
    image = marker("diamond", max(4, canvas.camera.tile_px // 4), colours.LAST_KNOWN, max(1, ui.px(2)))
    for row in canvas.rows[:_MOST_GHOSTS] if thoughts else ():
        assert thoughts
        if not thoughts.columns[SENSING, row] and (place := Enemy(canvas.subject, row).last_known):
            x, y = canvas.camera.to_screen(place)
            stamp(ui.surface, image, (x, y))
            if row == canvas.selected:
                pygame.draw.aaline(ui.surface, colours.LAST_KNOWN, canvas.pixel(row), (x, y))
                canvas.label("last known", (x, y - image.height // 2 - ui.px(7)), colours.LAST_KNOWN)


def _draw_detail(canvas: Canvas) -> None:
    thoughts, ui = canvas.subject.frame.thoughts, canvas.ui
    if thoughts is None:
        return
    details, lift = thoughts.columns[DETAIL].tolist(), round(canvas.camera.tile_px * 0.6) + ui.px(5)
    dots = [marker("disc", ui.px(3), colour, 1) for colour in colours.DETAILS]
    places = zip(canvas.rows, (canvas.pixels[canvas.rows] - (0, lift)).tolist(), strict=True)
    if len(canvas.rows) > _MOST_LABELS:
        half = dots[0].width // 2
        ui.surface.fblits([(dots[details[row]], (x - half, y - half)) for row, (x, y) in places])
        return
    for row, (x, y) in places:
        canvas.label(DETAILS[details[row]], (x, y), colours.DETAILS[details[row]])
