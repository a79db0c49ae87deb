"""Short lines over the picture: toasts, and why a player was noticed."""

import time

import pygame

from game.view.renderer import Renderer
from game.view.widgets import Ui, theme

_REASONS = {
    "sight": "saw you",
    "noise": "heard you",
    "touch": "felt you",
    "damage": "felt your attack",
    "script": "is hunting you",
    "alarm": "was called by an ally",
}
_MOST_TOASTS, _MOST_LINES = 3, 6


def a_kind(kind: str) -> str:
    return f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind.replace('_', ' ')}"


def why_noticed(renderer: Renderer, player: str) -> str:
    """A line about the first enemy to have noticed a player in the last moments, or nothing."""
    playback = renderer.playback
    events = [effect.event for effect in playback.effects if effect.event.type == "noticed"]
    events = [event for event in events if event.to == player]
    if not events:
        return ""
    index = playback.enemy_index(events[0].by)
    kind = "enemy" if index is None else playback.current.enemies.kinds[index]
    reason = _REASONS.get(events[0].name or "", f"noticed you ({events[0].name})")
    others = len({event.by for event in events}) - 1
    return f"{a_kind(kind).capitalize()} {reason}" + (f"  ·  {others} more" if others else "")


def draw_notice(ui: Ui, area: pygame.Rect, words: str, colour: theme.Colour, size: float = 15) -> pygame.Rect:
    """Wrapped words on a plate, at the top of an area. Returns the plate."""
    lines = ui.wrap(words, max(1, area.width - ui.px(28)), size)[:_MOST_LINES]
    row = ui.px(size * 1.35)
    plate = pygame.Rect(
        0, 0, max(ui.text_width(line, size) for line in lines) + ui.px(28), row * len(lines) + ui.px(12)
    )
    plate.midtop = area.midtop
    ui.box(plate, (*theme.INK, 215), theme.EDGE, 6)
    for number, line in enumerate(lines):
        ui.text(line, pygame.Rect(plate.x, plate.y + ui.px(6) + number * row, plate.width, row), colour, size, "centre")
    return plate


class Toasts:
    """Messages that go away by the clock, so that they do so while the game is paused too."""

    def __init__(self) -> None:
        self.hidden = False  # Set while a menu is open, whose shade they must be drawn over and not under.
        self._showing: dict[str, tuple[theme.Colour, float]] = {}

    def add(self, words: str, colour: theme.Colour = theme.BRIGHT, seconds: float = 3.0) -> None:
        self._showing.pop(words, None)
        self._showing[words] = colour, time.monotonic() + seconds

    def clear(self) -> None:
        self._showing.clear()

    @property
    def showing(self) -> list[str]:
        self._showing = {words: toast for words, toast in self._showing.items() if toast[1] > time.monotonic()}
        return list(self._showing)[-_MOST_TOASTS:]

    def draw(self, ui: Ui, area: pygame.Rect | None = None) -> None:
        room = area.copy() if area else ui.anchored("midtop", 640, 400)
        with ui.pixel_art():
            for words in () if self.hidden else self.showing:
                room.top = draw_notice(ui, room, words, self._showing[words][0]).bottom + ui.px(4)
