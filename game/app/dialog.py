"""A question or a message over any scene."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from game.app.scene import Scene
from game.view.widgets import dialog

if TYPE_CHECKING:
    from game.app.window import App


class DialogScene(Scene):
    opaque = False

    def __init__(
        self, app: "App", title: str, message: str, answers: Sequence[str], then: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self.title, self.message, self._answers, self._then = title, message, answers, then

    def draw(self) -> None:
        with self.app.ui.pixel_art():
            answer = self.on_top and dialog(self.app.ui, "dialog", self.title, self.message, self._answers)
        if answer:
            self.app.remove(self)
            self._then(answer)
