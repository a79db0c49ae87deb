"""Nodes that move and turn an enemy."""

from game.ai.behavior import FAILURE, HALTED, RUNNING, SUCCESS, Action, Brain, NodeState, Status, ports
from game.ai.senses import NOBODY
from game.ai.space import distance
from game.ai.space.geometry import turned
from game.records.units import TICKS_PER_SECOND, Point
from game.sim.enemy import bodies as enemies
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import Entity
from game.sim.movement import STALLED

_NEW_GOAL = 1.5  # Tiles that a goal must jump to count as another goal.
_GLANCES = (70, -140, 160, -90)  # Degrees, each from the last.


class MoveTo(Action[Agent]):
    """Goes to a point or an entity, round walls, following the key as it changes.

    Succeeds once it is as near as the ground allows. Fails if the key is unset or the way stays blocked.
    """

    goal = ports.place(Entity, "Where to go. A player is where the enemy believes them to be.").may_be_unset()
    gait = ports.choice("Which of the body's speeds to use.", ("walk", "run"), "walk")
    within = ports.number("How near is near enough.", 0.12, low=0.05, high=64, unit="tiles")
    stay = ports.switch("Keep running after arriving, and follow the goal.", False)
    watch = ports.switch("Face the target when near it, in sight of it or stopped.", False)
    shun_light = ports.switch("Go round lit cells, if there is a dark way.", False)
    token = NodeState(0)
    heading_for = NodeState[Point | Entity | None](None)

    def start(self, brain: Brain[Agent]) -> Status:
        agent, goal = brain.agent, self.goal.get(brain)
        self.token.set(brain, 0)
        if goal is None or (at := agent.where(goal)) is None:
            return FAILURE
        self.token.set(brain, agent.world.new_id())
        self._set_off(brain, goal, at)
        return RUNNING

    def update(self, brain: Brain[Agent]) -> Status:
        agent, goal = brain.agent, self.goal.get(brain)
        bodies, row = agent.bodies, agent.row
        if goal is None or (at := agent.where(goal)) is None:
            return FAILURE
        if bodies.move_token[row] != self.token.get(brain):
            # A later move has the legs. Take them back once it is over.
            if not bodies.move_token[row]:
                self._set_off(brain, goal, at)
            return RUNNING
        if goal != self.heading_for.get(brain) or (isinstance(goal, Entity) and goal.type == "enemy"):
            self._aim(brain, goal, at)
        if bodies.stalls[row] >= STALLED:
            agent.note("goal", self.index, self._called(), "blocked", at)
            if (spot := agent.mind.spot) and spot.at == goal:
                agent.floor.desk.ban(row, agent.goal())
            return FAILURE
        self._set_pace(brain)
        return SUCCESS if bodies.arrived[row] and not self.stay.get(brain) else RUNNING

    def end(self, brain: Brain[Agent], result: Status) -> None:
        agent, token = brain.agent, self.token.get(brain)
        if not token:
            return
        agent.carry_on |= result is not HALTED
        if agent.bodies.move_token[agent.row] == token:
            agent.bodies.move_token[agent.row] = 0
            spot = agent.mind.spot
            if result is not SUCCESS and spot and spot.claim and spot.at == self.heading_for.get(brain):
                agent.floor.release_claim(agent.row, spot.claim)

    def _set_off(self, brain: Brain[Agent], goal: Point | Entity, at: Point) -> None:
        agent = brain.agent
        bodies, row = agent.bodies, agent.row
        bodies.move_token[row] = self.token.get(brain)
        bodies.stays[row], bodies.watches[row] = self.stay.get(brain), self.watch.get(brain)
        bodies.within[row], bodies.shuns_light[row] = self.within.get(brain), self.shun_light.get(brain)
        self._set_pace(brain)
        self._aim(brain, goal, at, afresh=True)

    def _set_pace(self, brain: Brain[Agent]) -> None:
        agent, runs = brain.agent, self.gait.get(brain) == "run"
        body = agent.kind.body
        agent.bodies.stride[agent.row] = (body.run if runs else body.walk) / TICKS_PER_SECOND
        agent.bodies.gait_pose[agent.row] = enemies.RUNNING if runs else enemies.WALKING

    def _aim(self, brain: Brain[Agent], goal: Point | Entity, at: Point, afresh: bool = False) -> None:
        agent = brain.agent
        bodies, row, spot = agent.bodies, agent.row, agent.mind.spot
        is_spot, before = spot is not None and spot.at == goal, agent.goal()
        if spot and is_spot:
            follows, offset = spot.follows, spot.offset
        elif isinstance(goal, Entity) and goal.type == "player":
            follows, offset = goal.index, (0.0, 0.0)
        else:
            follows, offset = NOBODY, at
        if spot and spot.claim and not is_spot:
            agent.floor.release_claim(row, spot.claim)
            agent.mind.spot = None
        self.heading_for.set(brain, goal)
        bodies.follows[row], (bodies.goal_x[row], bodies.goal_y[row]) = follows, offset
        now = agent.goal()
        if afresh or is_spot or distance(before, now) > _NEW_GOAL:
            bodies.plan_at[row] = bodies.stalls[row] = bodies.nudge_x[row] = bodies.nudge_y[row] = 0
            bodies.arrived[row] = bodies.direct[row] = False
            if afresh:
                bodies.way_x[row], bodies.way_y[row] = now
            agent.note("goal", self.index, self._called(), "query" if is_spot else "", now)

    def _called(self) -> str:
        return self.row.attributes.get("goal", "").strip("{@} ")


