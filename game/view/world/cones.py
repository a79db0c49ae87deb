"""Enemies' view cones, as a faint tint in the light map."""

import math

import numpy as np
import pygame

from game.ai.alerts import COMBAT
from game.ai.space import ray_lengths
from game.view.world.moment import Moment

MOST_CONES = 12
_RAYS, _LONGEST = 28, 20.0
_SPREAD = np.linspace(-0.5, 0.5, _RAYS)
_TINTS = ((170, 245, 225, 44), (255, 225, 70, 56), (255, 110, 90, 22), (225, 150, 255, 48))  # By alert.
_MOST_IN_COMBAT = 3  # One that has already seen you has little left to tell.


def draw_cones(light: pygame.Surface, moment: Moment, tiles: pygame.Rect, detail: int) -> None:
    """Draws those of the enemies nearest the middle of the view. `light` shows `tiles` at `detail` samples each."""
    x, y = moment.camera.centre
    watchers = [body for body in moment.bodies if body.health > 0 and body.look.cones]
    watchers.sort(key=lambda body: math.hypot(body.x - x, body.y - y))
    fighting = [body for body in watchers if body.alert == COMBAT][:_MOST_IN_COMBAT]
    calm = [body for body in watchers if body.alert != COMBAT][: MOST_CONES - len(fighting)]
    cones = [(body, *cone) for body in fighting + calm[::-1] for cone in body.look.cones]
    if not cones:
        return
    rows = np.array([(body.x, body.y, body.turn, reach, fov / 360) for body, reach, fov in cones])
    xs, ys, turns, reaches, widths = rows.T[..., None]
    angles = (turns + widths * _SPREAD) * math.tau
    cos, sin = np.cos(angles), np.sin(angles)
    lengths = np.minimum(ray_lengths(moment.grid, xs, ys, cos, sin, min(_LONGEST, reaches.max())), reaches)
    outlines = np.stack([xs - tiles.x + cos * lengths, ys - tiles.y + sin * lengths], axis=-1) * detail
    layer = pygame.Surface(light.size, pygame.SRCALPHA)
    shapes = [
        (_TINTS[body.alert], [((body.x - tiles.x) * detail, (body.y - tiles.y) * detail), *outline])
        for (body, _, _), outline in zip(cones, outlines.tolist(), strict=True)
    ]
    # Insides go over rims, so that only the edge of all the watched ground keeps one.
    for (red, green, blue, opacity), shape in shapes:
        pygame.draw.lines(layer, (red, green, blue, 2 * opacity), True, shape, 3)
    for tint, shape in shapes:
        pygame.draw.polygon(layer, tint, shape)
    light.blit(layer)
