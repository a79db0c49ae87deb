"""Why an enemy did not see someone, or hear something."""

from typing import NamedTuple

from game.ai.agents import Entity, why_not_see
from game.ai.agents.entity import PLAYER
from game.ai.problems import refuse, suggestion
from game.ai.senses import Stimulus, Target, WhyNot
from game.ai.senses.supposing import Observer, why_not_heard_by, why_not_seen_by
from game.ai.space import Grid, Point
from game.ai.why import History
from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.snapshot import Event, Snapshot
from game.records.terrain import lamps_among, light_on
from game.records.units import MILLI
from game.sim.host import GameHost
from game.sim.rules import Rules
from game.sim.world import World


class Noise(NamedTuple):
    event: Event
    snapshot: Snapshot  # Of the tick on which it was made.

    def __str__(self) -> str:
        return f"{self.event.by}'s {self.event.name}" if self.event.by else f"the {self.event.name}"


def noises_in(snapshot: Snapshot) -> list[Noise]:
    return [Noise(event, snapshot) for event in snapshot.events if event.type == "noise" and event.at and event.radius]


def could_be_seen(world: World, rules: Rules) -> list[Entity]:
    """The players, then the things that fight for them, then the enemies."""
    host = GameHost(world, rules)
    players = [Entity(PLAYER, slot, player.name) for slot, player in enumerate(world.players)]
    return [*players, *host.thing_targets(), *map(world.agents.entity, range(len(world.agents.names)))]


def unseen_in_world(world: World, rules: Rules, row: int, name: str) -> WhyNot:
    """Raises BadInput if nobody else has that name."""
    others = {whom.name: whom for whom in could_be_seen(world, rules) if whom != world.agents.entity(row)}
    return why_not_see(GameHost(world, rules), row, others[_spelt(name, list(others))])


def unseen_on_track(frame: Frame, minds: History, rules: Rules, grid: Grid, row: int, name: str) -> WhyNot:
    """The same from a frame, where there is no world. A frame has only the greatest awareness, and nobody's speed."""
    snapshot, crowd = frame.snapshot, frame.snapshot.enemies
    players = {player.name: player for player in snapshot.players}
    sentries = {sentry.name: sentry for sentry in snapshot.sentries}
    name = _spelt(name, [*players, *sentries, *crowd.names[:row], *crowd.names[row + 1 :]])
    if player := players.get(name):
        up = player.present and player.health > 0
        target = Target(
            player.at, facing=player.facing, light=player.light, crouched=player.pose == "sneak", present=up
        )
    else:
        if sentry := sentries.get(name):
            at, health = sentry.at, sentry.health
        else:
            other = crowd.names.index(name)
            at, health = _pair(snapshot, seen.X, other), crowd.columns.item(seen.HEALTH, other)
        light = light_on(grid, lamps_among(snapshot.props), frame.stage.ambient_light).item(grid.index(*at))
        target = Target(at, light=min(light, 1.0), present=health > 0)
    chosen = minds.latest(row, "target")
    if chosen and chosen[1].name:
        awareness = float(chosen[1].name == name)
    else:
        awareness = min(crowd.columns.item(seen.AWARENESS, row) / MILLI, 0.99)
    return why_not_seen_by(rules.profiles, _observer(snapshot, rules, row), grid, target, awareness)


def unheard(noise: Noise, rules: Rules, grid: Grid, row: int) -> WhyNot:
    """From where the enemy stood when the noise was made."""
    stimulus = Stimulus("noise", noise.event.at or (0.0, 0.0), radius=noise.event.radius or 0.0)
    return why_not_heard_by(rules.profiles, _observer(noise.snapshot, rules, row), grid, stimulus)


def _observer(snapshot: Snapshot, rules: Rules, row: int) -> Observer:
    crowd = snapshot.enemies
    if crowd.kinds[row] not in rules.kinds:
        raise refuse(f"there is no file for the kind '{crowd.kinds[row]}'")
    return Observer(
        list(rules.kinds).index(crowd.kinds[row]),
        _pair(snapshot, seen.X, row),
        _pair(snapshot, seen.FACING_X, row),
        crowd.columns.item(seen.ALERT, row),
        alive=crowd.columns.item(seen.HEALTH, row) > 0,
    )


def _pair(snapshot: Snapshot, x_column: int, row: int) -> Point:
    x, y = snapshot.enemies.columns[x_column : x_column + 2, row].tolist()
    return x / MILLI, y / MILLI


def _spelt(name: str, known: list[str]) -> str:
    found = [other for other in known if other.casefold() == name.strip().casefold()]
    if not found:
        raise refuse(f"there is nobody else called '{name}'{suggestion(name, known)}")
    return name if name in found else found[0]
