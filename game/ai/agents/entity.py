"""A handle on someone or something, as a blackboard holds it."""

from dataclasses import dataclass
from functools import lru_cache

from ..space import Point

PLAYER = "player"
ENEMY = "enemy"

PLAYERS_FACTION = -1  # Of the players, and of things that fight for them. No agent has it.


@dataclass(frozen=True, slots=True)
class Entity:
    """A player, an enemy, or a thing of the host's. `index` is a player's slot, an enemy's row or the thing's id."""

    type: str
    index: int
    name: str

    def __str__(self) -> str:
        return self.name


Place = Entity | Point


@lru_cache(maxsize=64)
def player_entity(slot: int, name: str) -> Entity:
    """One object for every blackboard, which is quicker to recognise than an equal one."""
    return Entity(PLAYER, slot, name)
