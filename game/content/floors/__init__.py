"""A run's floors, assembled from the Tiled maps in `levels/rooms/`: `load_rooms` once, then `generate_floor`."""

from game.content.floors.generate import generate_floor
from game.content.floors.rooms import BOSS, Room, load_rooms

__all__ = ["BOSS", "Room", "generate_floor", "load_rooms"]
