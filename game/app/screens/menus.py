"""What the menus over a game share."""

from collections.abc import Callable, Sequence

import pygame

from game.app.scene import Scene
from game.view.widgets import Column, Ui, menu, theme

Choice = tuple[str, Callable[[], object]]  # A label, and what picking it does.
KEEP_KEY = pygame.K_F5
MENU_ROW = 38 + theme.GAP


class MenuScene(Scene):
    """Drawn only while on top, so that menus replace each other and do not pile up."""

    opaque = False

    def handle(self, event: pygame.event.Event) -> bool:
        """A replay is most worth keeping once the game has ended, so that key reaches the game beneath."""
        beneath = [scene for scene in self.app.scenes if scene.opaque]
        return is_key(event, KEEP_KEY) and bool(beneath) and beneath[-1].handle(event)

    def draw(self) -> None:
        if self.on_top:
            with self.app.ui.pixel_art():
                self.draw_menu(self.app.ui)

    def draw_menu(self, ui: Ui) -> None:
        raise NotImplementedError

    def dismiss(self) -> None:
        self.app.remove(self)


def offer(ui: Ui, id: str, column: Column, choices: Sequence[Choice]) -> None:
    actions = dict(choices)
    if picked := menu(ui, id, column, list(actions)):
        actions[picked]()


def is_key(event: pygame.event.Event, key: int) -> bool:
    return event.type == pygame.KEYDOWN and event.key == key


def is_pad_button(event: pygame.event.Event, button: int) -> bool:
    return event.type == pygame.CONTROLLERBUTTONDOWN and event.button == button


def split(ui: Ui, area: pygame.Rect, left_width: float, gap: float = 24) -> tuple[pygame.Rect, pygame.Rect]:
    left = pygame.Rect(area.topleft, (ui.px(left_width), area.height))
    return left, pygame.Rect(left.right + ui.px(gap), area.y, area.right - left.right - ui.px(gap), area.height)
