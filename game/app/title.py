"""The title screen."""

from collections.abc import Callable

from game.app.play import PlayScene
from game.app.scene import Scene
from game.app.source import Live
from game.content.launch import WorldOptions, prepare
from game.view.widgets import Column, menu, theme

Entry = tuple[str, str, Callable[[], object]]  # A label, a line about it, and what picking it does.


def title_menu(title: "TitleScene") -> list[Entry]:
    app = title.app
    return [
        ("The Outpost", "One level to sneak or shoot your way through.", title.play_outpost),
        ("Quit", "", app.quit),
    ]


class TitleScene(Scene):
    def play_outpost(self) -> None:
        self.app.push(PlayScene(self.app, Live(prepare(WorldOptions(tuning=True)))))

    def draw(self) -> None:
        ui, actions = self.app.ui, {label: action for label, _, action in title_menu(self)}
        self.app.screen.fill(theme.INK)
        if picked := menu(ui, "title", Column(ui, ui.anchored("center", 300, 400)), list(actions)):
            actions[picked]()
