"""Conditions that remember what they saw on earlier ticks."""

from ...behavior import Brain, Condition, NodeState, ports
from ...behavior.registry import replaceable
from ...space import Point, distance
from ..agent import Agent
from ..entity import Entity


@replaceable
class StaysPut(Condition[Agent]):
    """Succeeds once someone has been in one place, as the enemy believes, every time that this asked for a while."""

    who = ports.entity(Entity, "Whom to watch.").may_be_unset()
    within = ports.number("How far they may stray.", 1.5, low=0, unit="tiles")
    msec = ports.number("For how long.", 2000, low=0, unit="ms")
    place = NodeState[Point | None](None)
    until = NodeState(0.0)

    def holds(self, brain: Brain[Agent]) -> bool:
        now, before = brain.agent.where(self.who.get(brain)), self.place.get(brain)
        if now is None or before is None or distance(now, before) > self.within.get(brain):
            self.place.set(brain, now)
            self.until.set(brain, brain.deadline(self.msec.get(brain) / 1000))
        return now is not None and brain.reached(self.until.get(brain))

    def explain(self, brain: Brain[Agent]) -> str:
        left = self.until.get(brain) - brain.now
        return f"{self.who.get(brain)} must stay put for {left:.1f} s more" if left > 0 else ""
