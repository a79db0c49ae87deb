"""Nodes that do something seen or heard."""

from game.ai.agents import Entity
from game.ai.behavior import FAILURE, RUNNING, SUCCESS, Action, Brain, Condition, Fault, NodeState, Status, ports
from game.ai.behavior.registry import replaceable
from game.ai.problems import suggestion
from game.sim.enemy import abilities
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.kinds import ACTIONS


def known_action(agent: EnemyAgent, name: str) -> str:
    """A name from a key cannot be checked before the game starts."""
    if name not in agent.kind.actions:
        raise Fault(f"a {agent.kind.name} has no action '{name}'{suggestion(name, agent.kind.actions)}")
    return name


class Perform(Action[EnemyAgent]):
    """Does one of the kind's actions: an attack, a jump, healing, a summons or an alarm.

    Fails while the action cools down, or if what it needs is not there.
    """

    action = ports.text("A name under `[actions]` in the kind's file.", catalogue="action")
    at = ports.place(Entity, "What it is aimed at. Attacks need this.").optional()
    token = NodeState(0)

    def start(self, brain: Brain[EnemyAgent]) -> Status:
        agent, aim = brain.agent, self.at.get(brain)
        self.token.set(brain, 0)
        name = known_action(agent, self.action.get(brain))
        if aim is None and "at" in self.info.attributes:
            return FAILURE
        self.token.set(brain, abilities.begin(agent, name, aim))
        if not self.token.get(brain):
            return FAILURE
        agent.note("action", self.index, name, at=agent.where(aim))
        return RUNNING

    def update(self, brain: Brain[EnemyAgent]) -> Status:
        active = brain.agent.floor.abilities.get(brain.agent.row)
        if active is None or active.token != self.token.get(brain) or active.phase == "failed":
            return FAILURE
        return SUCCESS if active.phase == "done" else RUNNING

    def explain(self, brain: Brain[EnemyAgent]) -> str:
        if self.token.get(brain):
            return "it was broken off"
        aim = self.at.get(brain)
        if aim is None and "at" in self.info.attributes:
            return "it has nothing to aim at"
        return abilities.why_refused(brain.agent, self.action.get(brain), aim)

    def end(self, brain: Brain[EnemyAgent], result: Status) -> None:
        if token := self.token.get(brain):
            abilities.finish(brain.agent, token)
            brain.agent.tick_again = True


class PlaySound(Action[EnemyAgent]):
    """Plays a sound for the players, and succeeds at once. Other enemies do not hear it."""

    sound = ports.text("A file in `sounds/`, without its suffix.", catalogue="sound")

    def start(self, brain: Brain[EnemyAgent]) -> Status:
        brain.agent.world.sound(self.sound.get(brain), brain.agent.name, brain.agent.at)
        return SUCCESS


class PlayAnimation(Action[EnemyAgent]):
    """Shows an animation for a while."""

    animation = ports.text("An animation of the kind's sprite sheet.")
    msec = ports.number("For how long.", 500, low=0, unit="ms")
    token = NodeState(0)
    until = NodeState(0.0)

    def start(self, brain: Brain[EnemyAgent]) -> Status:
        self.token.set(brain, brain.agent.world.new_id())
        self.until.set(brain, brain.deadline(self.msec.get(brain) / 1000))
        brain.agent.hold_pose(self.animation.get(brain), self.token.get(brain))
        return self.update(brain)

    def update(self, brain: Brain[EnemyAgent]) -> Status:
        return SUCCESS if brain.reached(self.until.get(brain)) else RUNNING

    def end(self, brain: Brain[EnemyAgent], result: Status) -> None:
        brain.agent.release_pose(self.token.get(brain))


class IsReady(Condition[EnemyAgent]):
    """Succeeds if an action has cooled down and could begin."""

    action = ports.text("A name under `[actions]` in the kind's file.", catalogue="action")

    def holds(self, brain: Brain[EnemyAgent]) -> bool:
        return abilities.is_ready(brain.agent, known_action(brain.agent, self.action.get(brain)))

    def explain(self, brain: Brain[EnemyAgent]) -> str:
        return abilities.why_unready(brain.agent, self.action.get(brain))


@replaceable
class CanPerform(Condition[EnemyAgent]):
    """Succeeds if an action is ready, and nothing keeps it from what it is aimed at: range, a wall or an ally."""

    action = ports.text("A name under `[actions]` in the kind's file.", catalogue="action")
    at = ports.place(Entity, "What it would be aimed at.").optional()

    def holds(self, brain: Brain[EnemyAgent]) -> bool:
        agent = brain.agent
        return abilities.can_begin(agent, known_action(agent, self.action.get(brain)), self.at.get(brain))

    def explain(self, brain: Brain[EnemyAgent]) -> str:
        return abilities.why_refused(brain.agent, known_action(brain.agent, self.action.get(brain)), self.at.get(brain))


@replaceable
class FindAction(Action[EnemyAgent]):
    """Writes the name of a ready action of some type, so that a shared subtree can use what only some kinds have.

    Fails if the kind has none, or if all of them are cooling down.
    """

    type = ports.choice("The action's `type`.", tuple(ACTIONS), "jump")
    into = ports.text("The key for its name.").output()

    def start(self, brain: Brain[EnemyAgent]) -> Status:
        for name in self._names(brain):
            if abilities.is_ready(brain.agent, name):
                self.into.set(brain, name)
                return SUCCESS
        return FAILURE

    def explain(self, brain: Brain[EnemyAgent]) -> str:
        names = self._names(brain)
        return abilities.why_unready(brain.agent, names[0]) if names else f"it has no {self.type.get(brain)} action"

    def _names(self, brain: Brain[EnemyAgent]) -> list[str]:
        return brain.agent.kind.actions_of(ACTIONS[self.type.get(brain)])
