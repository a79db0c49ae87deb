"""Squads: agents who fight one target together.

A squad is a behaviour tree with a blackboard, like an agent, but it has no body. Its tree picks a tactic and gives out
**roles**; each member's own tree decides how to play the role that it has been given. So a tactic is two pieces of XML:

    <AssignRole role="flank" share="0.5">      <ReactiveSequence>
      <WaitForRole role="flank"/>                <HasRole role="flank"/>
    </AssignRole>                                <FollowRoute/>
                                               </ReactiveSequence>
    in the squad's tree                        in a member's

A role lasts as long as its `AssignRole` runs, and is handed on if its holder dies. It goes only to members whose trees
have a `HasRole` for it, so a kind that knows nothing of squads just fights as it always did.

A squad knows only what its members believe. It sees the world through one of them, its spokesman, so the stock
conditions and `RunQuery` work in its tree too.

    membership.py   who is in which squad
    thinking.py     the squad's blackboard, and its tick
    stepping.py     where that tick comes in a step
    roles.py        who gets which role
    flanking.py     finding a choke point, and a second way in
    prediction.py   where a running target will be
"""

from .contexts import SQUAD_CONTEXTS
from .host import SquadHost, SquadSettings
from .nodes import MEMBER_NODES, SQUAD_NODES
from .state import Squads
from .stepping import sense_and_think
from .thinking import SQUAD_KEYS, think_squads

__all__ = [
    "MEMBER_NODES",
    "SQUAD_CONTEXTS",
    "SQUAD_KEYS",
    "SQUAD_NODES",
    "SquadHost",
    "SquadSettings",
    "Squads",
    "sense_and_think",
    "think_squads",
]
