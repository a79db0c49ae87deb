"""Names of earlier releases. They keep working; new code does not use them."""

from ..compat import moved_modules, renamed, renamed_members
from . import crowding, steering
from .grid import Grid

moved_modules(
    __package__,
    {
        "flood": "dijkstra",
        "lines": "raycast",
    },
)
renamed(
    __package__,
    Field="DijkstraMap",
    field_from="dijkstra_map",
    Flags="Bools",
    STOPS_FEET="BLOCKS_WALK",
    STOPS_SIGHT="BLOCKS_SIGHT",
    agreement="dot",
)
renamed_members(Grid, have="has_many")
vars(steering).update(neighbour_pairs=crowding.neighbour_pairs, separation=crowding.separation)
