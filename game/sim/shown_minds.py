"""What the enemies think, as a frame's Thoughts."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.ai.agents.journal import as_text, status_letters
from game.ai.agents.movement.goals import crowd_goals, shown_goals
from game.ai.senses import NOBODY, Beliefs
from game.ai.space import Floats, Ints
from game.ai.squad.state import Squad, Squads
from game.records import thoughts as thought
from game.records.thoughts import SquadView, Thoughts
from game.records.units import MILLI
from game.sim.shown_rivals import show_rivals
from game.sim.world import Floor, World

_FEW = 32  # For up to this many hunters, a plain loop is quicker than numpy.


def brief_thoughts_of(world: World) -> Thoughts:
    """Only what has changed, and who is after whom. It takes a fraction of the time of `thoughts_of`."""
    agents = world.floor.agents
    columns = _blank_minds(agents.bodies.count).copy()
    columns[thought.TARGET] = agents.beliefs.target
    values = np.zeros((len(world.players), *agents.beliefs.values.shape[1:]), np.uint8)
    if agents.rivals.holders:
        show_rivals(world, columns)
    return Thoughts(columns, values, tuple(agents.journal.thoughts))


def thoughts_of(world: World) -> Thoughts:
    floor = world.floor
    agents, beliefs = floor.agents, floor.agents.beliefs
    columns = _blank_minds(beliefs.count).copy()
    columns[thought.TARGET] = beliefs.target
    columns[thought.DETAIL] = agents.schedule.lod
    columns[thought.WARY] = beliefs.wary
    _show_last_known(beliefs, columns)
    _show_goals(floor, columns)
    exact = beliefs.values[: len(world.players)]
    values = _hundredths(exact.tobytes(), exact.shape)
    if agents.rivals.holders:
        values = np.concatenate([values, show_rivals(world, columns)])
    searches = tuple([search.map for search in agents.searches]) if agents.searches else ()
    return Thoughts(columns, values, tuple(agents.journal.thoughts), _squad_views(floor.squads), searches)


@lru_cache(maxsize=4)
def _blank_minds(count: int) -> NDArray[np.int32]:
    columns = np.zeros((thought.MIND_COLUMNS, count), np.int32)
    columns[thought.GOAL_X] = columns[thought.LAST_KNOWN_X] = thought.ABSENT
    return columns


@lru_cache(maxsize=1)
def _hundredths(exact: bytes, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Senses are checked on only some ticks, and the frames in between share one array."""
    return (np.frombuffer(exact).reshape(shape) * 100.0 + 0.5).astype(np.uint8)


def _show_last_known(beliefs: Beliefs, columns: NDArray[np.int32]) -> None:
    rows = (beliefs.target != NOBODY).nonzero()[0]
    if len(rows) > _FEW:
        places = beliefs.places(beliefs.target[rows], rows)
        columns[thought.SENSING][rows] = beliefs.sensing.take(places)
        _show_points(columns, thought.LAST_KNOWN_X, rows, beliefs.x.take(places), beliefs.y.take(places))
        return
    own, shown = beliefs.scalars, columns.data
    for row in rows.tolist():
        pair = own.target[row], row
        shown[thought.SENSING, row] = own.sensing[pair]
        shown[thought.LAST_KNOWN_X, row] = round(own.x[pair] * MILLI)
        shown[thought.LAST_KNOWN_Y, row] = round(own.y[pair] * MILLI)


def _show_goals(floor: Floor, columns: NDArray[np.int32]) -> None:
    goals, shown = shown_goals(floor.agents), columns.data
    if goals is None:
        _show_points(columns, thought.GOAL_X, *crowd_goals(floor.agents))
    else:
        for row, goal in goals.items():
            shown[thought.GOAL_X, row], shown[thought.GOAL_Y, row] = round(goal[0] * MILLI), round(goal[1] * MILLI)
    for row in floor.sleepers:  # Their trees run, but they are going nowhere until they wake.
        shown[thought.GOAL_X, row] = thought.ABSENT


def _show_points(columns: NDArray[np.int32], x_column: int, rows: Ints, x: Floats, y: Floats) -> None:
    columns[x_column][rows] = np.rint(x * MILLI).astype(np.int32)
    columns[x_column + 1][rows] = np.rint(y * MILLI).astype(np.int32)


def _squad_views(squads: Squads) -> tuple[SquadView, ...]:
    if squads.shown is None:
        squads.shown = tuple(map(_squad_view, squads.by_name.values()))
    views: tuple[SquadView, ...] = squads.shown
    return views


def _squad_view(squad: Squad) -> SquadView:
    board = sorted(squad.brain.blackboard.items())
    return SquadView(
        squad.name,
        squad.tree,
        squad.members,
        squad.leader,
        tuple((row, role.name) for row, role in sorted(squad.roles.items()) if row in squad.members),
        tuple((request.role, request.route) for request in squad.requests.values() if request.route),
        status_letters(squad.statuses),
        tuple((key, as_text(value)) for key, value in board),
    )
