"""The tree nodes that act on this game. All are generic: what makes a kind is how its tree combines them."""

from game.ai.behavior import BUILT_IN
from game.sim.enemy.nodes.acting import Perform, PlayAnimation, PlaySound
from game.sim.enemy.nodes.asking import RunQuery
from game.sim.enemy.nodes.conditions import (
    CanReach,
    ClearShot,
    Exists,
    InViewOf,
    IsHeldUp,
    IsLit,
    IsReady,
    MyTurn,
    Near,
)
from game.sim.enemy.nodes.moving import DropLead, Face, LookAround, MoveTo, NextPatrolPoint

GAME_NODES = BUILT_IN.plus(
    *(RunQuery, MoveTo, Face, LookAround, NextPatrolPoint, DropLead, Perform, PlaySound, PlayAnimation),
    *(Near, CanReach, ClearShot, InViewOf, IsHeldUp, IsLit, IsReady, Exists, MyTurn),
)
