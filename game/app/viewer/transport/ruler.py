"""The top of the timeline: times, how far the game is simulated, and marks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.overlay.colours import Shape, marker, stamp
from game.records.units import TICKS_PER_SECOND
from game.view.widgets import Ui, theme
from game.view.widgets.theme import Colour

FORK = (255, 120, 215)
MARK_LOOKS: dict[str, tuple[Shape, Colour]] = {
    "noticed": ("diamond", theme.GOLD),
    "alarm": ("ring", theme.VIOLET),
    "hurt": ("disc", theme.BAD),
    "death": ("cross", theme.BRIGHT),
    "edit": ("square", theme.ACCENT_LIGHT),
    "floor": ("square", theme.MUTED),
    "end": ("square", theme.MUTED),
    "fault": ("cross", theme.ORANGE),
    "gap": ("cross", theme.BAD),
}
FLAGS = {"bookmark": theme.ACCENT_LIGHT, "finding": theme.ORANGE, "fork": FORK}
_OF_THE_GAME = ("bookmark", "fork", "edit")
_MOST_TOLD = 6
_LOST = (48, 20, 26)
_LOST_HATCH = (150, 58, 66)


class Spot(NamedTuple):
    """Something on the ruler that a click goes to."""

    tick: int
    type: str
    text: str
    who: tuple[str, ...] = ()


def spots(viewing: Viewing) -> Iterator[Spot]:
    """Those in view, the most notable last."""
    reel, branch, stretch = viewing.reel, viewing.branch, viewing.stretch
    found = [Spot(*mark) for mark in reel.marks if stretch.first <= mark.tick <= stretch.last]
    found.sort(key=lambda spot: spot.type != "hurt")
    found += [Spot(f.start, "finding", f"{f.enemy} {f.text}", (f.enemy,)) for f in reel.findings]
    found += [Spot(mark.tick, "bookmark", mark.note or "bookmark") for mark in reel.bookmarks]
    for gap in viewing.original.replay.gaps:
        found.append(Spot(reel.nearest(gap.first, backward=True), "gap", f"damage has cost {gap}"))
    if branch:
        change = branch.fork.first_change
        found.append(Spot(branch.start, "fork", "the fork starts"))
        for mark in branch.partings:
            found.append(
                Spot(mark.tick, "fork", mark.note, (change.enemy,) if change and change.tick == mark.tick else ())
            )
    return (spot for spot in found if stretch.first <= spot.tick <= stretch.last)


def spots_by_row(viewing: Viewing) -> dict[str, list[Spot]]:
    """Each enemy's own, by its name. Those of the whole game are under ""."""
    players = {player.name for player in viewing.show.frame.snapshot.players}
    rows: dict[str, list[Spot]] = {}
    for spot in spots(viewing):
        enemies = [] if spot.type in _OF_THE_GAME else [name for name in spot.who if name not in players]
        for name in enemies or [""]:
            rows.setdefault(name, []).append(spot)
    return rows


def spots_near(ui: Ui, viewing: Viewing, row: Sequence[Spot], track: pygame.Rect, x: int) -> list[Spot]:
    """The nearest first."""
    gaps = ((abs(viewing.stretch.x_of(spot.tick, track) - x), spot) for spot in reversed(row))
    near = sorted((pair for pair in gaps if pair[0] <= ui.px(5)), key=lambda pair: pair[0])
    return [spot for _, spot in near[:_MOST_TOLD]]


def draw_times(ui: Ui, viewing: Viewing, track: pygame.Rect) -> None:
    stretch, line = viewing.stretch, max(1, int(ui.scale))
    ticks = stretch.round_ticks(max(1, track.width // ui.px(64)))
    decimals = 0 if ticks.step % TICKS_PER_SECOND == 0 else 2
    for tick in ticks:
        x, words = stretch.x_of(tick, track), minutes(tick, decimals)
        ui.surface.fill(theme.FAINT, (x, track.y + ui.px(3), line, track.height - ui.px(3)))
        if x + ui.px(4) + ui.text_width(words, theme.SMALL) < track.right:
            ui.text(words, pygame.Rect(x + ui.px(4), track.y, ui.px(60), track.height - ui.px(3)), theme.MUTED, 11)
    bar = pygame.Rect(track.x, track.bottom - ui.px(3), track.width, ui.px(3))
    ui.surface.fill(theme.EDGE, bar)
    again, branch = viewing.original.again, viewing.branch
    spans = [(0, viewing.original.length if again.has_keyframes else again.reached_toward(0), theme.ACCENT)]
    spans += [(branch.start, stretch.length, theme.EDGE), (branch.start, branch.last_tick, FORK)] if branch else []
    for first, last, colour in spans:
        left, right = stretch.x_of(first, track), stretch.x_of(last, track)
        ui.surface.fill(colour, bar.clip(left, bar.y, right - left, bar.height))


def draw_gaps(ui: Ui, viewing: Viewing, track: pygame.Rect) -> None:
    """Hatch the ticks that damage has cost."""
    stretch, branch = viewing.stretch, viewing.branch
    for gap in viewing.original.replay.gaps:
        if branch and gap.first > branch.start and gap.last <= branch.last_tick:  # The user has played through it.
            continue
        left, right = stretch.x_of(gap.first - 1, track), stretch.x_of(gap.last + 1, track)
        rect = track.clip(left, track.y, max(right - left, ui.px(3)), track.height)
        if not rect:
            continue
        with ui.clipped(rect):
            ui.surface.fill(_LOST, rect)
            for x in range(rect.x - rect.height, rect.right, ui.px(8)):
                pygame.draw.aaline(ui.surface, _LOST_HATCH, (x, rect.bottom), (x + rect.height, rect.y))
            if rect.width > ui.text_width("damaged", theme.SMALL):
                ui.text("damaged", rect, theme.BRIGHT, theme.SMALL, "centre", outlined=True)


def draw_spots(ui: Ui, viewing: Viewing, row: Sequence[Spot], track: pygame.Rect) -> None:
    places = {(viewing.stretch.x_of(spot.tick, track), spot.type): None for spot in row}
    for x, type in places:
        draw_spot(ui, type, (x, track.centery))


def draw_spot(ui: Ui, type: str, centre: tuple[int, int]) -> None:
    if type in MARK_LOOKS:
        shape, colour = MARK_LOOKS[type]
        stamp(ui.surface, marker(shape, ui.px(3 if shape in ("disc", "cross") else 4), colour, ui.px(1.4)), centre)
        return
    (x, y), unit = centre, ui.px(5)
    if type == "finding":
        corners = [(x, y - unit), (x + unit, y + unit), (x - unit, y + unit)]
    else:
        corners = [(x, y - unit - 1), (x + ui.px(8), y - unit // 2), (x, y + 1)]
        ui.surface.fill(FLAGS[type], (x, y - unit - 1, max(1, ui.px(1.4)), 2 * unit + 2))
    pygame.draw.polygon(ui.surface, FLAGS[type], corners)
    pygame.draw.aalines(ui.surface, FLAGS[type], True, corners)
