"""What `game.app.viewer.reel` held in earlier releases. New code does not use it."""

from game.app.viewer.winding import wind
from game.runner.replaying.frame_source import Recorded, Reel, find_enemy

__all__ = ["Recorded", "Reel", "find_enemy", "wind"]