class Face(Action[Agent]):
    """Turns to a point or an entity and keeps facing it for a while. Fails if the key is unset."""

    at = ports.place(Entity, "What to face.").may_be_unset()
    msec = ports.number("For how long.", 300, low=0, unit="ms")
    until = NodeState(0.0)

    def start(self, brain: Brain[Agent]) -> Status:
        self.until.set(brain, brain.deadline(self.msec.get(brain) / 1000))
        return self.update(brain)

    def update(self, brain: Brain[Agent]) -> Status:
        if (point := brain.agent.where(self.at.get(brain))) is None:
            return FAILURE
        brain.agent.look_at(point)
        return SUCCESS if brain.reached(self.until.get(brain)) else RUNNING


class LookAround(Action[Agent]):
    """Glances to one side, then the other, then behind."""

    glances = ports.integer("How many glances.", 3, low=1, high=20)
    msec = ports.number("For each glance.", 600, low=50, unit="ms")
    done = NodeState(0)
    until = NodeState(0.0)

    def start(self, brain: Brain[Agent]) -> Status:
        self.done.set(brain, 0)
        self.until.set(brain, brain.deadline(self.msec.get(brain) / 2000))
        return self.update(brain)

    def update(self, brain: Brain[Agent]) -> Status:
        if brain.reached(self.until.get(brain)):
            bodies, row, done = brain.agent.bodies, brain.agent.row, self.done.get(brain)
            if done >= self.glances.get(brain):
                return SUCCESS
            bodies.look_x[row], bodies.look_y[row] = turned(bodies.facing(row), _GLANCES[done % len(_GLANCES)])
            self.done.set(brain, done + 1)
            self.until.set(brain, brain.deadline(self.msec.get(brain) / 1000))
            brain.reached(self.until.get(brain))
        return RUNNING


class NextPatrolPoint(Action[Agent]):
    """Writes the next point of the enemy's patrol route. Fails if it has no route."""

    into = ports.point("The key for the point.").output()
    next = NodeState(0)

    def start(self, brain: Brain[Agent]) -> Status:
        route, index = brain.agent.mind.route, self.next.get(brain)
        if not route:
            return FAILURE
        self.into.set(brain, route[index % len(route)])
        self.next.set(brain, (index + 1) % len(route))
        return SUCCESS


class DropLead(Action[Agent]):
    """Stops looking into a noise or a glimpse: unsets `lead`."""

    def start(self, brain: Brain[Agent]) -> Status:
        agent = brain.agent
        agent.beliefs.drop_lead(agent.row)
        agent.bodies.news[agent.row] = agent.carry_on = True
        return SUCCESS
