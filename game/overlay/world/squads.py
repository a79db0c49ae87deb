"""Squads in the world: who belongs together, who leads, each member's role, and the routes that they were given."""

from collections.abc import Iterator
from itertools import pairwise

import pygame

from game.overlay.colours import marker, stamp
from game.overlay.world.canvas import Canvas
from game.records.thoughts import SquadView
from game.view.widgets import theme

SQUAD_COLOURS = ((255, 214, 120), (150, 220, 255), (190, 240, 140), (255, 170, 210), (205, 170, 255))
_MOST_SQUADS = 12
_MOST_MEMBERS = 24  # Of one squad. A horde's links would hide it.
_ARROW_GAP = 26  # Pixels along a route, at 1280×720.
_CROWN = ((-6, 4), (-6, -4), (-3, 0), (0, -5), (3, 0), (6, -4), (6, 4))


def draw_squads(canvas: Canvas) -> None:
    for squad, members, colour in _squads_in_view(canvas):
        _draw_links(canvas, squad, members, colour)
        for _, route in squad.routes:
            pixels = [canvas.camera.to_screen(at) for at in route]
            draw_route(canvas.ui.surface, pixels, colour, canvas.ui.scale)
            for end in pixels[-1:]:
                stamp(canvas.ui.surface, marker("ring", canvas.ui.px(5), colour, max(1, canvas.ui.px(2))), end)
    draw_roles(canvas)


def draw_roles(canvas: Canvas) -> None:
    for squad, members, colour in _squads_in_view(canvas):
        _draw_roles(canvas, squad, members, colour)


def _squads_in_view(canvas: Canvas) -> Iterator[tuple[SquadView, list[int], theme.Colour]]:
    thoughts, in_view = canvas.subject.frame.thoughts, set(canvas.rows)
    squads = [squad for squad in (thoughts.squads if thoughts else ()) if in_view.intersection(squad.members)]
    for squad in squads[:_MOST_SQUADS]:
        colour = SQUAD_COLOURS[sum(map(ord, squad.name)) % len(SQUAD_COLOURS)]  # By name, so that it stays the same.
        yield squad, [row for row in squad.members[:_MOST_MEMBERS] if row < len(canvas.pixels)], colour


def draw_route(surface: pygame.Surface, pixels: list[tuple[int, int]], colour: theme.Colour, scale: float) -> None:
    """A line with arrowheads, so that its direction shows."""
    if len(pixels) < 2:
        return
    room = surface.get_clip().inflate(40, 40)
    legs = [part for start, end in pairwise(pixels) if (part := room.clipline(start, end))]
    for ink, width in ((theme.INK, round(5 * scale)), (colour, max(1, round(2 * scale)))):
        for start, end in legs:
            pygame.draw.line(surface, ink, start, end, width)
    ahead = _ARROW_GAP * scale
    for start, end in legs:
        leg = pygame.Vector2(end) - start
        while ahead < leg.length():
            way = leg.normalize()
            place = start + way * ahead
            points = [place + way.rotate(turn) * 6 * scale for turn in (0, 135, -135)]
            pygame.draw.polygon(surface, colour, points)
            pygame.draw.aalines(surface, theme.INK, True, points)
            ahead += 2 * _ARROW_GAP * scale
        ahead -= leg.length()


def _draw_links(canvas: Canvas, squad: SquadView, members: list[int], colour: theme.Colour) -> None:
    surface, dim = canvas.ui.surface, pygame.Color(colour).lerp(theme.INK, 0.3)
    ring = marker("ring", max(3, round(canvas.camera.tile_px * 0.42)), colour, 1)
    for row in members:
        if squad.leader in members and (link := surface.get_clip().clipline(*map(canvas.pixel, (squad.leader, row)))):
            pygame.draw.aaline(surface, dim, *link)
        stamp(surface, ring, canvas.pixel(row))


def _draw_roles(canvas: Canvas, squad: SquadView, members: list[int], colour: theme.Colour) -> None:
    """A label that would cover another is left out: members who stand together mostly share a role."""
    ui, reach = canvas.ui, round(canvas.camera.tile_px * 0.5)
    taken: list[pygame.Rect] = []
    for row in members:
        x, y = canvas.pixel(row)
        if row == squad.leader:
            crown = [(x - reach - ui.px(4 - across), y - reach + ui.px(down)) for across, down in _CROWN]
            pygame.draw.polygon(ui.surface, colour, crown)
            pygame.draw.aalines(ui.surface, theme.INK, True, crown)
        words = squad.role_of(row).replace("_", " ")
        below = reach + ui.px(27 if row == canvas.selected else 7)  # The selected one's name comes first.
        room = pygame.Rect(0, 0, ui.text_width(words, theme.SMALL), ui.px(11)).move_to(center=(x, y + below))
        if words and room.collidelist(taken) < 0:
            taken.append(room)
            canvas.label(words, room.center, colour)
