"""What a tool shows in the world: the cell under it, a light's reach, and patrol routes."""

import math
from collections.abc import Sequence

import pygame

from game.records.units import Point
from game.view import Camera
from game.view.widgets import Ui, theme


def draw_cell(ui: Ui, camera: Camera) -> None:
    x, y = camera.to_world(ui.mouse)
    cell = pygame.Rect(camera.to_screen((math.floor(x), math.floor(y))), (camera.tile_px,) * 2)
    pygame.draw.rect(ui.surface, theme.BRIGHT, cell, max(1, ui.px(1)))


def draw_reach(ui: Ui, camera: Camera, at: Point, radius: float) -> None:
    pygame.draw.circle(ui.surface, theme.GOLD, camera.to_screen(at), radius * camera.tile_px, max(1, ui.px(1)))


def draw_route(ui: Ui, camera: Camera, route: Sequence[Point], selected: bool) -> None:
    """A loop, since a patrol goes from its last point back to its first."""
    colour = theme.GOLD if selected else theme.MUTED
    stops = [camera.to_screen(point) for point in route]
    if len(stops) > 1:
        pygame.draw.lines(ui.surface, theme.INK, True, stops, ui.px(4))
        pygame.draw.lines(ui.surface, colour, True, stops, max(1, ui.px(2)))
    for number, stop in enumerate(stops, 1):
        badge = pygame.Rect(0, 0, ui.px(18), ui.px(18)).move_to(center=stop)
        ui.box(badge, theme.INK, colour, 9)
        ui.text(str(number), badge, colour, theme.SMALL, "centre")
