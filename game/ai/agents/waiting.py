"""What the budgets cost: how long each agent has been kept waiting."""

import numpy as np

from ..space import Ints
from .population import Agents


def ticks_waited(agents: Agents, tick: int) -> Ints:
    """After a step, by row: for how many steps its tree, or one of its queries, has been due and not been run."""
    scheduler = agents.claims.scheduler
    waited = np.where(agents.bodies.alive, agents.schedule.passed_over, 0)
    for queue in (scheduler.waiting, scheduler.waiting_low):
        for (row, _), since in queue.items():
            if since and tick + 1 - since > waited.item(row):
                waited[row] = tick + 1 - since
    return waited


def longest_wait(agents: Agents, tick: int) -> int:
    """The greatest of `ticks_waited`, without a look at every query."""
    scheduler = agents.claims.scheduler
    oldest = (next(iter(queue.values()), 0) for queue in (scheduler.waiting, scheduler.waiting_low))
    trees = int(agents.schedule.passed_over.max(initial=0, where=agents.bodies.alive))
    return max(trees, *(tick + 1 - since if since else 0 for since in oldest))
