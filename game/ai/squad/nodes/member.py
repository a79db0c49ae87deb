"""Nodes by which an agent plays its part in a squad."""

from ...agents import Agent, MoveStyle
from ...behavior import FAILURE, HALTED, RUNNING, SUCCESS, Action, Brain, Condition, NodeState, Status, ports
from ...behavior.registry import replaceable
from ...clock import TICKS_PER_SECOND
from ...params import normalise_key
from ...space import BLOCKS_WALK, Point, distance, line_clear
from ..host import squad_host, squads_of
from ..prediction import intercept
from ..state import Squad

_WAYPOINT_WITHIN = 0.9  # Tiles. Loose, as several follow one route.
_END_WITHIN = 1.2
_FURTHEST_JOIN = 6.0  # Tiles from which it cuts across to a later waypoint.


def _squad(brain: Brain[Agent]) -> Squad | None:
    return squads_of(brain.agent).of(brain.agent.row)


@replaceable
class HasRole(Condition[Agent]):
    """Succeeds while its squad gives it a role. A role is given only to those whose trees ask for it by name."""

    role = ports.text("The role's name.", catalogue="role")

    def holds(self, brain: Brain[Agent]) -> bool:
        held = squads_of(brain.agent).role_of(brain.agent.row)
        return held is not None and held.name == normalise_key(self.role.get(brain))

    def explain(self, brain: Brain[Agent]) -> str:
        held = squads_of(brain.agent).role_of(brain.agent.row)
        return f"its role is '{held.name}'" if held else "it has no role" if _squad(brain) else "it is in no squad"


@replaceable
class InSquad(Condition[Agent]):
    """Succeeds if it is in a squad."""

    least = ports.integer("The fewest living members that count, itself included.", 2, low=1, high=1000)
    leading = ports.switch("Only if it is the leader.", False)

    def holds(self, brain: Brain[Agent]) -> bool:
        squad = _squad(brain)
        if squad is None or len(squad.members) < self.least.get(brain):
            return False
        return squad.leader == brain.agent.row or not self.leading.get(brain)


@replaceable
class ReadSquad(Action[Agent]):
    """Copies a key of its squad's blackboard, such as `leader` or `size`. Fails if that is unset."""

    key = ports.text("The squad's key.")
    into = ports.anything("The key for the value.").output()

    def start(self, brain: Brain[Agent]) -> Status:
        squad = _squad(brain)
        value = squad.brain.blackboard.get(self.key.get(brain).strip("{@} ")) if squad else None
        self.into.set(brain, value)
        return FAILURE if value is None else SUCCESS


@replaceable
class ReportReady(Action[Agent]):
    """Tells its squad that it is in place for its role. Fails if it has none."""

    def start(self, brain: Brain[Agent]) -> Status:
        squad, row = _squad(brain), brain.agent.row
        if squad is None or row not in squad.roles:
            return FAILURE
        squad.roles[row] = squad.roles[row]._replace(done=True)
        return SUCCESS


@replaceable
class FollowRoute(Action[Agent]):
    """Goes along the route that came with its role, from where it can join it. Fails if there is none."""

    gait = ports.choice("Which of the body's speeds to use.", ("walk", "run"), "run")
    next = NodeState(0)
    token = NodeState(0)

    def start(self, brain: Brain[Agent]) -> Status:
        route = self._route(brain)
        if not route:
            return FAILURE
        at, grid = brain.agent.at, brain.agent.agents.grid
        near = (index for index, point in enumerate(route) if distance(at, point) < _FURTHEST_JOIN)
        joins = [index for index in near if line_clear(grid, at, route[index], BLOCKS_WALK)]
        return self._head_for(brain, route, joins[-1] if joins else 0)

    def update(self, brain: Brain[Agent]) -> Status:
        route, index = self._route(brain), self.next.get(brain)
        if index >= len(route):
            return FAILURE
        match brain.agent.keep_moving(self.token.get(brain), route[index], self.gait.get(brain), by=self):
            case "arrived" | "blocked" if index + 1 < len(route):
                return self._head_for(brain, route, index + 1)
            case "arrived":
                return SUCCESS
            case "blocked" | "stopped":
                return FAILURE
        return RUNNING

    def end(self, brain: Brain[Agent], result: Status) -> None:
        if token := self.token.get(brain):
            brain.agent.stop_moving(token)
            brain.agent.tick_again |= result is not HALTED
            self.token.set(brain, 0)

    def _route(self, brain: Brain[Agent]) -> tuple[Point, ...]:
        squad = _squad(brain)
        return squad.route_of(brain.agent.row) if squad else ()

    def _head_for(self, brain: Brain[Agent], route: tuple[Point, ...], index: int) -> Status:
        within = _END_WITHIN if index == len(route) - 1 else _WAYPOINT_WITHIN
        self.next.set(brain, index)
        self.token.set(brain, brain.agent.move_to(route[index], MoveStyle(self.gait.get(brain), within), by=self))
        return RUNNING


@replaceable
class FindIntercept(Action[Agent]):
    """Writes where it could head off its squad's target, if that goes on as it is going. Fails with no squad."""

    into = ports.point("The key for the point.").output()
    early = ports.number("How long before the target it wants to be there.", 900, low=0, high=3000, unit="ms")

    def start(self, brain: Brain[Agent]) -> Status:
        agent, squad = brain.agent, _squad(brain)
        if squad is None or squad.track is None:
            return FAILURE
        speed = agent.agents.bodies.run_speed.item(agent.row)
        now = brain.now + self.early.get(brain) / 1000
        self.into.set(brain, intercept(agent.agents.grid, squad.track, agent.at, speed, now))
        return SUCCESS


@replaceable
class Callout(Action[Agent]):
    """Says what it is doing, so that a player notices, and succeeds at once. Other enemies do not hear it.

    One member speaks for a squad: the same callout is not made again within `msec`.
    """

    say = ports.text("What it is doing, such as `flank`.")
    words = ports.text("What is shown. Left empty, `say`.", "")
    sound = ports.text("What is heard.", "callout", catalogue="sound")
    msec = ports.number("How long before it may be said again.", 2500, low=0, high=60_000, unit="ms")

    def start(self, brain: Brain[Agent]) -> Status:
        agent, host = brain.agent, squad_host(brain.agent)
        name = normalise_key(self.say.get(brain))
        key = host.squads.name_of.get(agent.row, agent.name), name
        last = host.squads.called_at.get(key)
        if last is None or (host.tick - last) * 1000 >= self.msec.get(brain) * TICKS_PER_SECOND:
            host.squads.called_at[key] = host.tick
            words = self.words.get(brain) or name.replace("_", " ").capitalize()
            host.on_callout(agent.row, name, words, self.sound.get(brain))
        return SUCCESS
