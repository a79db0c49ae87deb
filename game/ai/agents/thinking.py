"""Think: puts an agent's beliefs on its blackboard, and ticks its tree."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

from ..behavior import Tree, ValueType
from ..senses import ALERTS, NOBODY, UNAWARE
from ..space import distance
from ..space.geometry import along
from ..why import DETAILS
from .agent import Agent
from .host import Host
from .journal import Note, as_text
from .nodes.run_query import RunQuery

# The keys that every tree can read, with their types and meanings.
AGENT_KEYS: dict[str, tuple[ValueType, str]] = {
    "health": ("number", "Its share of full health, 0 to 1."),
    "alert": ("text", "`unaware`, `suspicious`, `combat` or `searching`."),
    "target": ("entity", "The player that it has chosen. Unset without one."),
    "sees_target": ("switch", "Whether it located its target at the latest check."),
    "last_known": ("point", "Where it believes its target to be. Unset without one."),
    "expected": ("point", "A few tiles on from `last_known`, the way that the target was going. Set out of sight."),
    "noise": ("point", "The latest noise that got its attention. Unset once stale."),
    "glimpse": ("point", "Where it saw someone whom it has not yet made out."),
    "lead": ("point", "The noise or glimpse that it is to look into. Of a group, few get a faint one."),
    "home": ("point", "Where it was placed. Unset for one that was scattered."),
    "detail": ("text", "`near`, `middle` or `far` from the nearest player. The far think least often."),
    "order": ("text", "The standing order from an ally's alarm, or empty."),
}

_EXPECTED_TILES = 4.0


def think(host: Host) -> None:
    agents = host.agents
    memo: dict[Hashable, Any] = {}
    for row in agents.schedule.due_trees(host.tick, agents.bodies, host.viewers, agents.budgets):
        agent = host.agent(row)
        agent.memo = memo
        _tick(agent)


def journal_halts(host: Host) -> None:
    """Write down the trees that were stopped from outside. It comes last in a step, after what stopped them."""
    halted = host.agents.journal.halted
    while halted:
        _write_journal(host, halted.pop())


def replace_tree(host: Host, row: int, tree: Tree, tree_key: str, rerun_queries: bool = False) -> None:
    """Have an agent carry on in an edited tree. Unless the edit halts something, it does not even think sooner.

    `rerun_queries` says that its queries' names now mean other queries, so the running ones must be asked again.
    """
    agent = host.agent(row)
    brain = agent.mind.brain
    old = brain.tree
    restart = [index for index in brain.running() if rerun_queries and isinstance(old.nodes[index], RunQuery)]
    before = brain.statuses()
    halted = brain.adopt(tree, agent, host.now, restart)
    agent.mind.tree_key = tree_key
    if halted or brain.statuses() != before:  # The journal knows nodes by their places in the outline.
        _write_journal(host, row)
    if halted:
        host.agents.schedule.interrupt(row)


def _tick(agent: Agent) -> None:
    host, row, mind = agent.host, agent.row, agent.mind
    schedule, brain = host.agents.schedule, mind.brain

    dirty = schedule.begin_tick(row)
    if mind.order and host.tick >= mind.order_until:
        mind.order = ""
        dirty = True
    last_known = agent.beliefs.last_known(row)
    brain.put("last_known", last_known)  # It changes too often to be worth a line in the journal.
    if dirty:
        _refresh_blackboard(agent)

    brain.tick(agent, host.now)

    _write_journal(host, row, agent.notes)
    calm = agent.beliefs.scalars.alert[row] == UNAWARE
    target_gap = distance(agent.at, last_known) if last_known else math.inf
    schedule.plan_next(row, host.tick, brain, calm, target_gap, agent.tick_again or agent.unused_result)


def _refresh_blackboard(agent: Agent) -> None:
    brain = agent.mind.brain
    for key, value in _facts(agent).items():
        if (old := brain.blackboard.get(key)) is not value and old != value:
            brain.put(key, value)
            agent.agents.journal.write(agent.row, "board", key, as_text(value), cause=0)


def _facts(agent: Agent) -> dict[str, Any]:
    beliefs, bodies, row = agent.beliefs, agent.agents.bodies, agent.row
    slot = beliefs.scalars.target[row]
    target = None if slot == NOBODY else agent.host.target_entity(slot)
    sees_target = slot != NOBODY and beliefs.scalars.sensing[slot, row]
    expected = None
    if target and not sees_target and bodies.scalars.hunts[row] != slot:
        heading = beliefs.scalars.heading_x[slot, row], beliefs.scalars.heading_y[slot, row]
        expected = along(beliefs.believed(row, slot), heading, _EXPECTED_TILES)
    return {
        "health": bodies.scalars.health[row],
        "alert": ALERTS[beliefs.scalars.alert[row]],
        "target": target,
        "sees_target": sees_target,
        "expected": expected,
        "noise": beliefs.noise(row),
        "glimpse": None if target else beliefs.glimpse(row),
        "lead": beliefs.lead(row),
        "home": agent.mind.home,
        "detail": DETAILS[agent.agents.schedule.scalars.lod[row]],
        "order": agent.mind.order,
    }


def _write_journal(host: Host, row: int, notes: Sequence[Note] = ()) -> None:
    brain = host.agents.minds[row].brain
    host.agents.journal.write_tick(row, brain, notes)
    for fault in brain.take_faults():
        host.on_fault(row, fault)
