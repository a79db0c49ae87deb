"""Futures in the world: where each enemy in view will go, where it will attack, and faintly what it would have done."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.ai.space import Floats
from game.overlay import colours
from game.overlay.colours import marker, stamp
from game.overlay.world.canvas import Canvas
from game.overlay.world.futures import Futures
from game.records.units import TICKS_PER_SECOND
from game.runner.futures import Attack, Future
from game.view.widgets import theme
from game.view.widgets.theme import Colour

_MOST_TRAILS = 24
_EVERY = 3  # Ticks between two corners of a line.
_SHORTEST = 0.15  # Tiles. An enemy that stays within this has no trail.
_DOT_GAP = 7  # Pixels, along a faint trail.
_AIM_LINE = 0.8  # Tiles.


def draw_trails(canvas: Canvas, futures: Futures) -> None:
    """While a future is unfinished, the last whole one shows dimly beneath it."""
    rows = canvas.rows[:_MOST_TRAILS][::-1]  # The selected one last, and so on top.
    newest, whole, old = futures.newest, futures.whole, futures.old
    if old:
        _draw_faint(canvas, old, rows, colours.OLD_FUTURE)
    if whole and whole is not newest and whole is not old:
        _draw_faint(canvas, whole, rows, colours.STALE_FUTURE)
    if newest is None:
        return
    for slot in range(len(canvas.subject.frame.snapshot.players)):
        _draw_trail(canvas, newest.player_trail(slot), theme.BRIGHT, 1.5)
    for row in rows:
        is_selected = row == canvas.selected
        colour = colours.SELECTED_FUTURE if is_selected else colours.FUTURE
        _draw_trail(canvas, newest.trail(row), colour, 3 if is_selected else 2)
        if row in newest.deaths:
            stamp(canvas.ui.surface, marker("cross", canvas.ui.px(5), colour), _pixel(canvas, newest, row, -1))
    for attack in newest.attacks:
        if attack.row in rows:
            _draw_attack(canvas, newest, attack)
    if first := next((attack for attack in newest.attacks if attack.row == canvas.selected), None):
        x, y = _pixel(canvas, newest, first.row, first.ahead)
        words = f"{first.name} in {first.ahead / TICKS_PER_SECOND:.1f} s"
        canvas.label(words, (x, y - canvas.ui.px(16)), colours.SELECTED_FUTURE)


def _draw_faint(canvas: Canvas, future: Future, rows: Sequence[int], colour: Colour) -> None:
    """Dotted, so that it is not taken for a path."""
    surface = canvas.ui.surface
    for row in rows:
        if line := _line(canvas, future.trail(row)):
            dot = marker("disc", max(1, canvas.ui.px(1.6)), colour, 0)
            for pixel in _spaced(line, canvas.ui.px(_DOT_GAP)):
                stamp(surface, dot, pixel)
            stamp(surface, marker("ring", canvas.ui.px(4), colour, 1), line[-1])
    for attack in future.attacks:
        if attack.row in rows:
            at = _pixel(canvas, future, attack.row, attack.ahead)
            stamp(surface, marker("burst", canvas.ui.px(5), colour, 1), at)


def _draw_trail(canvas: Canvas, trail: Floats, colour: Colour, width: float) -> None:
    """With a dot at each second, and a ring at its end."""
    ui, line = canvas.ui, _line(canvas, trail)
    if not line:
        return
    pygame.draw.lines(ui.surface, theme.INK, False, line, ui.px(width) + 2)
    pygame.draw.lines(ui.surface, colour, False, line, ui.px(width))
    pygame.draw.aalines(ui.surface, colour, False, line)
    for x, y in trail[TICKS_PER_SECOND:-1:TICKS_PER_SECOND].tolist():
        stamp(ui.surface, marker("disc", ui.px(width + 0.5), colour, 1), canvas.camera.to_screen((x, y)))
    stamp(ui.surface, marker("ring", ui.px(width + 3), colour, ui.px(2)), line[-1])


def _draw_attack(canvas: Canvas, future: Future, attack: Attack) -> None:
    ui = canvas.ui
    x, y = _pixel(canvas, future, attack.row, attack.ahead)
    if attack.aim:
        aim_x, aim_y = canvas.camera.to_screen(attack.aim)
        share = min(1.0, _AIM_LINE * canvas.camera.tile_px / max(1.0, math.hypot(aim_x - x, aim_y - y)))
        pygame.draw.aaline(ui.surface, colours.ATTACK, (x, y), (x + (aim_x - x) * share, y + (aim_y - y) * share))
    stamp(ui.surface, marker("burst", ui.px(8), colours.ATTACK, 0), (x, y))


def _line(canvas: Canvas, trail: Floats) -> list[tuple[int, int]]:
    if len(trail) < 2 or np.ptp(trail, axis=0).max() < _SHORTEST:
        return []
    corners = np.concatenate([trail[:-1:_EVERY], trail[-1:]])
    pixels = np.rint(corners * canvas.camera.tile_px).astype(np.int64) + canvas.camera.origin
    return [(x, y) for x, y in pixels.tolist()]


def _spaced(line: Sequence[tuple[int, int]], gap: int) -> list[tuple[int, int]]:
    """Evenly spaced pixels along a line."""
    x, y = np.array(line).T
    along = np.concatenate([[0.0], np.hypot(np.diff(x), np.diff(y)).cumsum()])
    stops = np.arange(gap, along[-1], gap)
    return list(zip(*(np.rint(np.interp(stops, along, axis)).astype(int).tolist() for axis in (x, y)), strict=True))


def _pixel(canvas: Canvas, future: Future, row: int, ahead: int) -> tuple[int, int]:
    x, y = future.trail(row)[ahead].tolist()
    return canvas.camera.to_screen((x, y))
