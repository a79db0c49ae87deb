"""Tiled maps to Levels: `gather_level` reads the files, and `load_level` makes sense of them."""

from game.content.tiled.gather import gather_level
from game.content.tiled.load import load_level, map_properties

__all__ = ["gather_level", "load_level", "map_properties"]
