"""A small map of what has been explored around a player."""

import math

import numpy as np
import pygame

from game.ai.space import BLOCKS_WALK, DOOR, WALL
from game.records.terrain import ANY_HAZARD, HAZARD_FLAGS
from game.records.units import Point
from game.view.renderer import Renderer
from game.view.widgets import Ui, theme
from game.view.world.wards import WARD_COLOUR

_CLEAR = (255, 0, 255)
_COLOURS = [_CLEAR, (52, 55, 76), (132, 143, 165), (20, 24, 40), (85, 93, 117), (207, 161, 101)]
_HAZARD_COLOURS = {"loud": (104, 78, 66), "water": (28, 92, 124), "dark": (37, 21, 66)}
_COLOURS += _HAZARD_COLOURS.values()
_PROP_COLOURS = {"hive": (224, 88, 154), "pickup": theme.GOLD}


def _colour_of(flags: int) -> int:
    """An index into _COLOURS."""
    if solid := flags & ~ANY_HAZARD:
        return 5 if solid & DOOR else 2 if solid & WALL == WALL else 3 if solid == BLOCKS_WALK else 4
    return next((_COLOURS.index(colour) for name, colour in _HAZARD_COLOURS.items() if flags & HAZARD_FLAGS[name]), 1)


_COLOUR_OF_FLAGS = np.array([_colour_of(flags) for flags in range(256)], np.uint8)


def draw_minimap(ui: Ui, rect: pygame.Rect, renderer: Renderer, centre: Point) -> None:
    """Players, wards and a seen exit that are off the map's edge are shown on that edge."""
    ui.box(rect, (*theme.INK, 200), theme.EDGE, 6)
    inside, grid = rect.inflate(-ui.px(8), -ui.px(8)), renderer.grid
    cell = max(1, ui.px(3))
    # Along an axis on which the whole level fits, it stays still.
    x = grid.width / 2 if grid.width * cell <= inside.width else centre[0]
    y = grid.height / 2 if grid.height * cell <= inside.height else centre[1]
    left, top = inside.centerx - round(x * cell), inside.centery - round(y * cell)
    tiles = pygame.Rect((inside.x - left) // cell, (inside.y - top) // cell, 0, 0)
    tiles.size = math.ceil(inside.width / cell) + 1, math.ceil(inside.height / cell) + 1
    if tiles := tiles.clip(0, 0, grid.width, grid.height):
        window = slice(tiles.top, tiles.bottom), slice(tiles.left, tiles.right)
        cells = _COLOUR_OF_FLAGS[grid.flags[window]] * (renderer.sight.explored[window] | renderer.reveal)
        image = pygame.image.frombytes(cells.tobytes(), tiles.size, "P")
        image.set_palette(_COLOURS)
        image.set_colorkey(_CLEAR)
        with ui.clipped(inside):
            ui.surface.blit(pygame.transform.scale_by(image, cell), (left + tiles.x * cell, top + tiles.y * cell))

    def pin(at: Point, colour: theme.Colour, size: float, always: bool = False) -> None:
        spot = pygame.Rect(left + round(at[0] * cell), top + round(at[1] * cell), 0, 0)
        if always or inside.collidepoint(spot.topleft):
            ui.icon("dot", spot.clamp(inside).topleft, theme.INK, size + 2)
            ui.icon("dot", spot.clamp(inside).topleft, colour, size)

    for prop in renderer.snapshot.props:
        if prop.type in ("exit", *_PROP_COLOURS) and (renderer.reveal or renderer.sight.has_explored(prop.at)):
            if prop.type == "exit":
                pin(prop.at, theme.GOOD if prop.state == "open" else theme.MUTED, 8, always=True)
            elif prop.state != "dead":
                pin(prop.at, _PROP_COLOURS[prop.type], 4)
        elif prop.type == "ward" and prop.state != "dead":
            pin(prop.at, WARD_COLOUR, 10, always=True)
            pin(prop.at, theme.BRIGHT, 3, always=True)
        elif prop.type == "door" and prop.state == "locked" and renderer.sight.has_explored(prop.at):
            pin(prop.at, theme.BAD, 5)
    for player in renderer.snapshot.players:
        if player.present:
            pin(player.at, theme.PLAYERS[player.colour % len(theme.PLAYERS)], 6, always=True)
