"""The world as records: what can be seen, and what the enemies think."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.ai.agents.asking import outline_of
from game.ai.agents.journal import as_text, status_letters
from game.ai.agents.movement.goals import crowd_goals, shown_goals
from game.ai.senses import NOBODY, Beliefs, Sight
from game.ai.space.geometry import along, direction, distance
from game.ai.squad.state import Squad, Squads
from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.snapshot import Crowd, Look, PlayerView, SentryView, Shot, Snapshot, Stage
from game.records.thoughts import KindLegend, Legend, SquadView, Thoughts
from game.records.units import MILLI, tick_at
from game.sim.enemy.kinds import Attack, EnemyKind
from game.sim.enemy.state import Shell
from game.sim.player.gear import Gear
from game.sim.player.input import is_hidden
from game.sim.player.upgrades import offer_of
from game.sim.rules import FLOORS, Rules
from game.sim.sentry.state import Sentry
from game.sim.shown_rivals import show_rivals
from game.sim.world import Floor, Player, World, rounded

_FEW = 32  # For up to this many hunters, a plain loop is quicker than numpy.


def snapshot_of(world: World, rules: Rules) -> Snapshot:
    floor = world.floor
    shots = [Shot(s.id, s.sprite, rounded(s.at), rounded(s.heading), s.slot == NOBODY) for s in floor.missiles]
    for shell in floor.shells:
        shots.append(_lobbed(shell, world.tick))
    return Snapshot(
        world.tick,
        tuple([_player_view(world, rules, player) for player in world.players]),
        Crowd(floor.agents.names, floor.kinds, world.poses, _crowd_columns(floor)),
        floor.props,
        tuple(shots),
        tuple(world.events),
        floor.edits,
        world.outcome,
        tuple(map(_sentry_view, floor.sentries)) if floor.sentries else (),
    )


def _crowd_columns(floor: Floor) -> NDArray[np.int32]:
    bodies, beliefs = floor.agents.bodies, floor.agents.beliefs
    exact = np.zeros((seen.CROWD_COLUMNS, bodies.count))
    exact[seen.X], exact[seen.Y], exact[seen.HEALTH] = bodies.x, bodies.y, bodies.health
    exact[seen.FACING_X], exact[seen.FACING_Y] = bodies.facing_x, bodies.facing_y
    exact[seen.AWARENESS] = beliefs.awareness if len(beliefs.awareness) == 1 else np.maximum.reduce(beliefs.awareness)
    exact *= float(MILLI)
    columns: NDArray[np.int32] = np.rint(exact, exact).astype(np.int32)
    columns[seen.ALERT] = beliefs.alert
    columns[seen.POSE] = floor.animation.pose
    columns[seen.POSE_SINCE] = floor.animation.since
    return columns


def _lobbed(shell: Shell, tick: int) -> Shot:
    progress = (tick - shell.thrown_on) / max(shell.lands_on - shell.thrown_on, 1)
    heading = direction(shell.thrown_from, shell.lands_at)
    at = along(shell.thrown_from, heading, distance(shell.thrown_from, shell.lands_at) * progress)
    mark = rounded(shell.lands_at), shell.radius, round(progress, 3)
    return Shot(shell.id, shell.sprite, rounded(at), rounded(heading), True, *mark)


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
    values = (beliefs.values[: len(world.players)] * 100.0 + 0.5).astype(np.uint8)
    if agents.rivals.holders:
        values = np.concatenate([values, show_rivals(world, columns)])
    searches = tuple([search.map for search in agents.searches]) if agents.searches else ()
    return Thoughts(columns, values, tuple(agents.journal.thoughts), _squad_views(floor.squads), searches)


@lru_cache(maxsize=4)
def _blank_minds(count: int) -> NDArray[np.int32]:
    columns = np.zeros((thought.MIND_COLUMNS, count), np.int32)
    columns[thought.GOAL_X] = columns[thought.LAST_KNOWN_X] = thought.ABSENT
    return columns


def _show_last_known(beliefs: Beliefs, columns: NDArray[np.int32]) -> None:
    rows = (beliefs.target != NOBODY).nonzero()[0]
    if len(rows) > _FEW:
        targets = beliefs.target[rows]
        columns[thought.SENSING, rows] = beliefs.sensing[targets, rows]
        columns[thought.LAST_KNOWN_X, rows] = np.rint(beliefs.x[targets, rows] * MILLI)
        columns[thought.LAST_KNOWN_Y, rows] = np.rint(beliefs.y[targets, rows] * MILLI)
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
        rows, x, y = crowd_goals(floor.agents)
        columns[thought.GOAL_X, rows], columns[thought.GOAL_Y, rows] = np.rint(x * MILLI), np.rint(y * MILLI)
    else:
        for row, goal in goals.items():
            shown[thought.GOAL_X, row], shown[thought.GOAL_Y, row] = round(goal[0] * MILLI), round(goal[1] * MILLI)
    for row in floor.sleepers:  # Their trees run, but they are going nowhere until they wake.
        shown[thought.GOAL_X, row] = thought.ABSENT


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


def stage_of(world: World, rules: Rules) -> Stage:
    looks = {name: _look(kind) for name, kind in rules.kinds.items()}
    floor = world.floor
    return Stage(floor.level, looks, world.seed, floor.number, FLOORS if world.is_run else 1, floor.ambient)


def legend_of(rules: Rules) -> Legend:
    kinds = {
        name: KindLegend(
            outline_of(kind.tree),
            tuple(rules.profiles.weight[:, index].tolist()),
            kind.senses.memory.switch_margin,
            _queries_used(kind, rules),
            tuple(action for action, own in kind.actions.items() if isinstance(own, Attack)),
            kind.queries,
        )
        for index, (name, kind) in enumerate(rules.kinds.items())
    }
    squads = {name: outline_of(tree) for name, tree in rules.squad_trees.items()}
    return Legend(rules.profiles.names, kinds, squads)


def _queries_used(kind: EnemyKind, rules: Rules) -> tuple[str, ...]:
    """In the order of the tree, with fallbacks last."""
    names = list(dict.fromkeys(kind.query_for(m.name) for m in kind.tree.mentions if m.catalogue == "query"))
    for name in names:
        if (fallback := rules.queries[name].settings.fallback) and fallback not in names:
            names.append(fallback)
    return tuple(names)


def _look(kind: EnemyKind) -> Look:
    eyes = [detector for detector in kind.senses.detectors if isinstance(detector, Sight) and detector.enabled]
    cones = [cone for sight in eyes for cone in sight.cones()]
    dark_share = max((sight.dark_share for sight in eyes), default=1.0)
    look = kind.look
    return Look(
        look.sprite or kind.name, look.colour, kind.body.radius, tuple(cones), kind.spawn.boss, look.about, dark_share
    )


def _player_view(world: World, rules: Rules, player: Player) -> PlayerView:
    gear, motion = rules.gear, player.motion
    return PlayerView(
        player.name,
        player.colour,
        rounded(motion.at),
        rounded(motion.facing),
        round(player.health, 3),
        player.pose,
        player.pose_since,
        round(player.light, 2),
        is_hidden(world, player),
        player.weapon,
        player.weapons[player.weapon],
        tuple(player.weapons),
        player.decoys,
        _titles(gear, player.upgrades) if player.upgrades else (),
        tuple(offer_of(gear, player.upgrades, name) for name in player.offers) if player.offers else (),
        round(player.revival / tick_at(rules.gear.body.revive_time), 2) if player.revival else 0.0,
        player.present,
        round(1 - motion.fatigue, 2),
        motion.winded,
        player.sentries,
    )


def _titles(gear: Gear, upgrades: tuple[str, ...]) -> tuple[str, ...]:
    titles = [gear.upgrades[name].title for name in upgrades if name in gear.upgrades]
    return (*titles, *(f"{gear.builds[name].title} build" for name in gear.completed(upgrades)))


def _sentry_view(sentry: Sentry) -> SentryView:
    place = rounded(sentry.at), rounded(sentry.facing)
    return SentryView(sentry.entity.name, *place, round(sentry.health, 3), sentry.pose, sentry.pose_since)
