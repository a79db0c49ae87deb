"""Puts what a squad knows on its blackboard, and ticks its tree."""

from typing import Any

import numpy as np

from ..behavior import Brain, ValueType
from ..senses import NOBODY
from ..space import Floats, direction, distance, length
from ..space.geometry import dot
from .agent import SquadAgent
from .host import SquadHost
from .membership import recruit, review, stand_down
from .prediction import tracked
from .roles import assign_roles
from .state import Squad

# The keys that a squad's tree can read, with their types and meanings.
SQUAD_KEYS: dict[str, tuple[ValueType, str]] = {
    "target": ("entity", "Whom the squad is fighting."),
    "last_known": ("point", "Where the member with the freshest news believes the target to be."),
    "unseen_for": ("number", "Seconds since any member sensed the target."),
    "target_speed": ("number", "In tiles a second, as last sensed."),
    "target_closing": ("number", "How much of that speed is towards the squad. Below 0, it is running away."),
    "size": ("number", "How many members are in the fight."),
    "strength": ("number", "The share of the squad that is still alive, since the fight began or it regrouped."),
    "leader": ("entity", "The member of the highest rank."),
    "leader_lost": ("switch", "Whether a leader who outranked the rest has died since then."),
    "centre": ("point", "The middle of those in the fight."),
    "nearest": ("number", "Tiles from the target to the nearest of them, in a straight line."),
    "furthest": ("number", "The same, to the furthest."),
}

_ROUND_EVERY = 15  # Ticks between two reviews of who is in which squad.
_THINK_EVERY = 10  # Ticks.
_SQUADS_IN_A_STEP = 2


def think_squads(host: SquadHost) -> None:
    """Call it between `sense` and `think`, so that members act on their roles in the same step."""
    squads = host.squads
    is_round = host.tick % _ROUND_EVERY == 2
    if squads.by_name:
        living = host.agents.bodies.alive.tobytes().count(1)
        if is_round or living != squads.living or _has_lost_a_slot(host):
            squads.living = living
            review(host)
    if is_round:
        recruit(host, host.tick // _ROUND_EVERY)

    if due := [squad for squad in squads.by_name.values() if squad.due_at <= host.tick and squad.target != NOBODY]:
        for squad in sorted(due, key=lambda squad: squad.due_at)[:_SQUADS_IN_A_STEP]:
            _tick(host, squad)


def _has_lost_a_slot(host: SquadHost) -> bool:
    """Whether a squad's target was a rival whose slot has been taken back."""
    players, lent = host.player_count(), host.agents.rivals.holders
    for squad in host.squads.by_name.values():  # noqa: SIM110
        if squad.target >= players and squad.target not in lent:
            return True
    return False


def adopt_squad_trees(host: SquadHost) -> None:
    """The rules have changed. A squad's tree carries on where it can."""
    for squad in host.squads.by_name.values():
        squad.tree = host.squad_settings(squad.leader).tree
        tree = host.squad_tree(squad.tree)
        old = [(node.parent, node.type) for node in squad.brain.tree.outline]
        if tree is squad.brain.tree:
            continue
        if squad.target != NOBODY and old == [(node.parent, node.type) for node in tree.outline]:
            squad.brain.adopt(tree, SquadAgent(host, squad), host.now)
        else:  # Roles are kept by the index of their node, which may have moved.
            target = squad.target
            stand_down(host, squad)
            squad.brain = Brain(tree, squad.brain.rng.state)
            squad.target = target
    host.squads.shown = None
    review(host)


def _tick(host: SquadHost, squad: Squad) -> None:
    agent, brain = SquadAgent(host, squad), squad.brain
    for key, value in _facts(agent).items():
        brain.put(key, value)

    brain.tick(agent, host.now)

    assign_roles(host, squad)
    for fault in brain.take_faults():
        host.on_fault(squad.spokesman, fault)
    brain.take_changes()
    squad.statuses = brain.take_statuses()
    squad.due_at = host.tick + (1 if brain.yielded or agent.tick_again else _THINK_EVERY)
    host.squads.shown = None


def _facts(agent: SquadAgent) -> dict[str, Any]:
    host, squad, bodies = agent.host, agent.squad, agent.agents.bodies
    informant = agent.best_informed()
    last_known = agent.beliefs.believed(informant, squad.target)
    sensed_at = agent.beliefs.sensed_at.item(squad.target, informant)
    track = squad.track = tracked(squad.track, last_known, sensed_at)

    rows = np.array(squad.fighters)
    x, y = bodies.x[rows], bodies.y[rows]
    nearest, furthest = _span(length(x - last_known[0], y - last_known[1]))
    # The middle of the bounding box: a long sum of floats may differ between machines.
    (left, right), (top, bottom) = _span(x), _span(y)
    centre = (left + right) / 2, (top + bottom) / 2
    closing = dot(track.heading, direction(last_known, centre)) if distance(last_known, centre) > 1 else 0.0
    return {
        "target": host.target_entity(squad.target),
        "last_known": last_known,
        "unseen_for": host.now - sensed_at,
        "target_speed": track.speed,
        "target_closing": track.speed * closing,
        "size": len(squad.fighters),
        "strength": len(squad.members) / (len(squad.members) + squad.losses),
        "leader": agent.agents.entity(squad.leader),
        "leader_lost": squad.leader_lost,
        "centre": centre,
        "nearest": nearest,
        "furthest": furthest,
    }


def _span(values: Floats) -> tuple[float, float]:
    return values.item(values.argmin()), values.item(values.argmax())
