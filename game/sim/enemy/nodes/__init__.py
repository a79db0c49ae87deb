"""The tree nodes that are particular to Outflank. None is for one kind: a kind is how its tree combines them."""

from game.ai.agents import AGENT_NODES
from game.ai.behavior import NodeRegistry
from game.ai.squad import MEMBER_NODES, SQUAD_NODES
from game.sim.enemy.nodes.acting import CanPerform, FindAction, IsReady, Perform, PlayAnimation, PlaySound
from game.sim.enemy.nodes.moving import IsShutOut, MoveTo

GAME_NODES = NodeRegistry(
    *(MoveTo if name == "MoveTo" else node for name, node in AGENT_NODES.items()),
    *MEMBER_NODES,
    *SQUAD_NODES,
    *(Perform, PlaySound, PlayAnimation, IsReady, CanPerform, FindAction, IsShutOut),
)
