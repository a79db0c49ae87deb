"""A drawn 1280x720 frame with 300 enemies in view, its step included."""

import numpy as np
import pygame

from game.bench.timing import in_yardsticks
from game.bench.worlds import circling, hunt
from game.records.snapshot import X, Y
from game.records.units import MILLI
from game.view import Camera, Hud, Renderer, Ui

_SIZE = (1280, 720)
_ENEMIES = 350  # A few are always just off the screen.
_GATHERING, _TIMED = 300, 300


def measure() -> dict[str, float]:
    pygame.font.init()
    game = hunt(_ENEMIES, spread=32)
    screen, camera, hud, ui = pygame.Surface(_SIZE), Camera(), Hud(), Ui()
    renderer = Renderer(game.frame.stage, game.bundle, game.frame.snapshot)
    renderer.reveal = True
    in_view = []

    def frame() -> None:
        renderer.take(game.step(circling(game)).snapshot, game.frame.stage, game.bundle)
        camera.fit(_SIZE)
        camera.follow(renderer.player_at(0), (0, 0), 1 / 60)
        renderer.draw(screen, camera, 1.0)
        ui.begin(screen)
        hud.draw(ui, renderer, 0, camera.viewport)
        ui.end()
        (left, top), (right, bottom) = camera.to_world((0, 0)), camera.to_world(_SIZE)
        x, y = game.frame.snapshot.enemies.columns[[X, Y]] / MILLI
        in_view.append(np.count_nonzero((x > left) & (x < right) & (y > top) & (y < bottom)))

    for _ in range(_GATHERING):
        game.step(circling(game))
    frame()
    times = in_yardsticks(frame, _TIMED)
    return {"frame_300": float(np.mean(times)), "frame_enemies_in_view": float(np.mean(in_view))}
