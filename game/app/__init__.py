"""The window, its loop and the scenes.

    app = App(bundle)                          # window.py: screen, ui, controls, speakers, toasts, settings, scenes
    app.push(PlayScene(app, Live(launch)))
    app.run()                                  # Until no scene is left. A test calls `app.frame(seconds)` instead.

A `Scene` (scene.py) has `handle`, `update` and `draw`. Scenes stack up: the top one takes events, and all are updated,
so a game that cannot pause goes on under its menu. `app.ask` and `app.tell` open dialogs, and so does any BadInput
that a scene raises. A scene holds up leaving through `may_leave`.

`PlayScene` (play.py) joins four parts, each of use without it:

    Source   source.py   where frames come from: `Live` runs a Session; co-op has its own for a host and a guest
    Clock    clock.py    how many ticks are due; pause, single step and speed, with their keys
    Show     show.py     frames to renderer, HUD, speakers and Minds; the camera, with pan and zoom
    Addon    addon.py    whatever rides along with a game; `PlayScene.addons` lists them

The title screen's menu is the list in `title_menu` (title.py).
"""
