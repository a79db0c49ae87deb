"""How much the open overlay adds to a frame."""

import time
from statistics import fmean, quantiles

import msgspec
import pygame

from game.content.launch import ARENA, WorldOptions, prepare
from game.overlay import Overlay, Subject
from game.overlay.bars import LAYERS
from game.records.minds import Minds
from game.records.setup import PlayerStart
from game.runner.game import Game
from game.view import Camera, Renderer, Ui
from game.view.heads_up.notices import Toasts

_WARM_UP, _FRAMES = 120, 180


def measure() -> dict[str, float]:
    """Milliseconds of CPU time in the overlay for each frame of a fight."""
    usual = _frames((1280, 720), "Query", 0)
    return {
        "overlay_ms": fmean(usual),
        "overlay_p95_ms": quantiles(usual, n=20)[-1],
        "overlay_tree_ms": fmean(_frames((1280, 720), "Tree", 0)),
        "overlay_senses_ms": fmean(_frames((1280, 720), "Senses", 0)),
        "overlay_why_not_ms": fmean(_frames((1280, 720), "Why not", 0)),
        "overlay_1440p_ms": fmean(_frames((2560, 1440), "Query", 0)),
        "overlay_every_layer_100_enemies_ms": fmean(_frames((1280, 720), "Query", 96, every_layer=True)),
    }


def _frames(size: tuple[int, int], tab: str, extra_enemies: int, every_layer: bool = False) -> list[float]:
    launch = prepare(WorldOptions(built_in=ARENA, enemies=extra_enemies))
    setup = msgspec.structs.replace(launch.setup, players=(PlayerStart(invulnerable=True),), endless=True)
    game, minds, screen = Game(launch.bundle, setup), Minds(), pygame.Surface(size)
    ui, camera, overlay = Ui(), Camera(size), Overlay(Toasts())
    renderer = Renderer(game.frame.stage, game.bundle, game.frame.snapshot)
    overlay.open, overlay.choices.tab = True, tab
    overlay.choices.layers |= set(LAYERS) if every_layer else set()
    overlay.select("stalker1")
    times = []
    for _ in range(_WARM_UP + _FRAMES):
        frame = game.step()
        minds.take(frame)
        renderer.take(frame.snapshot, frame.stage)
        start = time.process_time()
        overlay.take(frame)
        camera.fit(size, overlay.viewport(screen.get_rect(), size))
        camera.follow(renderer.player_at(0))
        ui.begin(screen)
        overlay.draw(ui, Subject(frame, minds, game), renderer, camera)
        ui.end()
        times.append((time.process_time() - start) * 1000)
    return times[_WARM_UP:]
