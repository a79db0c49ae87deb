"""A plan of what the game understood of a level, for its designer."""

from collections import Counter

import numpy as np
import pygame

from game.ai.query import baked_points
from game.ai.space import Grid
from game.records.level import FLOOR, HAZARDS, LOW_COVER, PIT, WALL, Level, Thing
from game.records.terrain import HAZARD_FLAGS, lamps_among, level_grid, light_on
from game.records.units import Point
from game.view.maps.level_symbols import BAKED, THINGS, Symbol, symbol_image
from game.view.widgets import text, theme

_MARGIN, _LEGEND_WIDTH, _ROW, _SWATCH = 40, 230, 26, 18
_PLAN_PX, _SMALLEST_CELL, _LARGEST_CELL = 1500, 6, 40
_LABELLED_CELL = 16  # In smaller cells, labels would hide the map.
_PAPER = theme.PANEL[:3]
_DARK_FLOOR, _LIT_FLOOR = (132, 141, 164), (244, 236, 208)
_TERRAIN = {WALL: ("Wall", (52, 55, 76)), PIT: ("Pit", (6, 5, 10)), LOW_COVER: ("Low cover", (114, 73, 47))}
_HAZARDS = {
    "loud": ("Loud floor", (222, 170, 120)),
    "water": ("Water", (96, 178, 204)),
    "dark": ("Darkness", (98, 84, 134)),
}

_Entry = tuple[pygame.Surface, str, int | None]  # A legend's swatch, label and count.


