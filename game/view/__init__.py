"""Frames to screen and speakers, and devices to input. Nothing here touches the world.

Live play, a replay and a co-op guest all drive it in the same way:

    camera, controls, speakers, hud = Camera(), Controls(), Speakers(bundle), Hud()
    ui = Ui(on_click=speakers.click)
    renderer = Renderer(stage, bundle, snapshot)
    speakers.ambient(True)
    while playing:
        for event in pygame.event.get():
            if not ui.handle(event):
                controls.handle(event)
        for _ in ticks_that_are_due:
            snapshot = step(controls.read(camera, renderer.player_at(me)))
            renderer.take(snapshot, stage, bundle)       # It notices a new floor, new rules or new art by itself.
            speakers.hear(snapshot.events, renderer.player_at(me))
        at = renderer.player_at(me, alpha)               # alpha: how far the clock is into the next tick, 0 to 1.
        camera.fit(screen.size, viewport)                # A viewport leaves room for panels.
        camera.follow(at, controls.aim(camera, at), seconds_since_last_frame)
        renderer.draw(screen, camera, alpha)
        ui.begin(screen)
        hud.draw(ui, renderer, me, camera.viewport)
        ...                                              # Panels and menus: see game.view.widgets.
        ui.end()
        if not ui.wants_mouse and (pixel := controls.crosshair(camera, at)):
            draw_crosshair(ui, pixel)

Pausing: take no snapshots and hold `alpha`; effects age by game time, so they freeze. Call `controls.forget_presses()`
when play resumes. Taking the same tick again shows an edit without repeating its effects.

Restarting a level: make a new Renderer, so that nothing is explored. New sounds: `speakers.use(bundle)`.

Seeking: `renderer.reset(snapshot)` HISTORY_TICKS before the goal, then `take` each tick up to it. With
`renderer.reveal` set, the picture is then exactly that of straight playback. Without it, what was explored stays so.

Drawing over the world: `camera.to_screen`, `to_world`, `tile_px` and `bounds`; `renderer.enemy_at` and `grid`.
`camera.pan`, `zoom`, `frame` and `reset` move the view freely.

Music: `speakers.music.follow(snapshot, at)` on each tick, and `speakers.music.update(seconds)` on each frame.

Telling the player: `hud.prompt = "Press [E]"`, `hud.toasts.add("...")`; `controls.label("sneak")` names a key.
`renderer.problems` and `speakers.problems` list art and sounds that could not be read; `check_sheet` checks one.

Settings: `camera.shakes`, `speakers.set_volume` and `controls.bindings`. To rebind, give the next event for which
`control_name` has a name to `rebind`, before the Ui can take it. The gamepad's Start, Back and D-pad are left to the
scenes, as are the RESERVED keys; `controls.choose` picks an upgrade.
"""

from game.view.art.sheets import check_sheet
from game.view.audio.speakers import Speakers
from game.view.camera import Camera
from game.view.heads_up.hud import Hud, draw_crosshair
from game.view.input.bindings import DEFAULT_BINDINGS, RESERVED, control_name, rebind
from game.view.input.controls import Controls
from game.view.playback import HISTORY_TICKS
from game.view.renderer import Renderer
from game.view.widgets import Ui

__all__ = [
    "DEFAULT_BINDINGS",
    "HISTORY_TICKS",
    "RESERVED",
    "Camera",
    "Controls",
    "Hud",
    "Renderer",
    "Speakers",
    "Ui",
    "check_sheet",
    "control_name",
    "draw_crosshair",
    "rebind",
]
