"""The replay viewer, and clips made without a window.

What is watched:

    Reel       reel.py      ticks to look at: a `Recorded` replay, or a `Branch` (branch.py), which is a fork of one
    Follower   follower.py  a Game kept at the playhead, for sliders and per-point scores
    Viewing    viewing.py   the playhead: joins a Reel to the Show, the Clock and the Overlay
    Forking    forking.py   starts, steers, saves and ends a fork

`ViewerScene` (scene.py) draws the world and, round it, dock.py, timeline.py, lists.py and fork_bar.py; hands.py
takes the keys. shelf.py lists the user's replays, and export.py writes the pictures of camerawork.py as a clip.
"""

from game.app.viewer.browser import ShelfScene
from game.app.viewer.opening import open_file, open_replay, watch_the_end

__all__ = ["ShelfScene", "open_file", "open_replay", "watch_the_end"]
