"""Nodes that move and turn an agent."""

from ...behavior import FAILURE, HALTED, RUNNING, SUCCESS, Action, Brain, NodeState, Status, ports
from ...behavior.registry import replaceable
from ..agent import Agent
from ..entity import Entity
from ..movement.orders import MoveStyle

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

    def start(self, brain: Brain[Agent]) -> Status:
        goal = self.goal.get(brain)
        token = 0 if goal is None else brain.agent.move_to(goal, self._style(brain), by=self)
        self.token.set(brain, token)
        return RUNNING if token else FAILURE

    def update(self, brain: Brain[Agent]) -> Status:
        agent, goal, token = brain.agent, self.goal.get(brain), self.token.get(brain)
        if goal is None or agent.where(goal) is None:
            return FAILURE
        match agent.keep_moving(token, goal, self.gait.get(brain), by=self):
            case "arrived" if not self.stay.get(brain):
                return SUCCESS
            case "blocked":
                return FAILURE
            case "stopped":  # A move in another branch took over for a while, and has ended.
                agent.resume_move(token, goal, self._style(brain), by=self)
        return RUNNING

    def end(self, brain: Brain[Agent], result: Status) -> None:
        if token := self.token.get(brain):
            brain.agent.stop_moving(token, arrived=result is SUCCESS)
            brain.agent.tick_again |= result is not HALTED
            self.token.set(brain, 0)

    def _style(self, brain: Brain[Agent]) -> MoveStyle:
        return MoveStyle(
            self.gait.get(brain),
            self.within.get(brain),
            self.stay.get(brain),
            self.watch.get(brain),
            self.shun_light.get(brain),
        )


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
            done = self.done.get(brain)
            if done >= self.glances.get(brain):
                return SUCCESS
            brain.agent.turn_by(_GLANCES[done % len(_GLANCES)])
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


@replaceable
class FaceAsPosted(Action[Agent]):
    """Turns a sentry the way that it was placed. Fails unless the enemy's route is a single point."""

    def start(self, brain: Brain[Agent]) -> Status:
        bodies, row = brain.agent.agents.bodies, brain.agent.row
        if len(set(brain.agent.mind.route)) != 1:
            return FAILURE
        bodies.turn_toward(row, (bodies.placed_facing_x.item(row), bodies.placed_facing_y.item(row)))
        return SUCCESS


class DropLead(Action[Agent]):
    """Stops looking into a noise or a glimpse: unsets `lead`."""

    def start(self, brain: Brain[Agent]) -> Status:
        brain.agent.drop_lead()
        return SUCCESS
