"""How a map looks."""

from msgspec import Struct


class Scenery(Struct, frozen=True):
    """Layers of tiles and pictures, whose images are paths in the Bundle."""
