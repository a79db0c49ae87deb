"""What every layer over the world draws with: the camera, and where each enemy in view is on screen."""

from dataclasses import dataclass

import numpy as np
import pygame

from game.ai.space import Floats, Grid, Ints
from game.overlay.subject import Subject
from game.records.snapshot import HEALTH
from game.records.units import Point
from game.view import Camera, Renderer
from game.view.widgets import Ui, theme


@dataclass(frozen=True)
class Canvas:
    """`rows` are the living enemies in or near the view: the selected one first, then from the middle outward."""

    ui: Ui
    camera: Camera
    subject: Subject
    grid: Grid
    places: Floats
    pixels: Ints
    rows: list[int]
    selected: int | None

    def place(self, row: int) -> Point:
        return self.places.item(0, row), self.places.item(1, row)

    def pixel(self, row: int) -> tuple[int, int]:
        x, y = self.pixels[row].tolist()
        return x, y

    def label(self, words: str, centre: tuple[int, int], colour: theme.Colour) -> None:
        room = pygame.Rect(0, 0, self.ui.px(160), self.ui.px(14)).move_to(center=centre)
        self.ui.text(words, room, colour, theme.SMALL, "centre", outlined=True)


def canvas_for(ui: Ui, subject: Subject, renderer: Renderer, camera: Camera, alpha: float, row: int | None) -> Canvas:
    places, health = renderer.playback.enemies_at(alpha), subject.frame.snapshot.enemies.columns[HEALTH]
    x, y = places[:, : len(health)]
    left, top, right, bottom = camera.bounds(3)
    near = np.flatnonzero((health[: len(x)] > 0) & (x > left) & (x < right) & (y > top) & (y < bottom))
    rows: list[int] = near[np.hypot(x[near] - camera.centre[0], y[near] - camera.centre[1]).argsort()].tolist()
    selected = row if row is not None and row < len(x) and health[row] > 0 else None
    if selected is not None:
        rows = [selected, *(other for other in rows if other != selected)]
    pixels = np.rint(places.T * camera.tile_px).astype(np.int64) + camera.origin
    return Canvas(ui, camera, subject, renderer.grid, places, pixels, rows, selected)
