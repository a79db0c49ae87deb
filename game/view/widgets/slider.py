"""A number in a range: drag it, click the track, nudge it with left and right, or click the number and type."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.view.widgets import theme
from game.view.widgets.buttons import labelled, nudge
from game.view.widgets.field import Editor
from game.view.widgets.ui import Ui

LABEL_SHARE = 0.38
_NUMBER_WIDTH = 58
_KNOB = 12
_CROWDED = 11  # Marks that are closer than this run together.


class Slid(NamedTuple):
    value: float
    moved: bool = False  # The value differs from the one passed in.
    finished: bool = False  # A drag, a nudge or typing ended: the moment to close an undo step.


def slider(
    ui: Ui,
    id: str,
    rect: pygame.Rect,
    label: str,
    value: float,
    low: float,
    high: float,
    *,
    step: float | None = None,
    unit: str = "",
    marks: Sequence[float] = (),
    limits: tuple[float, float] | None = None,
    dimmed: bool = False,
    changed: bool = False,
) -> Slid:
    """`step` defaults to a round hundredth of the range; an int step gives whole numbers, even when typed.

    Shift nudges ten steps. `marks` are values to tick on the track. Typing may go as far as `limits`, if given.
    """
    step = step or 10.0 ** math.floor(math.log10((high - low or 1) / 50))
    indent = round(rect.width * LABEL_SHARE) if label else 0
    number = pygame.Rect(rect.right - ui.px(_NUMBER_WIDTH), rect.y, ui.px(_NUMBER_WIDTH), rect.height)
    grip = pygame.Rect(rect.x + indent, rect.y, number.x - rect.x - indent - ui.px(2), rect.height)
    track = grip.inflate(-ui.px(_KNOB), 0)
    least, most = limits or (low, high)

    before, finished = value, False
    for signal in ui.claim(id, rect, "dial"):
        if signal.kind == "press":
            ui.memory["slider held"] = id if grip.collidepoint(signal.at) else None
        if signal.kind in ("press", "drag") and ui.memory.get("slider held") == id:
            share = (signal.at[0] - track.x) / max(1, track.width - 1)
            value = _snapped(low + share * (high - low), step, low, high)
        elif signal.kind == "release":
            finished |= ui.memory.pop("slider held", None) == id
        elif nudge(signal):
            stride = nudge(signal) * step * (10 if signal.mod & pygame.KMOD_SHIFT else 1)
            value, finished = _snapped(value + stride, step, least, most), True
    ui.mark(f"{id}.track", track)
    if (typed := _typed_number(ui, f"{id}.number", number, value)) is not None:
        value, finished = max(least, min(most, round(typed) if isinstance(step, int) else typed)), True

    if ui.shows(rect):
        lit = id in (ui.hovered, ui.focus)
        if ui.focus == id:
            ui.box(rect, theme.RAISED)
        labelled(ui, pygame.Rect(rect.x, rect.y, indent, rect.height), label, lit, dimmed, changed)
        shares = [(part - low) / (high - low or 1) for part in (value, *marks)]
        _draw_track(ui, track, shares[0], shares[1:], lit, dimmed)
        _draw_number(ui, f"{id}.number", number, value, unit, dimmed)
    return Slid(value, value != before, finished)


def _snapped(value: float, step: float, low: float, high: float) -> float:
    return max(low, min(high, round(round(value / step) * step, 9)))


def _shown(value: float) -> str:
    return f"{round(value, 4) + 0:.10g}"


def _typed_number(ui: Ui, id: str, rect: pygame.Rect, value: float) -> float | None:
    """The number typed, once Enter or a click elsewhere ends the typing. Escape or nonsense changes nothing."""
    typed = None
    for signal in ui.claim(id, rect, "field", stop=False):
        editor: Editor | None = ui.memory.get(id)
        if signal.kind == "press":
            ui.memory[id] = Editor(_shown(value), len(_shown(value)), selected=True, limit=16)
        elif editor and (signal.kind == "blur" or signal.key == pygame.K_ESCAPE):
            del ui.memory[id]
            if signal.kind == "blur" and editor.text != _shown(value):
                typed = _parsed(editor.text)
        elif editor:
            editor.take(signal)
    if ui.focus != id:
        ui.memory.pop(id, None)
    return typed


def _parsed(words: str) -> float | None:
    try:
        number = float(words.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def bands(places: Sequence[int], gap: int) -> list[tuple[int, int]]:
    """Marks as spans. Three or more in a row, each within `gap` of the last, are one span; the rest have no width.

    >>> bands([0, 4, 30, 34, 38, 60], 5)
    [(0, 0), (4, 4), (30, 38), (60, 60)]
    """
    runs: list[list[int]] = []
    for place in sorted(places):
        if runs and place - runs[-1][-1] <= gap:
            runs[-1].append(place)
        else:
            runs.append([place])
    spans = []
    for run in runs:
        spans += [(run[0], run[-1])] if len(run) > 2 else [(place, place) for place in run]
    return spans


def _draw_track(ui: Ui, track: pygame.Rect, share: float, marks: Sequence[float], lit: bool, dimmed: bool) -> None:
    rail = pygame.Rect(track.x, track.centery - ui.px(2), track.width, 2 * ui.px(2))
    knob = track.x + round(max(0.0, min(1.0, share)) * track.width)
    ui.box(rail, theme.HOVER, radius=2)
    pygame.draw.rect(
        ui.surface, theme.FAINT if dimmed else theme.ACCENT, (rail.topleft, (knob - rail.x, rail.height)), 0, ui.px(2)
    )
    places = [track.x + round(mark * track.width) for mark in marks if 0 <= mark <= 1]
    for left, right in bands(places, ui.px(_CROWDED)):
        if left == right:
            tick = (left - ui.px(1), track.centery - ui.px(8), ui.px(2), ui.px(16))
            pygame.draw.rect(ui.surface, theme.ORANGE, tick)
        else:
            ui.box(pygame.Rect(left, track.centery - ui.px(6), right - left, 2 * ui.px(6)), (*theme.ORANGE, 110))
    colour = theme.BRIGHT if lit else theme.FAINT if dimmed else theme.TEXT
    ui.icon("dot", (knob, track.centery), colour, _KNOB + 2 * lit)


def _draw_number(ui: Ui, id: str, rect: pygame.Rect, value: float, unit: str, dimmed: bool) -> None:
    if id in ui.memory:
        ui.memory[id].draw(ui, rect)
        return
    if ui.hovered == id:
        ui.box(rect, theme.WELL, theme.FAINT)
    room, words = rect.inflate(-ui.px(6), 0), _shown(value)
    unit = "tile" if (unit, value) == ("tiles", 1) else unit
    unit = {"degrees": "°", "seconds": " s"}.get(unit, unit if unit in ("%", "°", "×", "") else f" {unit}")
    if ui.text_width(words + unit) <= room.width:
        words += unit
    elif ui.text_width(words) > room.width:
        words = f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    ui.text(words, room, theme.FAINT if dimmed else theme.BRIGHT, align="right")
