"""The tree nodes that are particular to Outflank. None is for one kind: a kind is how its tree combines them."""

from game.ai.agents import AGENT_NODES
from game.sim.enemy.nodes.acting import IsReady, Perform, PlayAnimation, PlaySound

GAME_NODES = AGENT_NODES.plus(Perform, PlaySound, PlayAnimation, IsReady)
