"""How soon the overlay's futures are whole after a change."""

from statistics import median

import pygame

from game.bench.worlds import circling, cpu_ms, hunt
from game.bench.yardstick import yardstick_ms
from game.overlay import Overlay, Subject
from game.records.commands import SetValue
from game.records.minds import Minds
from game.runner.futures import Future
from game.view import Camera, Renderer, Ui
from game.view.heads_up.notices import Toasts

ENEMIES = 12
_SIZE = (1280, 720)
_GATHERING = 180  # Ticks.
_VALUES = (0.1, 0.9, 0.3, 0.7, 0.5)


def measure() -> dict[str, float]:
    """Yardsticks of CPU time, the median of five changes, in a paused fight with a dozen hunters."""
    pygame.font.init()
    game, minds = hunt(ENEMIES, spread=24), Minds()
    for _ in range(_GATHERING):
        minds.take(game.step(circling(game)))
    screen, camera, ui, overlay = pygame.Surface(_SIZE), Camera(_SIZE), Ui(), Overlay(Toasts())
    renderer = Renderer(game.frame.stage, game.bundle, game.frame.snapshot)
    overlay.open = renderer.reveal = True

    def draw() -> None:
        camera.fit(_SIZE, overlay.viewport(screen.get_rect(), _SIZE))
        camera.follow(renderer.player_at(0))
        renderer.draw(screen, camera)
        ui.begin(screen)
        overlay.draw(ui, Subject(game.frame, minds, game, paused=True), renderer, camera)
        ui.end()

    def draw_until_whole() -> None:
        draw()
        while not overlay.futures.is_current:
            draw()

    draw_until_whole()
    shown, alone = [], []
    for value in _VALUES:
        game.apply(SetValue("queries.surround.distance.preferred", value))
        before = yardstick_ms(3)
        with_frames = cpu_ms(draw_until_whole)
        without = cpu_ms(lambda: Future(game).work())
        yardstick = (before + yardstick_ms(3)) / 2
        shown.append(with_frames / yardstick)
        alone.append(without / yardstick)
    return {"futures_whole": median(shown), "futures_work": median(alone)}
