"""Running a query from a tree."""

from game.ai.behavior import FAILURE, RUNNING, SUCCESS, Action, Brain, Fault, NodeState, Status, ports
from game.ai.query import QueryResult
from game.ai.senses import NOBODY, UNAWARE
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import NEAR, Entity, Spot

_WHY = {
    "first": "best free point",
    "kept": "kept its point",
    "better": "beat its old point",
    "lost": "its old point was rejected or taken",
    "repositioned": "asked to reposition",
}


class RunQuery(Action[Agent]):
    """Picks a point with a query and writes it to a key. Fails if there is none.

    The answer comes on a later tick. A point around the target follows the target.
    """

    query = ports.text("A file in `queries/`, without `.toml`.", catalogue="query")
    into = ports.point("The key for the point. It is unset while there is none.").output().optional()
    entity = ports.entity(Entity, "The key for the point's entity, if it has one.").output().optional()
    claim = ports.switch("Keep others off the point, until a move there fails or the enemy heads elsewhere.", True)
    repeat = ports.switch("Keep running, and holding the claim; update the keys whenever the answer changes.", False)
    reposition = ports.switch("Take a new bearing, and another point than the one held.", False)
    set = ports.bindings("Values for this run, such as `distance.preferred={spread}; points.rings=3`.")
    token = NodeState(0)
    values = NodeState[tuple[tuple[str, object], ...]](())

    def start(self, brain: Brain[Agent]) -> Status:
        if self.repeat.get(brain):
            self._write(brain, None)  # Or a sibling would set off for the point of an earlier run.
        self._ask(brain, self.reposition.get(brain))
        return RUNNING

    def update(self, brain: Brain[Agent]) -> Status:
        agent, token, repeat = brain.agent, self.token.get(brain), self.repeat.get(brain)
        ticket = agent.floor.desk.tickets.get((agent.row, "" if self.claim.get(brain) else self._name(brain)))
        owner = ticket.token if ticket else None
        if owner is None or (repeat and tuple(self.set.get(brain).items()) != self.values.get(brain)):
            # Its target or its values have changed.
            if owner is None:
                self._write(brain, None)
            self._ask(brain, False)
            return RUNNING
        if owner != token:
            return RUNNING if repeat else FAILURE
        if (answer := agent.mind.answers.get(token)) is None:
            return RUNNING
        del agent.mind.answers[token]
        if answer.cause == "fault":
            raise Fault(answer.reason)
        self._write(brain, answer)
        # A point that was only looked up must not hide a claimed one, or no move would ever free that claim.
        old = agent.mind.spot
        shields = old is not None and old.claim and not self.claim.get(brain)
        if old and shields and answer.anchor:
            agent.floor.release_claim(agent.row, old.claim)
        if answer.at and (answer.anchor or not shields):
            follows = agent.beliefs.target.item(agent.row) if answer.anchor else NOBODY
            passing = token if self.claim.get(brain) and not repeat else 0
            agent.mind.spot = Spot(answer.at, follows, answer.offset if answer.anchor else answer.at, passing)
        agent.note("query", self.index, answer.query, _why(answer), answer.at)
        agent.carry_on = True
        return RUNNING if repeat else SUCCESS if answer.at else FAILURE

    def end(self, brain: Brain[Agent], result: Status) -> None:
        agent, token = brain.agent, self.token.get(brain)
        agent.mind.answers.pop(token, None)
        if result is SUCCESS and self.claim.get(brain):
            agent.floor.desk.stop(agent.row, token)
        else:
            agent.floor.release_claim(agent.row, token)

    def _name(self, brain: Brain[Agent]) -> str:
        return brain.agent.kind.query_for(self.query.get(brain))

    def _ask(self, brain: Brain[Agent], fresh: bool) -> None:
        agent, values, repeat = brain.agent, self.set.get(brain), self.repeat.get(brain)
        agent.mind.answers.pop(self.token.get(brain), None)
        self.token.set(brain, token := agent.world.new_id())
        self.values.set(brain, tuple(values.items()))
        idle = agent.beliefs.alert[agent.row] == UNAWARE and agent.bodies.detail[agent.row] != NEAR
        agent.mind.answers[token] = None
        agent.floor.desk.request(
            agent.row, self._name(brain), token,
            claim=self.claim.get(brain), repeat=repeat, values=values, fresh=fresh, low_priority=bool(idle),
        )  # fmt: skip

    def _write(self, brain: Brain[Agent], answer: QueryResult | None) -> None:
        self.into.set(brain, answer.at if answer else None)
        self.entity.set(brain, answer.entity if answer and isinstance(answer.entity, Entity) else None)


def _why(answer: QueryResult) -> str:
    if answer.at is None:
        return answer.reason
    scores = ", ".join(f"{name} {score:.2f}" for name, score in answer.scores)
    beat = "" if answer.beat is None else f" at {answer.beat:.2f}"
    return f"{_WHY[answer.cause]}{beat}; total {answer.total:.2f}" + (f" from {scores}" if scores else "")
