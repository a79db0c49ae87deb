"""The menu that Escape opens during a game."""

from collections.abc import Sequence

import pygame

from game.app.screens.keys import STUDY_KEYS, draw_keys, on_this_keyboard, play_keys
from game.app.screens.menus import MENU_ROW, Choice, MenuScene, is_key, is_pad_button, offer, split
from game.app.screens.settings_menu import SettingsScene
from game.app.window import App
from game.view.widgets import Column, Ui, modal, theme


class PauseScene(MenuScene):
    """`choices` come after Resume and Settings. `note` is a line under the title."""

    def __init__(self, app: App, title: str, note: str, choices: Sequence[Choice]) -> None:
        super().__init__(app)
        self._title, self._note = title, note
        self._choices = [("Resume", self.dismiss), ("Settings", lambda: app.push(SettingsScene(app))), *choices]

    def intercept(self, event: pygame.event.Event) -> bool:
        if resumes := is_pad_button(event, pygame.CONTROLLER_BUTTON_START) or is_key(event, pygame.K_p):
            self.dismiss()
        return resumes

    def draw_menu(self, ui: Ui) -> None:
        inside, escaped = modal(ui, "pause", 880, max(340, 116 + MENU_ROW * len(self._choices)))
        left, right = split(ui, inside.inflate(-ui.px(24), -ui.px(24)), 270, 36)
        play, study = split(ui, right, 280, 32)
        draw_keys(ui, Column(ui, play), "Play", play_keys(self.app.controls))
        draw_keys(ui, Column(ui, study), "Study", on_this_keyboard(STUDY_KEYS))
        column = Column(ui, left)
        ui.text(self._title, column.row(30), theme.BRIGHT, theme.TITLE, "centre")
        ui.text(self._note, column.row(18), theme.MUTED, align="centre")
        column.skip(12)
        offer(ui, "pause", column, self._choices)
        if escaped:
            self.dismiss()
