"""What the host's lobby and a guest's share."""

from collections.abc import Sequence

import pygame

from game.app.screens.menus import MenuScene
from game.app.screens.portrait import draw_portrait
from game.app.window import App
from game.records.bundle import Bundle
from game.records.units import MAX_PLAYERS
from game.view.art.sprites import Sprites
from game.view.widgets import Column, Ui, modal, theme

BUTTON_ROW = 34


class Lobby(MenuScene):
    def __init__(self, app: App, bundle: Bundle) -> None:
        super().__init__(app)
        self._sprites = Sprites(bundle)

    def open_panel(self, ui: Ui, title: str, height: float) -> tuple[Column, bool]:
        """The room under the title, and whether Escape was pressed."""
        ui.navigate()
        inside, escaped = modal(ui, "lobby", 600, height)
        column = Column(ui, inside.inflate(-ui.px(32), -ui.px(20)), gap=8)
        ui.text(title, column.row(34), theme.BRIGHT, theme.TITLE, "centre")
        return column, escaped

    def draw_people(self, ui: Ui, column: Column, names: Sequence[str]) -> None:
        for place, cell in enumerate(column.cells(MAX_PLAYERS, 124)):
            picture = pygame.Rect(cell.topleft, (cell.width, ui.px(96)))
            label = pygame.Rect(cell.x, picture.bottom + ui.px(4), cell.width, ui.px(22))
            if place < len(names):
                draw_portrait(ui, self._sprites.player(place), picture)
                ui.text(names[place], label, theme.PLAYERS[place], 15, "centre")
            else:
                ui.box(picture, theme.WELL, theme.EDGE, 6)
                ui.text("Free", picture, theme.FAINT, align="centre")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
