"""How much work the agents may do in a step, and how long that may keep one of them waiting.

Budgets count work, never time, so that every machine plays the same game. They decide who acts when, so they are part
of a game's setup, and a replay records them. agents/schedule.py spends them.
"""

from typing import Annotated

from msgspec import Meta, Struct

_Ticks = Annotated[int, Meta(ge=0, le=3600)]
_Count = Annotated[int, Meta(ge=1, le=10_000)]
_Work = Annotated[int, Meta(ge=1, le=1_000_000)]


class Budgets(Struct, frozen=True):
    """The waits are in ticks, and the rest is for one step.

    A crowd gets as much more than the usual as it takes to keep the waits, up to the most.
    """

    close_tiles: Annotated[float, Meta(ge=0, le=1000)] = 6.3  # Six, and what can be gained on a player in a step.
    close_wait: _Ticks = 6  # For a tree or a query, within `close_tiles` of a player.
    wait: _Ticks = 58  # Further off, for a thousand agents. It grows with their number, from 750 up.
    reaction_wait: _Ticks = 15  # After a hit, a noise or an order.

    reactions: _Count = 24  # So many of those do not wait at all.
    trees: _Count = 16
    most_trees: _Count = 128
    front_rank: _Count = 32  # Of those round one player, so many think at the quick rate of close quarters.
    hearers: _Count = 400  # Of one noise or alarm.

    query_points: _Work = 20_000  # See query/scheduling/costs.py.
    batch_points: _Work = 170_000  # For each batch of a backlog of queries.
    batch_size: _Count = 64
    most_batches: _Count = 5

    plans: _Count = 32  # Walkers that get a new waypoint.
    path_cells: _Work = 8000  # That long searches visit.
