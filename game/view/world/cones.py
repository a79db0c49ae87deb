"""Enemies' view cones: a tint in the light map, and for those not yet fighting a mark on the floor as well."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from game.ai.alerts import COMBAT
from game.ai.space import Floats
from game.records.terrain import lamps_among, light_on
from game.view.world.moment import Moment
from game.view.world.watched_ground import Eye, watched_ground

MOST_CONES = 12
_RAYS = 48
_TINTS = ((170, 245, 225, 44), (255, 225, 70, 56), (255, 110, 90, 22), (225, 150, 255, 48))  # By alert.
_MOST_IN_COMBAT = 3  # One that has already seen you has little left to tell.
_FLOOR_OPACITY = 30
_RIM_OPACITY = 150


class Cone(NamedTuple):
    alert: int
    outline: Floats  # Points in tiles.


def view_cones(moment: Moment) -> list[Cone]:
    """Those of the enemies nearest the middle of the view, for the light that there is."""
    x, y = moment.camera.centre
    watchers = [body for body in moment.bodies if body.health > 0 and body.look.cones]
    watchers.sort(key=lambda body: math.hypot(body.x - x, body.y - y))
    fighting = [body for body in watchers if body.alert == COMBAT][:_MOST_IN_COMBAT]
    calm = [body for body in watchers if body.alert != COMBAT][: MOST_CONES - len(fighting)]
    bodies = fighting + calm[::-1]
    if not bodies:
        return []
    light = light_on(moment.grid, lamps_among(moment.playback.current.props), moment.stage.ambient_light)
    eyes = [Eye(body.x, body.y, body.turn * math.tau, body.look) for body in bodies]
    return [Cone(bodies[eye].alert, corners) for eye, corners in watched_ground(moment.grid, light, eyes, _RAYS)]


def tint_light(light: pygame.Surface, cones: list[Cone], tiles: pygame.Rect, detail: int) -> None:
    """`light` shows `tiles` at `detail` samples each."""
    if cones:
        layer = pygame.Surface(light.size, pygame.SRCALPHA)
        for alert, outline in cones:
            pygame.draw.polygon(layer, _TINTS[alert], ((outline - tiles.topleft) * detail).tolist())
        light.blit(layer)


def mark_floor(surface: pygame.Surface, moment: Moment, cones: list[Cone]) -> None:
    """Light only multiplies what is there, so on a dark floor a tint alone cannot be seen."""
    calm = [(alert, outline * moment.tile_px + moment.origin) for alert, outline in cones if alert != COMBAT]
    if not calm:
        return
    dot, points = moment.dot, np.vstack([pixels for _, pixels in calm])
    area = pygame.Rect(points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist())
    area = area.inflate(6 * dot, 6 * dot).clip(surface.get_clip())
    layer = pygame.Surface((area.width // dot, area.height // dot), pygame.SRCALPHA)
    shapes = [(_TINTS[alert][:3], ((pixels - area.topleft) / dot).tolist()) for alert, pixels in calm]
    # Insides go over rims, so that only the edge of all the watched ground keeps one.
    for colour, shape in shapes:
        pygame.draw.lines(layer, (*colour, _RIM_OPACITY), True, shape, 3)
    for colour, shape in shapes:
        pygame.draw.polygon(layer, (*colour, _FLOOR_OPACITY), shape)
    surface.blit(pygame.transform.scale_by(layer, dot), area)
