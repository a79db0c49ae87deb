"""Agents: what joins senses, behaviour trees and queries into enemies that move.

The three pillars know nothing of one another. This layer runs them in the usual sense-think-act loop, once a tick:

    sense(host)            Detectors update beliefs. A change of belief wakes the agent's tree.
    find_clues(host)       Those who see a body or an open door become suspicious.
    think(host)            The trees that are due tick. Their leaves give orders through an `Agent`.
    answer_queries(host)   Waiting queries are answered, within a budget. An answer wakes its tree.
    move(host)             Array code carries out everyone's move orders.

A tree never waits for work to be done. It gives an order, returns RUNNING, and is woken when there is something to
react to. So trees can tick seldom, and a crowd's work is done in a few array calls.

All the state is in `Agents`, where an agent is a row. Each piece has one owner, and changes only through its verbs:

    When does a tree tick?       schedule.py          level of detail, wake-ups and the budgets
    Where is it going?           movement/orders.py   move orders
    Which point has it claimed?  claims.py            queries under way, and reservations
    What else does it know?      knowledge/           evidence, rival factions, and where a lost target could be
    Why did it do that?          journal.py           each change of mind, with its cause; asking.py reads it back

A reactive node starts the new branch before it halts the old one. So every order carries a token that names the run of
the node that gave it, and a late halt cannot cancel its successor.

The game is seen through a `Host`. docs/tour.md follows one gunshot through these files.
"""

from .agent import Agent
from .asking import watch, why, why_not, why_not_see
from .claims import RunningQuery
from .entity import Entity
from .host import Host
from .knowledge.evidence import find_clues, report_death, report_shot
from .movement.moving import move
from .movement.orders import MoveStyle
from .nodes import AGENT_NODES
from .population import Agents
from .query_world import answer_queries
from .sensing import make_noise, report_hit, report_stimulus, sense
from .thinking import AGENT_KEYS, think

__all__ = [
    "AGENT_KEYS",
    "AGENT_NODES",
    "Agent",
    "Agents",
    "Entity",
    "Host",
    "MoveStyle",
    "RunningQuery",
    "answer_queries",
    "find_clues",
    "make_noise",
    "move",
    "report_death",
    "report_hit",
    "report_shot",
    "report_stimulus",
    "sense",
    "think",
    "watch",
    "why",
    "why_not",
    "why_not_see",
]
