"""The light map: ambient light, lamps, view cones and what the players cannot see, multiplied over the picture.

It is drawn at a few samples a tile and stretched, which softens its edges. A value of 128 leaves the art as it is,
so lamps can brighten as well as darkness can dim.
"""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ai.space import Grid, Lamp
from game.records.regions import Rgb, region_named
from game.records.terrain import DARK, lamps_among
from game.view.art.stamps import add_glow
from game.view.world.cones import Cone, tint_light
from game.view.world.moment import Moment
from game.view.world.sight import IN_SIGHT, REMEMBERED
from game.view.world.visibility import DETAIL, surroundings, visible_patch

_DAY = pygame.Color(138, 135, 130)
_DARKNESS = [(255, 255, 255), (96, 80, 88)]  # What is left of the light outside it, and in it.
_LONGEST_LAMP = 32
_OWN_GLOW, _MUZZLE_FLASH = 48, (170, 130, 60)
_PROP_GLOWS = {
    "hive": (2.6, (80, 20, 60)),
    "exit": (2.6, (24, 80, 84)),
    "pickup": (1.1, (70, 66, 50)),
    "ward": (2.2, (90, 70, 30)),
}
_BLUR_GAIN = 16
_FOG_STOPS = [0, REMEMBERED * _BLUR_GAIN, IN_SIGHT * _BLUR_GAIN]
_FOG = [[round(np.interp(value, _FOG_STOPS, (0, dim, 255))) for dim in (146, 150, 178)] for value in range(256)]
_BAND_TILES = 2


