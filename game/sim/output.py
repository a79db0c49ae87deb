"""The world as records: what can be seen. shown_minds.py has what the enemies think."""

import numpy as np
from numpy.typing import NDArray

from game.ai.agents.asking import outline_of
from game.ai.senses import NOBODY, Sight
from game.ai.space.geometry import along, direction, distance
from game.records import snapshot as seen
from game.records.snapshot import Crowd, Look, PlayerView, SentryView, Shot, Snapshot, Stage
from game.records.thoughts import KindLegend, Legend
from game.records.units import MILLI, tick_at
from game.sim.enemy.kinds import Attack, EnemyKind
from game.sim.enemy.state import Shell
from game.sim.player.gear import Gear
from game.sim.player.input import is_hidden
from game.sim.player.upgrades import offer_of
from game.sim.rules import FLOORS, Rules
from game.sim.sentry.state import Sentry
from game.sim.shown_minds import thoughts_of as thoughts_of
from game.sim.world import Floor, Player, World, rounded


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
    awareness = beliefs.awareness[0] if len(beliefs.awareness) == 1 else np.maximum.reduce(beliefs.awareness)
    exact = np.array([bodies.x, bodies.y, bodies.facing_x, bodies.facing_y, bodies.health, awareness])
    exact *= float(MILLI)
    np.rint(exact, exact)
    columns = np.empty((seen.CROWD_COLUMNS, bodies.count), np.int32)
    columns[seen.X : seen.HEALTH + 1] = exact[:-1]
    columns[seen.AWARENESS] = exact[-1]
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
        round(player.health * MILLI) / MILLI,
        player.pose,
        player.pose_since,
        round(player.light * 100) / 100,
        is_hidden(world, player),
        player.weapon,
        player.weapons[player.weapon],
        tuple(player.weapons),
        player.decoys,
        _titles(gear, player.upgrades) if player.upgrades else (),
        tuple(offer_of(gear, player.upgrades, name) for name in player.offers) if player.offers else (),
        round(player.revival / tick_at(rules.gear.body.revive_time), 2) if player.revival else 0.0,
        player.present,
        round((1 - motion.fatigue) * 100) / 100,
        motion.winded,
        player.sentries,
    )


def _titles(gear: Gear, upgrades: tuple[str, ...]) -> tuple[str, ...]:
    titles = [gear.upgrades[name].title for name in upgrades if name in gear.upgrades]
    return (*titles, *(f"{gear.builds[name].title} build" for name in gear.completed(upgrades)))


def _sentry_view(sentry: Sentry) -> SentryView:
    place = rounded(sentry.at), rounded(sentry.facing)
    return SentryView(sentry.entity.name, *place, round(sentry.health, 3), sentry.pose, sentry.pose_since)
