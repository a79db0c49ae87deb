"""Nodes by which a squad pools what it knows, and reads the level."""

from typing import Any

import numpy as np

from ...agents import report_stimulus
from ...behavior import FAILURE, SUCCESS, Action, Brain, Status, ports
from ...behavior.registry import replaceable
from ...senses import Stimulus
from ...space import length
from ...why.wording import place
from ..flanking import FlankLimits, find_flank
from .orders import squad_agent

_FRESH = 0.3  # Seconds. A member whose own news is no older than that has nothing to learn.


@replaceable
class FindFlank(Action[Any]):
    """Succeeds if the target holds a choke point on the squad's way to it, and there is another way in.

    The route keeps off the main way and out of the target's view, and ends at the last place that is hidden.
    """

    route = ports.anything("The key for the route.").output()
    halfway = ports.point("The key for the middle of the route.").output().optional()
    mouth = ports.point("The key for the squad's side of the choke point.").output().optional()
    widest = ports.integer("The widest gap that is a choke point.", 3, low=1, high=8, unit="tiles")
    reach = ports.number("How far from it the target may stand.", 7, low=0, high=32, unit="tiles")
    longest = ports.integer("The longest way round.", 44, low=4, high=64, unit="tiles")

    def start(self, brain: Brain[Any]) -> Status:
        agent = squad_agent(brain)
        beliefs, target, informant = agent.beliefs, agent.squad.target, agent.best_informed()
        flank = find_flank(
            agent.agents.grid,
            [agent.agents.bodies.at(row) for row in agent.squad.fighters],
            beliefs.believed(informant, target),
            (beliefs.facing_x.item(target, informant), beliefs.facing_y.item(target, informant)),
            FlankLimits(self.widest.get(brain), self.reach.get(brain), self.longest.get(brain)),
        )
        if flank is None:
            return FAILURE
        self.route.set(brain, flank.route)
        self.halfway.set(brain, flank.route[len(flank.route) // 2])
        self.mouth.set(brain, flank.mouth)
        held = f"{agent.host.target_entity(target)} holds the choke point at {place(flank.choke)}"
        agent.findings.append(f"{held}, and there is another way in, {flank.tiles:.0f} tiles long")
        return SUCCESS


@replaceable
class ShareTarget(Action[Any]):
    """The member with the freshest news of the target tells the others, as an alarm. The news keeps its age."""

    radius = ports.number("How far it carries, walls or no walls.", 30, low=1, high=100, unit="tiles")

    def start(self, brain: Brain[Any]) -> Status:
        agent = squad_agent(brain)
        beliefs, bodies, target, informant = (
            agent.beliefs,
            agent.agents.bodies,
            agent.squad.target,
            agent.best_informed(),
        )
        at = bodies.at(informant)
        sensed_at = beliefs.sensed_at.item(target, informant)
        rows = np.array(agent.squad.members, np.int64)
        behind = beliefs.sensed_at[target, rows] < sensed_at - _FRESH
        rows = rows[behind & (length(bodies.x[rows] - at[0], bodies.y[rows] - at[1]) <= self.radius.get(brain))]
        if len(rows):
            where = beliefs.believed(informant, target)
            news = Stimulus("alarm", at, target, to=rows, where=where, age=agent.host.now - sensed_at)
            report_stimulus(agent.host, news, told_by=informant)
        return SUCCESS


@replaceable
class Regroup(Action[Any]):
    """Puts the squad's losses behind it: `strength` is 1 again, and `leader_lost` is false."""

    def start(self, brain: Brain[Any]) -> Status:
        squad = squad_agent(brain).squad
        squad.losses = 0
        squad.leader_lost = False
        brain.put("strength", 1.0)
        brain.put("leader_lost", False)
        return SUCCESS
