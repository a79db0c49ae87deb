"""A query's points in the world, and the card that says why one of them lost."""

import pygame

from game.ai.query import Explanation, why_not
from game.overlay import colours
from game.overlay.colours import SHADES, marker, shade, stamp
from game.overlay.context import TOTAL, Context
from game.view import Camera
from game.view.widgets import Column, paragraph, theme
from game.view.widgets.layout import paragraph_height

_CARD_WIDTH, _CARD_ROW = 270, 17
_STAMPS = "overlay.stamps"
_SHARES = (2.3, 1, 1, 1.1)


def values_of(seen: Explanation, colour_by: str) -> list[float | None]:
    return [
        None if point.rejected else point.total if colour_by == TOTAL else point.scores.get(colour_by)
        for point in seen.points
    ]


def span_of(seen: Explanation, colour_by: str) -> tuple[float, float]:
    """The scores at the two ends of the colour ramp."""
    totals = [point.total for point in seen.points if point.total is not None]
    return (min(totals), max(totals)) if colour_by == TOTAL and totals else (0.0, 1.0)


def draw_points(context: Context, camera: Camera) -> None:
    ui, probe, layers, seen = context.ui, context.probe, context.choices.layers, context.probe.seen
    if not seen:
        return
    size, (left, top) = camera.tile_px, camera.origin
    unit, line = max(0.4, min(size / 40, 1.5 * ui.scale)), max(1, min(round(size / 22), ui.px(2)))
    left, top = left + round(probe.shift[0] * size), top + round(probe.shift[1] * size)
    style = context.choices.colour_by, frozenset(layers), size, unit, line
    kept = ui.memory.get(_STAMPS)
    if not kept or kept[0] is not seen or kept[1] != style:
        kept = ui.memory[_STAMPS] = seen, style, _stamps(seen, *style)
    ui.surface.fblits([(image, (left + x, top + y)) for image, x, y in kept[2]])
    if seen.best is not None and "Winner" in layers:
        stamp(
            ui.surface, marker("ring", round(12 * unit), colours.WINNER, line + 1), _pixel(context, camera, seen.best)
        )
    if probe.pin and probe.pin.index is not None:
        diamond = marker("diamond", round(15 * unit), colours.PINNED, line + 1)
        stamp(ui.surface, diamond, _pixel(context, camera, probe.pin.index))


def _stamps(
    seen: Explanation, colour_by: str, layers: frozenset[str], size: int, unit: float, line: int
) -> list[tuple[pygame.Surface, int, int]]:
    """Each marker, with its corner in pixels from the map's."""
    low, high = span_of(seen, colour_by)
    discs = [marker("disc", round(unit * (2.8 + 3.4 * step / SHADES)), shade(step), 1) for step in range(SHADES)]
    cross = marker("cross", round(3 * unit), colours.REJECTED, line)
    square = marker("square", round(9 * unit), colours.CLAIMED, line)
    stamps = []
    for point, value in zip(seen.points, values_of(seen, colour_by), strict=True):
        images = [cross] if point.rejected and "Rejected" in layers else []
        if value is not None and "Points" in layers:
            images.append(discs[round((value - low) / (high - low) * (SHADES - 1)) if high > low else -1])
        if point.holder is not None and not point.rejected and "Claimed" in layers:
            images.append(square)
        x, y = round(point.at[0] * size), round(point.at[1] * size)
        stamps += [(image, x - image.width // 2, y - image.height // 2) for image in images]
    return stamps


def point_under(context: Context, camera: Camera, pixel: tuple[int, int]) -> int | None:
    """Only a point that is drawn."""
    seen, layers = context.probe.seen, context.choices.layers
    index = context.probe.point_near(camera.to_world(pixel), max(0.3, context.ui.px(8) / camera.tile_px))
    if seen is None or index is None:
        return None
    shown = ("Rejected" if seen.points[index].rejected else "Points") in layers
    return index if shown or (index == seen.best and "Winner" in layers) else None


def verdict(context: Context, index: int) -> str:
    assert context.probe.seen
    return why_not(context.probe.seen, index, context.enemy.subject.frame.snapshot.enemies.names.__getitem__)


def draw_card(context: Context, camera: Camera, index: int, advice: str) -> None:
    """Each test's score beside the winner's."""
    ui, seen = context.ui, context.probe.seen
    assert seen
    point, winner = seen.points[index], None if seen.best is None else seen.points[seen.best]
    pixel, sentence, rim = _pixel(context, camera, index), verdict(context, index), ui.px(10)
    stamp(ui.surface, marker("ring", ui.px(9), theme.ACCENT_LIGHT, ui.px(2)), pixel)
    words = paragraph_height(ui, sentence, ui.px(_CARD_WIDTH) - 2 * rim)
    card = pygame.Rect(
        0, 0, ui.px(_CARD_WIDTH), words + ui.px(_CARD_ROW) * (len(point.scores) + 4) + 2 * rim + ui.px(10)
    )
    _place_card(card, pixel, camera.viewport.inflate(-ui.px(8), -ui.px(8)), ui.px(22))
    ui.box(card, (*theme.WELL, 240), theme.FAINT, 6)
    ui.mark("overlay.card", card)
    column = Column(ui, card.inflate(-2 * rim, -2 * rim), gap=0)
    title = "Why here?" if index == seen.best else "Why not here?"
    ui.text(title.upper(), column.row(_CARD_ROW), theme.ACCENT_LIGHT, theme.SMALL)
    paragraph(ui, column, sentence, theme.BRIGHT)
    _table_row(context, column, ("test", "weight", "here", "winner"), theme.MUTED)
    tests = dict(seen.query.tests)
    losses = {name: (winner.scores[name] - s) * tests[name].weight for name, s in point.scores.items() if winner}
    for name, score in point.scores.items():
        cells = name, f"×{tests[name].weight:g}", _number(score), _number(winner.scores[name] if winner else None)
        costliest = "cost it the most" in sentence and name == max(losses, key=losses.__getitem__)
        _table_row(context, column, cells, theme.ORANGE if costliest else theme.TEXT)
    pygame.draw.line(ui.surface, theme.EDGE, (column.area.x, column.y), (column.area.right, column.y))
    column.skip(2)
    _table_row(
        context, column, (TOTAL, "", _number(point.total), _number(winner.total if winner else None)), theme.BRIGHT
    )
    column.skip()
    ui.text(advice, column.row(_CARD_ROW), theme.MUTED, theme.SMALL)


def _place_card(card: pygame.Rect, pixel: tuple[int, int], room: pygame.Rect, gap: int) -> None:
    """Outward from the middle of the view, where the fight is, and never over its own point."""
    card.midleft = pixel[0] + gap if pixel[0] >= room.centerx else pixel[0] - gap - card.width, pixel[1]
    card.clamp_ip(room)
    if card.inflate(gap, gap).collidepoint(pixel):
        above, below = pixel[1] - gap - card.height, pixel[1] + gap
        fits_above, fits_below = above >= room.top, below + card.height <= room.bottom
        card.y = above if fits_above and (pixel[1] < room.centery or not fits_below) else below


def _table_row(context: Context, column: Column, cells: tuple[str, ...], colour: theme.Colour) -> None:
    for place, (cell, words) in enumerate(zip(column.cells(_SHARES, _CARD_ROW), cells, strict=True)):
        context.ui.text(words, cell, colour, 12, "right" if place else "left")


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def _pixel(context: Context, camera: Camera, index: int) -> tuple[int, int]:
    return camera.to_screen(context.probe.place(index))
