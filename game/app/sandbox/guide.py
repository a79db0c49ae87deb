"""One line that leads a newcomer through a first change: flip a switch, ask why, save."""

import pygame

from game.app.playing.addon import Addon
from game.app.playing.show import Show
from game.overlay import Overlay, draw_bar, draw_keys
from game.runner.game import Game
from game.view.heads_up.notices import draw_notice
from game.view.widgets import theme

_SWITCH = "queries.surround.angle.invert"
_REOPEN = (("F1", "overlay"),)
_FLIP = "Try it: flip the gold-ringed invert switch, and watch the pack change sides."
_ASK = "Hover over a point to see why it wins or loses. Save keeps your change."


class Guide(Addon):
    def __init__(self, show: Show, game: Game, overlay: Overlay) -> None:
        self._show, self._game, self._overlay = show, game, overlay
        self._has_changed = False

    def draw(self) -> None:
        with self._show.app.ui.as_tool():
            self._draw()

    def _draw(self) -> None:
        app, overlay = self._show.app, self._overlay
        if not overlay.open:
            draw_keys(app.ui, draw_bar(app.ui, "sandbox.keys", app.ui.anchored("topright", 100, 28, 0)), _REOPEN)
        changed = bool(overlay.tuner.changes(self._game))
        if self._has_changed and not changed:
            app.taught.add("sandbox")
        self._has_changed |= changed
        if not (overlay.open and app.settings.hints) or "sandbox" in app.taught or overlay.choices.tab != "Query":
            return
        ui, area = app.ui, self._show.camera.viewport.inflate(0, -app.ui.px(16))
        if changed:
            ui.mark("sandbox.hint", draw_notice(ui, area, _ASK, theme.GOLD, 14))
        elif _SWITCH in ui.ids:
            ui.mark("sandbox.hint", draw_notice(ui, area, _FLIP, theme.GOLD, 14))
            if ring := ui.shown_rect_of(_SWITCH):
                pygame.draw.rect(ui.surface, theme.GOLD, ring.inflate(ui.px(6), 0), max(1, ui.px(1.5)), ui.px(6))
