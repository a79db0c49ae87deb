"""Under the world: the transport, the timeline, its legend and the keys."""

from collections.abc import Callable, Sequence

import pygame

from game.app.viewer.keys import IN_BRIEF, STEERING
from game.app.viewer.transport import timeline
from game.app.viewer.transport.lanes import ALERT_LOOKS
from game.app.viewer.transport.ruler import draw_spot
from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.overlay import draw_keys
from game.records.snapshot import ALERTS
from game.view.widgets import Column, Ui, button, theme, tooltip

_LOWEST = 186  # With this, the world keeps half of a 1280×720 window.
_HIGHEST = 300
_WINDOW_SHARE = 0.25
_FOOT_ROW = 18
Tool = tuple[str, str, str, bool, Callable[[], object]]  # Its name, label and help; whether it is on; what it does.
_FEWEST_KEYS = (IN_BRIEF[-1], IN_BRIEF[0])
_LEGEND = ("noticed", "alarm", "hurt", "death", "edit", "finding", "bookmark")


def height(ui: Ui) -> int:
    """A taller window has more enemies' rows, and a row for the keys."""
    return max(ui.px(_LOWEST), min(ui.px(_HIGHEST), round(ui.surface.height * _WINDOW_SHARE)))


class Dock:
    def __init__(self, viewing: Viewing) -> None:
        self._viewing, self._timeline = viewing, timeline.TimelineWidget(viewing)

    def draw(self, ui: Ui, rect: pygame.Rect, tools: Sequence[Tool]) -> None:
        ui.claim("viewer.dock", rect)
        ui.surface.fill(theme.PANEL[:3], rect)
        ui.surface.fill(theme.EDGE, (rect.topleft, (rect.width, max(1, int(ui.scale)))))
        column = Column(ui, pygame.Rect(rect.x + ui.px(10), rect.y + ui.px(6), rect.width - ui.px(18), 0), gap=2)
        with ui.clipped(rect):
            row = column.row(26)
            row.width -= _draw_tools(ui, row, tools)
            self._draw_transport(ui, row)
            steering = self._viewing.steering
            has_both = rect.height >= ui.px(_LOWEST + 2 * _FOOT_ROW)
            foot = ui.px(_FOOT_ROW + 2) * (1 + has_both) + ui.px(3)
            self._timeline.draw(ui, column.row((rect.bottom - foot - column.y) / ui.scale))
            if has_both or not steering:
                self._draw_legend(ui, column.row(_FOOT_ROW), () if has_both else _FEWEST_KEYS)
            if has_both or steering:
                draw_keys(ui, column.row(_FOOT_ROW), STEERING if steering else IN_BRIEF)

    def _draw_transport(self, ui: Ui, row: pygame.Rect) -> None:
        viewing, clock, x = self._viewing, self._viewing.clock, row.x

        def cell(width: float, help: str = "", gap: float = 3) -> pygame.Rect:
            nonlocal x
            rect = pygame.Rect(x, row.y, ui.px(width), row.height)
            x = rect.right + ui.px(gap)
            tooltip(ui, rect, help)
            return rect

        if button(ui, "viewer.previous", cell(26, "The previous mark (Up)"), icon="back"):
            viewing.jump_to_mark(-1)
        if button(ui, "viewer.back", cell(26, "One tick back (Left)"), icon="left"):
            viewing.step(-1)
        if button(ui, "viewer.play", cell(40, "Space"), icon="play" if clock.paused else "pause", primary=True):
            viewing.toggle_play()
        if button(ui, "viewer.step", cell(26, "One tick on (Right)"), icon="right", enabled=not viewing.steering):
            viewing.step(1)
        if button(ui, "viewer.next", cell(26, "The next mark (Down)", 10), icon="step"):
            viewing.jump_to_mark(1)
        clock.faster(-button(ui, "viewer.slower", cell(22, "Slower: [", 0), icon="minus"))
        speed = cell(40, gap=0)
        clock.faster(button(ui, "viewer.faster", cell(22, "Faster: ]", 12), icon="plus"))
        ui.text(f"×{clock.speed:g}", speed, theme.TEXT if clock.speed == 1 else theme.GOLD, align="centre")
        now = cell(64, f"{viewing.tick / 60:.2f} s, tick {viewing.tick}", 0)
        ui.text(minutes(viewing.tick), now, theme.BRIGHT, 15)
        ui.text(f"/ {minutes(viewing.reel.length)}", pygame.Rect(x, row.y, row.right - x, row.height), theme.MUTED, 12)

    def _draw_legend(self, ui: Ui, row: pygame.Rect, keys: Sequence[tuple[str, str]]) -> None:
        x = row.x
        for name in (*ALERTS, *_LEGEND):
            words = pygame.Rect(x + ui.px(17), row.y, ui.text_width(name, theme.SMALL), row.height)
            if name in ALERT_LOOKS:
                colour, share = ALERT_LOOKS[name]
                height = max(1, ui.px(10 * share))
                ui.surface.fill(colour, (x, row.centery + ui.px(5) - height, ui.px(13), height))
            else:
                draw_spot(ui, name, (x + ui.px(5 if name == "bookmark" else 8), row.centery))
            ui.text(name, words, theme.MUTED, theme.SMALL)
            x = words.right + ui.px(22 if name == ALERTS[-1] else 9)
        draw_keys(ui, row.clip(row.move(x - row.x + ui.px(8), 0)), keys)


def _draw_tools(ui: Ui, row: pygame.Rect, tools: Sequence[Tool]) -> int:
    """From the right. Returns the width used."""
    right = row.right
    for name, label, help, on, act in reversed(tools):
        width = ui.text_width(label, 12) + ui.px(18)
        rect = pygame.Rect(right - width, row.y, width, row.height)
        right = rect.x - ui.px(3)
        tooltip(ui, rect, help)
        if button(ui, f"viewer.{name}", rect, label, primary=on, size=12):
            act()
    return row.right - right
