"""The debug overlay: what an enemy believes, why it stands where it does, and sliders to change that.

It reads a `Subject` and changes a game only through commands, so live play, a replay and a co-op host share it:

    overlay = Overlay(toasts)                    # Or Overlay(toasts, send=...), to take the sliders' commands yourself.
    overlay.open = True
    for frame in new_frames:
        if overlay.take(frame):                  # A breakpoint was hit.
            clock.paused = True
    if not ui.handle(event):
        overlay.handle(event)                    # F1, Ctrl+Z, Ctrl+S, and clicks on enemies and points.
    camera.fit(screen.size, overlay.viewport(room))     # `room` is the window, less what you keep for yourself.
    renderer.draw(screen, camera, alpha)
    overlay.draw(ui, Subject(frame, minds, game, paused=clock.paused), renderer, camera, alpha)

Without a Game, all but the sliders and the points' scores still works, and `Subject.reason` is shown in their place.
After a seek, call `overlay.forget()`. `overlay.select(name)` picks an enemy.
"""

from game.overlay.bars import BAR_HEIGHT, draw_bar, draw_keys
from game.overlay.context import reported
from game.overlay.overlay import Overlay
from game.overlay.subject import Subject
from game.overlay.tuning.reloading import Reloader
from game.overlay.tuning.scenes import new_scenario_path, save_scene

__all__ = [
    "BAR_HEIGHT",
    "Overlay",
    "Reloader",
    "Subject",
    "draw_bar",
    "draw_keys",
    "new_scenario_path",
    "reported",
    "save_scene",
]
