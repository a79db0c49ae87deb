"""A sentry that has been put down."""

from dataclasses import dataclass

from game.ai.agents import Entity
from game.ai.senses import NOBODY
from game.records.units import Point

SENTRY = "sentry"  # The type of its Entity, whose index is into `Floor.sentries`.
SENTRY_RADIUS = 0.3  # Tiles.


@dataclass(slots=True)
class Sentry:
    entity: Entity
    owner: int  # A player's slot.
    at: Point
    facing: Point
    pose_since: int
    shoot_at: int  # A tick.
    pose: str = "unfold"
    health: float = 1.0
    quarry: int = NOBODY  # An enemy's row.
