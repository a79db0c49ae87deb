"""The whole state of a game, as plain data that can be copied."""

import copy
from dataclasses import dataclass, field

from game.ai.query import QueryScheduler
from game.ai.rng import Rng
from game.ai.senses import NOBODY, Perception
from game.ai.space import Grid, Lamp, light_map
from game.ai.space.geometry import Floats
from game.ai.turns import AttackTokens
from game.records.input import WALK
from game.records.level import Level
from game.records.snapshot import Event, Motion, Outcome, Pace, Prop
from game.records.thoughts import Thought
from game.records.units import TICKS_PER_SECOND, Point
from game.sim.enemy.bodies import POSES, ActiveAbility, Bodies, Mind
from game.sim.player.gear import Perks


@dataclass(slots=True)
class Player:
    name: str
    motion: Motion
    pace: Pace
    perks: Perks
    weapons: dict[str, int]  # To ammunition; -1 is endless.
    weapon: str
    decoys: int
    upgrades: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    health: float = 1.0
    invulnerable: bool = False
    present: bool = True
    colour: int = 0
    velocity: Point = (0.0, 0.0)
    gait: int = WALK
    buttons: int = 0
    pose: str = "idle"
    pose_since: int = 0
    light: float = 1.0
    blocked: bool = False
    walked: float = 0.0  # Since the last footstep.
    revival: int = 0
    # Ticks.
    shoot_at: int = 0
    strike_at: int = 0
    flash_until: int = 0

    @property
    def at(self) -> Point:
        return self.motion.at

    @property
    def up(self) -> bool:
        return self.present and self.health > 0


@dataclass(slots=True)
class Missile:
    id: int
    sprite: str
    at: Point
    heading: Point
    stride: float
    left: float  # Tiles still to fly.
    damage: float
    by: str
    cause: str  # The weapon or action.
    slot: int  # The player who fired it, or NOBODY for an enemy.
    origin: Point
    noise: float = 0.0
    pierce: int = 0
    passed: tuple[int, ...] = ()
    careful_of: int = NOBODY  # The row of an enemy whose allies stop this shot, unharmed.


@dataclass(slots=True)
class Floor:
    """All that is replaced when the players go down the stairs."""

    number: int
    level: Level
    grid: Grid
    perception: Perception
    desk: QueryScheduler = field(default_factory=QueryScheduler)
    bodies: Bodies = field(default_factory=Bodies)
    names: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    minds: list[Mind] = field(default_factory=list)
    performances: dict[int, ActiveAbility] = field(default_factory=dict)
    turns: dict[tuple[str, int], AttackTokens] = field(default_factory=dict)  # By queue and target.
    halted: list[int] = field(default_factory=list)  # Rows whose trees were stopped, until the journal has it.
    props: tuple[Prop, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    doors_close_at: dict[tuple[int, int], int] = field(default_factory=dict)
    missiles: list[Missile] = field(default_factory=list)
    edits: tuple[tuple[int, int, str], ...] = ()
    leave_at: int = 0  # Once the stairs are reached: the tick at which upgrades are chosen for anyone who has not.

    def props_of(self, type: str) -> list[Prop]:
        return [prop for prop in self.props if prop.type == type]

    def light(self) -> Floats:
        return light_map(self.grid, self.lamps, self.level.light)

    def drop_claim(self, row: int) -> None:
        """Free the enemy's point. A query that keeps running claims another."""
        self.desk.release_all(row)
        self.bodies.holding[row], self.minds[row].spot = False, None

    def leave_queues(self, row: int) -> None:
        for turns in self.turns.values():
            turns.leave(row)

    def release_claim(self, row: int, token: int) -> None:
        self.desk.release(row, token)
        self.show_claim(row)

    def show_claim(self, row: int) -> None:
        """Copy what the desk says that it holds into the columns."""
        bodies, hold = self.bodies, self.desk.held(row)
        bodies.holding[row] = hold is not None
        if hold:
            bodies.hold_follows[row] = self.perception.beliefs.target[row] if hold.anchor else NOBODY
            bodies.hold_x[row], bodies.hold_y[row] = hold.offset

    def copy(self) -> "Floor":
        twin = copy.copy(self)
        twin.grid, twin.perception, twin.desk = self.grid.copy(), self.perception.copy(), self.desk.copy()
        twin.bodies, twin.minds = self.bodies.copy(), [mind.copy() for mind in self.minds]
        twin.performances = {row: copy.copy(act) for row, act in self.performances.items()}
        twin.halted = list(self.halted)
        twin.turns = {key: turns.copy() for key, turns in self.turns.items()}
        twin.doors_close_at, twin.missiles = dict(self.doors_close_at), [copy.copy(shot) for shot in self.missiles]
        return twin


@dataclass(slots=True)
class World:
    seed: int
    dice: Rng
    floor: Floor
    is_run: bool
    endless: bool
    tick: int = 0
    players: list[Player] = field(default_factory=list)
    outcome: Outcome | None = None
    poses: tuple[str, ...] = POSES
    last_id: int = 0  # Of props, shots, enemies' seeds and tokens. Never reused.
    last_thought: int = 0
    reported: tuple[str, ...] = ()
    # What has happened since the last frame.
    events: list[Event] = field(default_factory=list)
    thoughts: list[Thought] = field(default_factory=list)

    @property
    def now(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def tell(
        self,
        type: str,
        by: str | None = None,
        to: str | None = None,
        name: str | None = None,
        at: Point | None = None,
        amount: float | None = None,
        radius: float | None = None,
    ) -> None:
        amount, radius = (None if number is None else round(float(number), 3) for number in (amount, radius))
        self.events.append(Event(type, by, to, name, at and rounded(at), amount, radius))

    def sound(self, name: str, by: str | None, at: Point) -> None:
        if name:
            self.tell("sound", by, name=name, at=at)

    def copy(self) -> "World":
        twin = copy.copy(self)
        twin.dice, twin.floor = Rng(self.dice.state), self.floor.copy()
        twin.players = [copy.copy(player) for player in self.players]
        for player in twin.players:
            player.weapons = dict(player.weapons)
        twin.events, twin.thoughts = list(self.events), list(self.thoughts)
        return twin


def rounded(point: Point) -> Point:
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0
