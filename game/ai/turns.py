"""Attack tokens: only a few of a pack attack at once, and everyone gets a go.

Ten enemies that all strike the moment they can are unfair and unreadable. So a target has a small number of tokens,
and an enemy must hold one to attack it. The rest circle and wait, which looks like a plan, and the number of tokens
sets the difficulty whatever the size of the pack.

Two rules keep it moving. Tokens go to those who have waited longest, so nobody starves. And a token is a lease: it
lapses by itself, so a holder that is stuck or dead blocks nobody.
"""

from dataclasses import dataclass, field

__all__ = ["AttackTokens"]

_PATIENCE = 1.0  # Seconds without asking after which an agent has left the queue.


@dataclass(slots=True)
class AttackTokens:
    """One pool of tokens, with its queue. Agents ask again and again; the longest waiting go first.

    >>> tokens = AttackTokens()
    >>> [tokens.ask(agent, now=0, at_once=2, lease=3) for agent in (7, 8, 9)]
    [True, True, False]
    >>> tokens.leave(7)
    >>> tokens.ask(7, 0.5, 2, 3), tokens.ask(9, 0.5, 2, 3)
    (False, True)
    """

    holders: dict[int, float] = field(default_factory=dict)  # To when its token lapses.
    waiting: dict[int, float] = field(default_factory=dict)  # To when the agent last asked, in order of arrival.

    def ask(self, agent: int, now: float, at_once: int, lease: float) -> bool:
        """Whether this agent holds one of the `at_once` tokens. `now` and `lease` are in seconds of game time."""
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
        """Give back the agent's token, or its place in the queue."""
        self.holders.pop(agent, None)
        self.waiting.pop(agent, None)

    def copy(self) -> "AttackTokens":
        return AttackTokens(dict(self.holders), dict(self.waiting))