def level_picture(level: Level) -> pygame.Surface:
    """Walls, pits, cover, light, things, routes and baked points, with rulers in tiles and a legend."""
    cell = min(max(_PLAN_PX // max(level.width, level.height), _SMALLEST_CELL), _LARGEST_CELL)
    grid = level_grid(level)
    baked = {tag: baked_points(grid, tag) for tag in BAKED}
    plan = _ground(level, grid, cell)
    _draw_marks(plan, level, baked, cell)
    legend = _legend(level, baked)
    size = (plan.width + legend.width + 2 * _MARGIN, max(plan.height, legend.height) + 2 * _MARGIN)
    picture = pygame.Surface(size, 0, 32)
    picture.fill(_PAPER)
    picture.blit(plan, (_MARGIN, _MARGIN))
    picture.blit(legend, (plan.width + _MARGIN * 3 // 2 + 4, _MARGIN))
    _draw_rulers(picture, level, cell)
    return picture


def _ground(level: Level, grid: Grid, cell: int) -> pygame.Surface:
    light = light_on(grid, lamps_among(level.things), level.light).reshape(-1, grid.stride)[1:-1, 1:-1, None]
    colours = (np.array(_DARK_FLOOR) * (1 - light) + np.array(_LIT_FLOOR) * light).astype(np.uint8)
    marks = np.frombuffer("".join(level.rows).encode(), np.uint8).reshape(level.height, level.width)
    for name, (_, colour) in _HAZARDS.items():
        colours[grid.flags & HAZARD_FLAGS[name] != 0] = colour
    for mark, (_, colour) in _TERRAIN.items():
        colours[marks == ord(mark)] = colour
    cells = pygame.surfarray.make_surface(colours.swapaxes(0, 1))
    plan = pygame.transform.scale(cells, (level.width * cell, level.height * cell))
    for x in range(0, plan.width, cell):
        plan.fill((236, 236, 236), (x, 0, 1, plan.height), pygame.BLEND_RGB_MULT)
    for y in range(0, plan.height, cell):
        plan.fill((236, 236, 236), (0, y, plan.width, 1), pygame.BLEND_RGB_MULT)
    return plan


def _draw_marks(plan: pygame.Surface, level: Level, baked: dict[str, list[Point]], cell: int) -> None:
    def put(image: pygame.Surface, at: Point) -> None:
        plan.blit(image, image.get_rect(center=(round(at[0] * cell), round(at[1] * cell))))

    for tag, points in baked.items():
        image = symbol_image(BAKED[tag], max(2, round(BAKED[tag].size * cell)))
        for point in points:
            put(image, point)
    for route in dict.fromkeys(thing.route for thing in level.things if thing.route):
        stops = [(x * cell, y * cell) for x, y in route]
        pygame.draw.lines(plan, theme.BLOOD, False, stops + stops[:1], 2)
        for stop in stops:
            pygame.draw.aacircle(plan, theme.BLOOD, stop, max(2, cell // 7))
    for thing_type, symbol in THINGS.items():
        for thing in level.things:
            if thing.type == thing_type:
                put(symbol_image(symbol, round(symbol.size * max(cell, 11)), _turn(level, thing)), thing.at)
    for thing in level.things if cell >= _LABELLED_CELL else ():
        if thing.kind:
            label = text.render(text.shorten(thing.kind, 12, 120), 12, theme.BRIGHT)
            place = label.get_rect(midtop=(thing.at[0] * cell, (thing.at[1] + 0.6) * cell)).inflate(6, 0)
            place.clamp_ip(plan.get_rect())
            pygame.draw.rect(plan, _PAPER, place, border_radius=3)
            plan.blit(label, place.move(3, 0))


def _turn(level: Level, thing: Thing) -> Point:
    """An enemy points where it faces, and a door lies along its wall."""
    column, row = int(thing.at[0]), int(thing.at[1])
    if thing.type in ("door", "gate") and row > 0 and level.rows[row - 1][column] == WALL:
        return 0.0, 1.0
    return thing.facing if thing.type == "enemy" else (1.0, 0.0)


def _draw_rulers(picture: pygame.Surface, level: Level, cell: int) -> None:
    step = next(step for step in (1, 2, 5, 10, 20) if step * cell >= 60)
    for column in range(0, level.width + 1, step):
        label, x = text.render(str(column), 12, theme.MUTED), _MARGIN + column * cell
        picture.blit(label, label.get_rect(midbottom=(x, _MARGIN - 7)))
        picture.fill(theme.MUTED, (x, _MARGIN - 5, 1, 5))
    for row in range(0, level.height + 1, step):
        label, y = text.render(str(row), 12, theme.MUTED), _MARGIN + row * cell
        picture.blit(label, label.get_rect(midright=(_MARGIN - 8, y)))
        picture.fill(theme.MUTED, (_MARGIN - 5, y, 5, 1))


def _legend(level: Level, baked: dict[str, list[Point]]) -> pygame.Surface:
    def marked(symbol: Symbol, count: int) -> _Entry:
        swatch = _swatch(_LIT_FLOOR if symbol in BAKED.values() else _PAPER, edged=False)
        image = symbol_image(symbol, 10 if symbol in BAKED.values() else _SWATCH - 2)
        swatch.blit(image, image.get_rect(center=swatch.get_rect().center))
        return swatch, symbol.label, count

    cells, things = (
        Counter("".join(level.rows) + "".join(level.hazards).replace(FLOOR, "")),
        Counter[str](thing.type for thing in level.things),
    )
    route = _swatch(_LIT_FLOOR, edged=False)
    route.fill(theme.BLOOD, (0, _SWATCH // 2 - 1, _SWATCH, 2))
    sections: list[list[_Entry]] = [
        [
            (_swatch(_LIT_FLOOR), "Floor", cells[FLOOR]),
            (_swatch(_DARK_FLOOR), "Floor in the dark", None),
            *((_swatch(colour), label, cells[mark]) for mark, (label, colour) in _TERRAIN.items()),
            *((_swatch(colour), label, cells[HAZARDS[name]]) for name, (label, colour) in _HAZARDS.items()),
        ],
        [
            *(marked(symbol, things[name]) for name, symbol in reversed(THINGS.items())),
            (route, "Patrol route", sum(bool(thing.route) for thing in level.things)),
        ],
        [marked(BAKED[tag], len(points)) for tag, points in baked.items()],
    ]
    legend = pygame.Surface((_LEGEND_WIDTH - 12, _ROW * (3 + sum(map(len, sections)))), 0, 32)
    legend.fill(_PAPER)
    legend.blit(text.render(text.shorten(level.name, 20, legend.width), 20, theme.BRIGHT))
    summary = f"{level.width}×{level.height} tiles, ambient light {round(level.light, 2):g}"
    legend.blit(text.render(summary, 13, theme.MUTED), (0, _ROW))
    y = _ROW * 3 // 2
    for section in sections:
        y += _ROW // 2
        for swatch, label, count in section:
            colour = theme.FAINT if count == 0 else theme.TEXT
            legend.blit(swatch, (0, y))
            legend.blit(text.render(label, 14, colour), (_SWATCH + 10, y + 1))
            if count is not None:
                number = text.render(f"{count:,}", 14, colour)
                legend.blit(number, number.get_rect(topright=(legend.width, y + 1)))
            y += _ROW
    return legend


def _swatch(colour: theme.Colour, edged: bool = True) -> pygame.Surface:
    swatch = pygame.Surface((_SWATCH, _SWATCH), 0, 32)
    swatch.fill(colour)
    if edged:
        pygame.draw.rect(swatch, theme.FAINT, swatch.get_rect(), 1)
    return swatch
