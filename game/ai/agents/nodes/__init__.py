"""The stock nodes: those that any game's agents can use. Each is a few ports, and calls to `Agent`'s verbs."""

from ...behavior import BUILT_IN
from .conditions import CanReach, ClearShot, Exists, InViewOf, IsHeldUp, IsInGap, IsLit, MyTurn, Near
from .moving import DropLead, Face, FaceAsPosted, LookAround, MoveTo, NextPatrolPoint
from .run_query import RunQuery
from .under_fire import IsWary, IsWayRound, PreferReachable, WasHit
from .watching import StaysPut

AGENT_NODES = BUILT_IN.plus(
    *(RunQuery, MoveTo, Face, FaceAsPosted, LookAround, NextPatrolPoint, DropLead),
    *(Near, CanReach, ClearShot, InViewOf, IsHeldUp, IsInGap, IsLit, Exists, MyTurn),
    *(WasHit, IsWary, IsWayRound, PreferReachable),
    StaysPut,
)
