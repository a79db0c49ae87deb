"""The front door: enemies for someone else's game, in that game's own pixels, seconds and sprites.

    ai = EnemyAI(Walls(rects, size=(1280, 720), tile=32), EnemyType(speed=140, attack=bite))

    ai.update(seconds, zombies, player)          # Once a frame. Sprites may come and go as they like.
    zombie.move(ai.velocity(zombie) * seconds)   # The game's own physics does the moving.

It is a `Host` for the agent layer, the same layer that Outflank runs on, with the glue written once: it converts units,
runs a fixed timestep under a variable frame time, gives each sprite a row, and reloads files. It also checks what it
is given, and raises where the layers beneath would carry on in silence. docs/own-game.md is the guide.
"""

from .enemy_ai import EnemyAI
from .enemy_type import EnemyType
from .walls import Walls

__all__ = ["EnemyAI", "EnemyType", "Walls"]
