"""After a seek: the particles, tracks and rings that the last moments would have left on screen."""

from game.overlay import Overlay
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.runner.replaying.frame_source import Reel
from game.view import HISTORY_TICKS, Renderer


def wind(reel: Reel, tick: int, bundle: Bundle, renderer: Renderer, overlay: Overlay) -> None:
    """Leave a renderer and an overlay as straight playback up to `tick` would have."""
    seen = reel.history(tick, HISTORY_TICKS)
    seen = [(stage, snapshot) for stage, snapshot in seen if stage.level is seen[-1][0].level]
    renderer.take(seen[0][1], seen[-1][0], bundle)
    renderer.reset(seen[0][1])
    overlay.forget()
    for stage, snapshot in seen:
        renderer.take(snapshot)
        overlay.take(Frame(stage, snapshot))