class Lighting:
    def __init__(self) -> None:
        self._pools: dict[Lamp, tuple[object, pygame.Surface]] = {}

    def draw(self, surface: pygame.Surface, moment: Moment, cones: list[Cone]) -> None:
        view, size = moment.camera.viewport, moment.tile_px
        detail = DETAIL if size >= 30 else 4 if size >= 14 else 2 if size >= 10 else 1
        left, top, _, _ = moment.camera.bounds(0.5)
        tiles = pygame.Rect(math.floor(left), math.floor(top), view.width // size + 4, view.height // size + 5)
        light = pygame.Surface((tiles.width * detail, tiles.height * detail), depth=32)
        light.fill(pygame.Color(region_named(moment.stage.level.region).night).lerp(_DAY, _daylight(moment)))
        self._add_lamps(light, moment, tiles, detail)
        if moment.stage.level.hazards:
            _add_darkness(light, moment.grid, tiles, detail)
        _add_glows(light, moment, tiles, detail)
        tint_light(light, cones, tiles, detail)
        if moment.sight is not None:
            light.blit(_fog(moment.sight.knowledge(tiles, detail)), special_flags=pygame.BLEND_RGB_MULT)
        _apply(surface, light, moment.to_screen((tiles.x + 0.5 / detail, tiles.y + 0.5 / detail)), detail, size)

    def _add_lamps(self, light: pygame.Surface, moment: Moment, tiles: pygame.Rect, detail: int) -> None:
        gain = 1 - 0.8 * _daylight(moment)  # A lamp matters less by day.
        colour = region_named(moment.stage.level.region).lamp
        kept, self._pools = self._pools, {}
        for lamp in lamps_among(moment.playback.current.props):
            if lamp.radius > 0 and moment.in_view(lamp.at, lamp.radius):
                area, solid = surroundings(moment.grid, lamp.at, min(lamp.radius, _LONGEST_LAMP))
                made_for = solid.tobytes(), detail, gain, colour
                pool = kept.get(lamp)
                if pool is None or pool[0] != made_for:
                    pool = made_for, _pool_of_light(moment.grid, lamp, detail, gain, colour)
                self._pools[lamp] = pool
                corner = (area.x - tiles.x) * detail, (area.y - tiles.y) * detail
                light.blit(pool[1], corner, special_flags=pygame.BLEND_RGB_ADD)


def _apply(surface: pygame.Surface, light: pygame.Surface, corner: tuple[int, int], detail: int, tile_px: int) -> None:
    """Multiply by twice the light. Going band by band keeps the four passes in the processor's cache."""
    band = pygame.Surface(((light.width // detail - 1) * tile_px, _BAND_TILES * tile_px), depth=32)
    for row in range(0, light.height // detail - _BAND_TILES, _BAND_TILES):
        # smoothscale spreads the first sample to the last over the whole size, hence the extra row and column.
        samples = light.subsurface(0, row * detail, light.width - detail + 1, _BAND_TILES * detail + 1)
        pygame.transform.smoothscale(samples, band.size, band)
        x, y = corner[0], corner[1] + row * tile_px
        band.blit(surface, (-x, -y), special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(band, (x, y))
        surface.blit(band, (x, y), special_flags=pygame.BLEND_RGB_ADD)


def _daylight(moment: Moment) -> float:
    """Ambient light on a curve that keeps dim levels dark enough for their lamps to stand out."""
    return math.pow(max(0.0, min(1.0, moment.stage.ambient_light)), 1.3)


def _pool_of_light(grid: Grid, lamp: Lamp, detail: int, gain: float, colour: Rgb) -> pygame.Surface:
    tiles, _, shown = visible_patch(grid, lamp.at, min(lamp.radius, _LONGEST_LAMP))
    down, across = ((np.arange(count) + 0.5) / DETAIL for count in shown.shape)
    distance = np.hypot(across + tiles.x - lamp.at[0], down[:, None] + tiles.y - lamp.at[1])
    level = np.clip(lamp.strength * (1 - distance / lamp.radius), 0, 1) * _blurred(shown.astype(np.uint8)) / _BLUR_GAIN
    pool = pygame.Surface(shown.shape[::-1], depth=32)
    pygame.surfarray.blit_array(pool, (level.T[..., None] * (np.array(colour) * gain)).astype(np.uint8))
    return pool if detail == DETAIL else pygame.transform.smoothscale_by(pool, detail / DETAIL)


def _add_darkness(light: pygame.Surface, grid: Grid, tiles: pygame.Rect, detail: int) -> None:
    """Before the glows, so that a player who walks into it still sees a step or two."""
    shown = tiles.clip(0, 0, grid.width, grid.height)
    dark = grid.flags[shown.top : shown.bottom, shown.left : shown.right] & DARK != 0
    if dark.any():
        cells = pygame.image.frombytes(dark.tobytes(), shown.size, "P")
        cells.set_palette(_DARKNESS)
        shade = pygame.Surface(shown.size, depth=32)
        shade.blit(cells)
        corner = (shown.x - tiles.x) * detail, (shown.y - tiles.y) * detail
        softened = pygame.transform.box_blur(pygame.transform.scale_by(shade, detail), detail // 3)
        light.blit(softened, corner, special_flags=pygame.BLEND_RGB_MULT)


def _add_glows(light: pygame.Surface, moment: Moment, tiles: pygame.Rect, detail: int) -> None:
    own = round(_OWN_GLOW * (1 - _daylight(moment)))
    glows = [(at, 4.5, (own, own, own)) for _, at in moment.players]
    glows += [(p.at, *_PROP_GLOWS[p.type]) for p in moment.props if p.type in _PROP_GLOWS and p.state != "dead"]
    glows += [(sentry.at, *_PROP_GLOWS["pickup"]) for sentry in moment.sentries if sentry.health > 0]
    flashes = (effect for effect, _ in moment.effects("shot", 8) if moment.look_of(effect.event.by) is None)
    glows += [(effect.at, 3.5, _MUZZLE_FLASH) for effect in flashes]
    for (x, y), radius, colour in glows:
        add_glow(light, ((x - tiles.x) * detail, (y - tiles.y) * detail), radius * detail, colour)


def _fog(knowledge: NDArray[np.uint8]) -> pygame.Surface:
    fog = pygame.image.frombytes(_blurred(knowledge).tobytes(), (knowledge.shape[1], knowledge.shape[0]), "P")
    fog.set_palette(_FOG)
    coloured = pygame.Surface(fog.size, depth=32)
    coloured.blit(fog)
    return coloured


def _blurred(samples: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Weighted 1, 2, 1 along each axis, so _BLUR_GAIN times as large."""
    across = samples + samples
    across[:, 1:] += samples[:, :-1]
    across[:, :-1] += samples[:, 1:]
    both = across + across
    both[1:] += across[:-1]
    both[:-1] += across[1:]
    return both
