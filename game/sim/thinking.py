"""Think: which trees tick, and what the game puts on their blackboards."""

import math
from typing import Any

import numpy as np

from game.ai.behavior import Brain, ValueType
from game.ai.senses import ALERTS, NOBODY, UNAWARE
from game.ai.space import distance
from game.ai.space.geometry import along
from game.records.thoughts import DETAILS
from game.records.units import TICKS_PER_SECOND
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import Entity
from game.sim.journal import note
from game.sim.rules import Rules
from game.sim.world import World

GAME_KEYS: dict[str, tuple[ValueType, str]] = {
    "health": ("number", "Its share of full health, 0 to 1."),
    "alert": ("text", "`unaware`, `suspicious`, `combat` or `searching`."),
    "target": ("entity", "The player that it has chosen. Unset without one."),
    "sees_target": ("switch", "Whether it located its target at the latest check."),
    "last_known": ("point", "Where it believes its target to be. Unset without one."),
    "expected": ("point", "A few tiles on from `last_known`, the way that the target was going. Set out of sight."),
    "noise": ("point", "The latest noise that got its attention. Unset once stale."),
    "glimpse": ("point", "Where it saw someone whom it has not yet made out."),
    "lead": ("point", "The noise or glimpse that it is to look into. Of a group, few get a faint one."),
    "home": ("point", "Where it was placed. Unset for one that was scattered, as by `--enemies`."),
    "detail": ("text", "`near`, `middle` or `far` from the nearest player. The far think least often."),
    "order": ("text", "The standing order from an ally's alarm, or empty."),
}

_BUDGETS = (8, 20, 20)  # Trees that tick without a stimulus, step by step. A crowd's queries take the first step.
# Ticks between a tree's ticks when nothing happens, by level of detail.
_CALM_EVERY, _ALERT_EVERY, _CLOSE_EVERY = (30, 120, 600), (15, 30, 60), 5
_CLOSE_TILES = 4.5
_EXPECTED_TILES = 4.0
_LETTERS = bytes.maketrans(bytes(range(6)), b"-RSFK-")


def think(world: World, rules: Rules) -> None:
    bodies = world.floor.bodies
    due = np.flatnonzero((bodies.think_now | (bodies.think_at <= world.tick)) & bodies.alive)
    if len(due):
        due = due[bodies.stunned_until[due] <= world.tick]
    budget = _BUDGETS[world.tick % len(_BUDGETS)]
    if len(due) > budget:
        urgent, rest = due[bodies.think_now[due]], due[~bodies.think_now[due]]
        # Those who think often count as overdue sooner, so the front of a crowd stays sharp.
        deadline = bodies.think_at[rest] + 2 * bodies.think_every[rest]
        due = np.concatenate([urgent, rest[np.argsort(deadline, kind="stable")[: max(budget - len(urgent), 8)]]])
    for row in due.tolist():
        _tick(Agent(world, rules, row))


def note_halts(world: World, rules: Rules) -> None:
    while world.floor.halted:
        _write_journal(Agent(world, rules, world.floor.halted.pop()))


def _tick(agent: Agent) -> None:
    world, bodies, row, brain = agent.world, agent.bodies, agent.row, agent.mind.brain
    if agent.mind.order and world.tick >= agent.mind.order_until:
        agent.mind.order, bodies.news[row] = "", True
    last_known = agent.beliefs.last_known(row)
    brain.put("last_known", last_known)
    if bodies.news[row]:
        _post_news(agent)
    bodies.think_now[row] = bodies.news[row] = False
    brain.tick(agent, world.now)
    _write_journal(agent)

    every = (_CALM_EVERY if agent.beliefs.alert[row] == UNAWARE else _ALERT_EVERY)[bodies.detail[row]]
    if last_known and distance(agent.at, last_known) < _CLOSE_TILES:
        every = _CLOSE_EVERY
    next_tick = world.tick + (1 if brain.yielded or agent.carry_on else every)
    if brain.wake_at * TICKS_PER_SECOND < next_tick:
        next_tick = math.ceil(brain.wake_at * TICKS_PER_SECOND)
    bodies.think_at[row], bodies.think_every[row] = next_tick, every


def _post_news(agent: Agent) -> None:
    beliefs, row, brain = agent.beliefs, agent.row, agent.mind.brain
    slot = beliefs.target.item(row)
    target = expected = None
    sees = False
    if slot != NOBODY:
        target, sees = Entity("player", slot, agent.world.players[slot].name), beliefs.sensing.item(slot, row)
        if not sees and agent.bodies.hunts[row] != slot:
            heading = beliefs.heading_x.item(slot, row), beliefs.heading_y.item(slot, row)
            expected = along(beliefs.believed(row, slot), heading, _EXPECTED_TILES)
    news = {
        "health": agent.bodies.health.item(row),
        "alert": ALERTS[beliefs.alert[row]],
        "target": target,
        "sees_target": sees,
        "expected": expected,
        "noise": beliefs.noise(row),
        "glimpse": None if target else beliefs.glimpse(row),
        "lead": beliefs.lead(row),
        "home": agent.mind.home,
        "detail": DETAILS[agent.bodies.detail[row]],
        "order": agent.mind.order,
    }
    for key, value in news.items():
        if brain.board.get(key) != value:
            brain.put(key, value)
            note(agent.world, row, "board", key, as_text(value), cause=0)


def _write_journal(agent: Agent) -> None:
    world, row, mind = agent.world, agent.row, agent.mind
    brain: Brain[Any] = mind.brain
    if (running := brain.take_running()) is not None:
        note(world, row, "branch", nodes=running)
    for what, name, detail, at, node in agent.notes:
        cause = mind.causes.get("query") if (what, detail) == ("goal", "query") else None
        note(world, row, what, name, detail, at, (node,), cause)
    for key, value in brain.take_changes().items():
        note(world, row, "board", key, as_text(value))
    if (statuses := brain.take_statuses()) != mind.statuses:
        mind.statuses = statuses
        note(world, row, "statuses", detail=statuses.translate(_LETTERS).decode())
    for fault in brain.take_faults():
        if str(fault) not in world.reported:
            world.reported += (str(fault),)
            world.tell("fault", agent.name, name=str(fault))


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    if type(value) is tuple:
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)
