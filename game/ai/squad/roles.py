"""Who gets which role. Nothing else gives or takes one.

AssignRole nodes only say what they want. After the squad's tick, the requests are filled greedily in the order of the
tree, so an outer one comes first. A holder keeps its role unless an earlier request is short of members.
"""

from functools import lru_cache

from ..behavior import Tree
from ..params import normalise_key
from ..space import distance
from .host import SquadHost
from .state import Role, RoleRequest, Squad

PREFERENCES = {
    "soonest": "it can get there soonest",
    "nearest": "it is nearest",
    "furthest": "it is furthest away",
    "healthiest": "it is least hurt",
    "weakest": "it is most hurt",
}


def assign_roles(host: SquadHost, squad: Squad) -> None:
    before = squad.roles
    if not before and not squad.requests:
        return
    fighters = set(squad.fighters)
    roles = {row: role for row, role in before.items() if row in fighters and role.node in squad.requests}
    reasons = {}
    for node, request in sorted(squad.requests.items()):
        held = sum(role.node == node for role in roles.values())
        # One who is in the middle of an attack is left to finish it.
        free = [
            row
            for row in able_to_play(host, squad, request.role)
            if (row not in roles or roles[row].node > node) and not host.agents.bodies.busy[row]
        ]
        if request.wanted is not None:
            wanted = min(request.wanted, max(len(fighters) - 1, 1)) - held
            free = sorted(free, key=lambda row: _unsuitability(host, squad, request, row))[: max(wanted, 0)]
        for row in free:
            roles[row] = Role(request.role, node)
            reasons[row] = "" if request.wanted is None else PREFERENCES[request.prefer]
    squad.roles = roles

    journal = host.agents.journal
    for row in sorted(before.keys() | roles.keys()):
        if row in reasons:
            journal.write(row, "role", roles[row].name, reasons[row], cause=squad.requests[roles[row].node].order)
        elif row not in roles:
            journal.write(row, "role", cause=0)
        else:
            continue
        host.agents.schedule.wake_now(row)


def able_to_play(host: SquadHost, squad: Squad, role: str) -> list[int]:
    """The fighters whose trees say what to do in this role."""
    minds, frozen = host.agents.minds, host.agents.bodies.frozen
    return [row for row in squad.fighters if role in _roles_in(minds[row].brain.tree) and not frozen[row]]


@lru_cache(maxsize=128)
def _roles_in(tree: Tree) -> frozenset[str]:
    return frozenset(map(normalise_key, tree.names_from("role")))


def _unsuitability(host: SquadHost, squad: Squad, request: RoleRequest, row: int) -> float:
    bodies = host.agents.bodies
    gap = distance(bodies.at(row), request.near or host.agents.beliefs.believed(row, squad.target))
    scores: dict[str, float] = {
        "soonest": gap / max(bodies.run_speed.item(row), 0.01),
        "nearest": gap,
        "furthest": -gap,
        "healthiest": -bodies.health.item(row),
        "weakest": bodies.health.item(row),
    }
    return scores[request.prefer]
