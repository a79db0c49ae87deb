"""Asking an agent why, and why not. Nothing here changes what any agent does.

history = History()
history.add(host.tick, host.agents.journal.take())    # After every step.
watch(host, row)                                      # Optional: from now on, why_not also gives the values.

print(why(host, history, row))
print(why_not(host, history, row, "attack"))
print(why_not_see(host, row, entity).text)
"""

from functools import lru_cache

import numpy as np

from ..behavior import Condition, Tree
from ..behavior.watching import Watcher
from ..clock import TICKS_PER_SECOND
from ..senses import ALERTS, NOBODY, Target, WhyNot, why_not_seen
from ..senses.supposing import Observer, why_not_seen_by
from ..why import Answer, History, Situation, Tally, TreeNode, story
from ..why.outline import nodes_called
from ..why.results import LOG_TICKS
from ..why.tally import Said
from .entity import ENEMY, Entity
from .host import Host
from .knowledge.factions import faction_of
from .sensing import sense_input


def why(host: Host, history: History, row: int) -> str:
    """From what it first sensed to what it is doing now, a line for each step."""
    return "\n".join(map(str, story(history, host.agents.names, _situation(host, row))))


def why_not(host: Host, history: History, row: int, name: str) -> str:
    """What has kept it from the node, action or query of that name in the last minute. Raises BadInput."""
    return blockers_of(host, history, row, name).told(f"'{name}'")


def blockers_of(host: Host, history: History, row: int, name: str) -> Answer:
    """`why_not`, as data."""
    brain = host.agents.minds[row].brain
    outline = outline_of(brain.tree)
    renamed = {query: host.query_for(row, query) for query in brain.tree.names_from("query")}
    death = history.latest(row, "died")
    stop = death[0] if death else host.tick + 1
    tally = Tally()
    wanted = nodes_called(outline, name, renamed)
    tally.add(outline, wanted, history.results_log(row), range(stop - LOG_TICKS, stop), said_to(brain.watcher))
    return tally.answer()


def watch(host: Host, row: int) -> Watcher:
    """Have its nodes note the values that they decide on. Setting its `brain.watcher` to None ends that."""
    brain = host.agents.minds[row].brain
    brain.watcher = brain.watcher or Watcher()
    return brain.watcher


def said_to(watcher: Watcher | None) -> list[Said]:
    """A watcher's remarks, by tick."""
    return [(round(now * TICKS_PER_SECOND), by_node) for now, by_node in watcher.remarks] if watcher else []


def why_not_see(host: Host, row: int, whom: Entity) -> WhyNot:
    """Why it has not made out a player, another agent or one of the host's `thing_targets`."""
    agents = host.agents
    profiles = agents.perception.profiles
    slot = host.target_slot(whom)
    if slot == NOBODY:  # Nobody looks out for it just now, so there are no beliefs about it.
        answer = why_not_seen_by(profiles, observer(host, row), agents.grid, _as_target(host, whom))
    else:
        answer = why_not_seen(agents.beliefs, profiles, sense_input(host), row, slot, host.now)
    if answer.reason == "noticing" and faction_of(host, whom) == agents.bodies.faction[row]:
        return WhyNot(None, "in plain view, but of its own faction, so it pays no heed")
    return answer


def observer(host: Host, row: int) -> Observer:
    bodies, beliefs = host.agents.bodies, host.agents.beliefs
    return Observer(
        beliefs.profile.item(row), bodies.at(row), bodies.facing(row), beliefs.alert.item(row), bodies.alive.item(row)
    )


@lru_cache(maxsize=128)
def outline_of(tree: Tree) -> tuple[TreeNode, ...]:
    """A tree as the plain data that a recording keeps."""
    return tuple(
        TreeNode(own.parent, own.depth, own.type, own.name, own.file, own.line, own.text, isinstance(node, Condition))
        for own, node in zip(tree.outline, tree.nodes, strict=True)
    )


def _as_target(host: Host, whom: Entity) -> Target:
    if whom.type != ENEMY:
        return host.thing_targets().get(whom) or Target((0.0, 0.0), present=False)
    bodies = host.agents.bodies
    at = bodies.at(whom.index)
    light = min(host.light().item(host.agents.grid.index(*at)), 1.0)
    return Target(at, facing=bodies.facing(whom.index), light=light, present=bodies.alive.item(whom.index))


def _situation(host: Host, row: int) -> Situation:
    agents = host.agents
    beliefs, tree = agents.beliefs, agents.minds[row].brain.tree
    slot = beliefs.target.item(row)
    return Situation(
        host.tick,
        row,
        tree.name,
        outline_of(tree),
        at=agents.bodies.at(row),
        health=agents.bodies.health.item(row),
        alert=ALERTS[beliefs.alert[row]],
        awareness=float(np.max(beliefs.awareness[:, row])),
        stunned=agents.schedule.stunned_until.item(row) > host.tick,
        target="" if slot == NOBODY else host.target_entity(slot).name,
        last_known=beliefs.last_known(row),
        senses_target=slot != NOBODY and beliefs.sensing.item(slot, row),
        goal=host.agent(row).goal() if agents.orders.token[row] else None,
    )
