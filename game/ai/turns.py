"""Taking turns, so that only a few of a pack attack at once and everyone gets a go."""

from dataclasses import dataclass, field

__all__ = ["AttackTokens"]

_PATIENCE = 1.0  # Seconds without asking after which an agent has left the queue.


@dataclass(slots=True)
class AttackTokens:
    """One queue. Agents ask again and again; the longest waiting go first.

    >>> turns = AttackTokens()
    >>> [turns.ask(agent, now=0, at_once=2, lease=3) for agent in (7, 8, 9)]
    [True, True, False]
    >>> turns.leave(7)
    >>> turns.ask(7, 0.5, 2, 3), turns.ask(9, 0.5, 2, 3)
    (False, True)
    """

    holders: dict[int, float] = field(default_factory=dict)  # To when the turn lapses.
    waiting: dict[int, float] = field(default_factory=dict)  # To when the agent last asked, in order of arrival.

    def ask(self, agent: int, now: float, at_once: int, lease: float) -> bool:
        """Whether it is this agent's turn. A turn lapses after `lease` seconds, so a stuck holder blocks nobody."""
        for holder in [holder for holder, until in self.holders.items() if until <= now]:
            del self.holders[holder]
            if holder == agent:
                return False
        if agent in self.holders:
            return True
        self.waiting[agent] = now
        free = at_once - len(self.holders)
        for other in list(self.waiting) if free > 0 else ():
            if other == agent:
                del self.waiting[agent]
                self.holders[agent] = now + lease
                return True
            if self.waiting[other] < now - _PATIENCE:
                del self.waiting[other]
            elif (free := free - 1) == 0:
                break
        return False

    def leave(self, agent: int) -> None:
        self.holders.pop(agent, None)
        self.waiting.pop(agent, None)

    def copy(self) -> "AttackTokens":
        return AttackTokens(dict(self.holders), dict(self.waiting))
