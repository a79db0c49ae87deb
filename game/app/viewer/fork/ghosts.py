"""The original's enemies, and its player, drawn faintly where a fork has them elsewhere."""

from functools import lru_cache

import numpy as np
import pygame

from game.app.viewer.transport.ruler import FORK
from game.app.viewer.viewing import Viewing
from game.overlay.colours import marker, stamp
from game.records.snapshot import HEALTH, X, Y
from game.records.units import MILLI, TICKS_PER_SECOND, Point
from game.view import Ui
from game.view.art.sprites import Frame as Sprite
from game.view.art.sprites import turn_of
from game.view.playback import Playback
from game.view.widgets import theme
from game.view.world.moment import Moment

_APART = 0.15  # Tiles.
_NAMED_FOR = 90  # Ticks after the first change in which its enemy is pointed out.


def draw_ghosts(ui: Ui, viewing: Viewing) -> None:
    show, tick, alpha = viewing.show, viewing.tick, viewing.alpha
    if not viewing.branch or not viewing.branch.start < tick <= viewing.original.last_tick:
        return
    (_, before), (stage, then) = viewing.original.history(tick, 2)
    if stage.floor != show.frame.stage.floor:
        return
    renderer, camera, now = show.renderer, show.camera, show.frame.snapshot
    playback = Playback(before)
    playback.take(then)
    moment = Moment(stage, playback, renderer.grid, renderer.sprites, None, camera, alpha)
    with ui.clipped(camera.viewport):
        for body in moment.bodies:
            row, twin = body.number, body.number < len(now.enemies.names)
            gaps = np.abs(now.enemies.columns[[X, Y], row] - then.enemies.columns[[X, Y], row]) if twin else None
            alike = gaps is not None and gaps.max() < _APART * MILLI and now.enemies.columns[HEALTH, row] > 0
            if body.health > 0 and not alike:
                if twin and now.enemies.names[row] == viewing.overlay.selected:
                    there = camera.to_screen(renderer.enemy_at(row, alpha))
                    pygame.draw.aaline(ui.surface, FORK, (body.left, body.top), there)
                _draw(
                    ui, body.sheet.frame(body.pose, body.pose_seconds, body.turn, camera.tile_px), (body.left, body.top)
                )
        places = {player.name: player.at for player in now.players}
        for player, at in moment.players:
            if _are_apart(player.at, places.get(player.name)):
                seconds, sheet = (tick - player.pose_since) / TICKS_PER_SECOND, renderer.sprites.player(player.colour)
                _draw(
                    ui, sheet.frame(player.pose, seconds, turn_of(player.facing), camera.tile_px), camera.to_screen(at)
                )


def point_out_first_change(ui: Ui, viewing: Viewing) -> None:
    change = viewing.branch.fork.first_change if viewing.branch else None
    show, names = viewing.show, viewing.show.frame.snapshot.enemies.names
    if change and 0 <= viewing.tick - change.tick < _NAMED_FOR and change.enemy in names:
        x, y = show.camera.to_screen(show.renderer.enemy_at(names.index(change.enemy), viewing.alpha))
        radius = round(0.85 * show.camera.tile_px)
        label = pygame.Rect(0, 0, ui.px(200), ui.px(16)).move_to(midbottom=(x, y - radius - ui.px(4)))
        with ui.clipped(show.camera.viewport):
            stamp(ui.surface, marker("ring", radius, FORK, ui.px(2)), (x, y))
            ui.text(f"first change: {change.what}", label, FORK, theme.SMALL, "centre", outlined=True)


def _are_apart(was: Point, now: Point | None) -> bool:
    return now is None or max(abs(was[0] - now[0]), abs(was[1] - now[1])) >= _APART


def _draw(ui: Ui, sprite: Sprite, at: tuple[int, int]) -> None:
    image, left, top = sprite
    ui.surface.blit(_faint(image), (at[0] + left, at[1] + top))


@lru_cache(maxsize=512)
def _faint(image: pygame.Surface) -> pygame.Surface:
    plain = pygame.Surface(image.size, pygame.SRCALPHA)
    plain.blit(image, (0, 0))  # Sprites are run-length coded, and `grayscale` crashes on those.
    ghost = pygame.transform.grayscale(plain)
    ghost.fill((110, 100, 130), special_flags=pygame.BLEND_RGB_ADD)
    ghost.fill((255, 225, 255, 135), special_flags=pygame.BLEND_RGBA_MULT)
    return ghost
