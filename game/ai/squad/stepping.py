"""The order in which minds work in one step."""

from ..agents import answer_queries, find_clues, sense, think
from .host import SquadHost
from .thinking import think_squads


def sense_and_think(host: SquadHost) -> None:
    """All of a step that comes before `move`: senses, clues, squads' trees, agents' trees and then queries.

    Each part acts on what those before it have found out in the same step.
    """
    sense(host)
    find_clues(host)
    think_squads(host)
    think(host)
    answer_queries(host)
