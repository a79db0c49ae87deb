"""The ways into the viewer."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from game.app.viewer.scene import ViewerScene
from game.app.window import App
from game.content.disk import save_file
from game.content.plugins import BUILT_IN, Extensions, load_plugins
from game.records.units import tick_at
from game.replay import Replay
from game.runner.replaying import Recording
from game.runner.replaying.frame_source import Recorded, find_enemy
from game.view import HISTORY_TICKS
from game.view.art.pictures import png_bytes

_LAST_SECONDS = 10
_SETTLING_FRAMES = 14  # Panels lay themselves out by the frame before, and the overlay finds a few paths in each.


def open_replay(
    path: Path,
    at: float | None = None,
    enemy: str | None = None,
    plugins: Sequence[Path] = (),
    assets: Sequence[Path] = (),
    screenshot: Path | None = None,
) -> int:
    """In a window of its own. With a display that nobody can see, it plays to the end at once and closes."""
    replay = Replay(path)
    tick = replay.tick_at(at) if at is not None else replay.last_tick if screenshot else 1
    tick = replay.nearest(tick)
    name = find_enemy(replay, enemy, tick) if enemy else None
    original = Recorded(replay, load_plugins(plugins))
    app = App(original.bundle_at(tick))
    app.on_drop = open_file
    scene = ViewerScene(app, original, tick, assets)
    viewing = scene.viewing
    viewing.clock.paused = at is not None
    if name:
        viewing.select(name)
    app.push(scene)
    if screenshot:
        _save_screenshot(scene, screenshot)
    elif app.unseen:
        while viewing.advance():
            pygame.event.pump()
        _draw(scene)
    else:
        app.run()
    return 0


def open_file(app: App, path: Path) -> None:
    """Over whatever is on the screen, or in place of the replay that is."""
    top = app.scenes[-1] if app.scenes else None
    viewer = top if isinstance(top, ViewerScene) else None
    scene = ViewerScene(app, Recorded(Replay(path), viewer.viewing.original.extensions if viewer else BUILT_IN))
    if viewer:
        app.leave(viewer, lambda: app.push(scene))
    else:
        app.push(scene)


def watch_the_end(app: App, recording: Recording, extensions: Extensions, me: int = 0) -> None:
    """The last seconds of a game that is still open, with whoever killed the player selected."""
    replay = Replay(recording.flush())
    end, killer = replay.last_tick, None
    for _, snapshot in replay.history(replay.last_tick, HISTORY_TICKS):
        for event in snapshot.events:
            if event.type == "death" and me < len(snapshot.players) and event.to == snapshot.players[me].name:
                end, killer = snapshot.tick, event.by if event.by in snapshot.enemies.names else None
    first = max(1, end - tick_at(_LAST_SECONDS))
    scene = ViewerScene(app, Recorded(replay, extensions), first)
    scene.note, scene.keeper, scene.viewing.show.me = "", recording.keep, me
    stretch = scene.viewing.stretch
    stretch.zoom(stretch.length / (stretch.length - first + 1), about=stretch.length)
    if killer:
        scene.viewing.select(killer)
        scene.viewing.watching = False  # It is on its way to the player.
    app.push(scene)


def _draw(scene: ViewerScene) -> None:
    scene.app.ui.begin(scene.app.screen)
    scene.draw()
    scene.app.ui.end()


def _save_screenshot(scene: ViewerScene, path: Path) -> None:
    viewing = scene.viewing
    viewing.clock.paused = True
    viewing.original.timeline.work()
    viewing.original.again.reach(viewing.tick)
    viewing.need_game()
    viewing.overlay.futures.waits = True
    scene.forking.update(0)
    for _ in range(_SETTLING_FRAMES):
        _draw(scene)
    save_file(path, png_bytes(scene.app.screen))
