"""A PlayScene with the Sandbox's tools."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import pygame

from game.app.playing.hints import Hints
from game.app.playing.inspector import Inspector
from game.app.playing.scene import PlayOptions, PlayScene
from game.app.playing.source import Live, Source
from game.app.sandbox.guide import Guide
from game.app.sandbox.tools import Tools
from game.app.storage.saved_run import RunKeeper
from game.app.window import App
from game.content.launch import ARENA, Launch, WorldOptions, prepare
from game.overlay import Reloader
from game.records.frame import Frame
from game.records.input import Input
from game.view import Hud, Renderer, Ui

_OPEN = PlayOptions(overlay=True)


def open_sandbox(app: App) -> None:
    app.push(SandboxScene(app, Harmless(prepare(WorldOptions(built_in=ARENA, tuning=True)))))


class Harmless(Live):
    """Nobody wins or dies. The player turns to the mouse only while it is a gun, so that "behind" stays put."""

    def __init__(self, launch: Launch) -> None:
        change = msgspec.structs.replace
        players = tuple(change(player, invulnerable=True) for player in launch.setup.players)
        super().__init__(
            replace(launch, setup=change(launch.setup, players=players, endless=True), seconds=launch.options.seconds)
        )
        self.aims = False

    def advance(self, given: Input) -> Sequence[Frame]:
        return super().advance(
            given if self.aims else Input(given.move_x, given.move_y, given.move_x, given.move_y, given.gait)
        )


class _BareHud(Hud):
    """Messages alone."""

    def draw(self, ui: Ui, renderer: Renderer, player: int | None = 0, viewport: pygame.Rect | None = None) -> None:
        view = viewport or ui.surface.get_rect()
        self.toasts.draw(ui, view.inflate(-ui.px(48), -ui.px(104)))


class SandboxScene(PlayScene):
    def __init__(self, app: App, source: Harmless, options: PlayOptions = _OPEN) -> None:
        self._live = source
        super().__init__(app, self._live, replace(options, overlay=True))
        self.show.hud = _BareHud()
        self.show.hud.toasts = app.toasts
        self.inspector = next(addon for addon in self.addons if isinstance(addon, Inspector))
        self.inspector.reloader = Reloader(
            source.session.launch, app.toasts, maps=True, tuner=self.inspector.overlay.tuner
        )
        game, overlay = self._live.session.game, self.inspector.overlay
        self.tools = Tools(self, game, overlay)
        kept = (addon for addon in self.addons if not isinstance(addon, Hints | RunKeeper))
        self.addons = [*kept, self.tools, Guide(self.show, game, overlay)]
        self._aim()

    @property
    def inspecting(self) -> bool:
        return True

    def successor(self, source: Source) -> PlayScene:
        """With the map as it was last saved."""
        assert source.session
        launch, level = source.session.launch, self.show.frame.stage.level
        setup = msgspec.structs.replace(launch.setup, level=launch.setup.level and level)
        return SandboxScene(self.app, Harmless(replace(launch, setup=setup)), replace(self.options, record=None))

    def handle(self, event: pygame.event.Event) -> bool:
        return self.tools.use(event) or super().handle(event)

    def update(self, seconds: float) -> None:
        self._aim()
        super().update(seconds)

    def draw(self) -> None:
        if self._live.aims:
            super().draw()
        else:
            self._draw_game()

    def _aim(self) -> None:
        self._live.aims = self.inspector.shooting = self.tools.tool == "Shoot"
