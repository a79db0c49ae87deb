"""The whole state of a game. A field that is added here is copied, hashed and saved: see state.py."""

from dataclasses import dataclass, field

from game.ai.agents import Agents
from game.ai.agents.journal import rounded as rounded
from game.ai.rng import Rng
from game.ai.senses import NOBODY
from game.ai.space import Floats, Grid, Lamp
from game.ai.space.long_paths import LongPaths
from game.ai.squad import Squads
from game.ai.state import UNHASHED, copy_of
from game.records.input import WALK
from game.records.level import Level
from game.records.snapshot import Event, Motion, Outcome, Pace, Prop
from game.records.terrain import light_on
from game.records.units import TICKS_PER_SECOND, Point
from game.sim.enemy.state import POSES, ActiveAbility, Animation, Shell, Traits
from game.sim.player.gear import Perks
from game.sim.sentry.state import Sentry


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
    sentries: int = 0  # Carried.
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
    agents: Agents
    # The rest of each enemy, by its row in `agents`.
    kinds: tuple[str, ...] = ()
    squads: Squads = field(default_factory=Squads)
    traits: Traits = field(default_factory=Traits)
    animation: Animation = field(default_factory=Animation)
    abilities: dict[int, ActiveAbility] = field(default_factory=dict)
    breach_searches: LongPaths = field(default_factory=LongPaths)

    props: tuple[Prop, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    doors_close_at: dict[tuple[int, int], int] = field(default_factory=dict)
    missiles: list[Missile] = field(default_factory=list)
    shells: list[Shell] = field(default_factory=list)
    sentries: list[Sentry] = field(default_factory=list)
    edits: tuple[tuple[int, int, str], ...] = ()
    ward_progress: dict[int, float] = field(default_factory=dict)  # By prop, 0 to 1.
    sleepers: tuple[int, ...] = ()  # The rows of bosses that wait behind gates.
    is_sealed: bool = False  # The gates have locked behind the players.
    is_ghosted: bool = True
    ambient: float | None = None  # In place of the level's light, once a command has set it.
    leave_at: int = 0  # Once the stairs are reached: the tick at which upgrades are chosen for anyone who has not.

    # Caches, each with what it was worked out from.
    _sorted_props: tuple[object, dict[str, list[Prop]]] = field(default=(None, {}), init=False, compare=False)
    _light: tuple[object, Floats] | None = field(default=None, init=False, compare=False)

    @property
    def grid(self) -> Grid:
        return self.agents.grid

    @property
    def ambient_light(self) -> float:
        return self.level.light if self.ambient is None else self.ambient

    def props_of(self, type: str) -> list[Prop]:
        """The list is shared, so leave it as it is."""
        if self._sorted_props[0] is not self.props:
            self._sorted_props = self.props, {}
        by_type = self._sorted_props[1]
        if type not in by_type:
            by_type[type] = [prop for prop in self.props if prop.type == type]
        return by_type[type]

    def light(self) -> Floats:
        causes = self.agents.grid.cells, self.lamps, self.ambient_light
        if self._light is None or self._light[0] != causes:
            self._light = causes, light_on(self.grid, self.lamps, self.ambient_light)
        return self._light[1]

    def copy(self) -> "Floor":
        return copy_of(self)


@dataclass(slots=True)
class World:
    seed: int
    rng: Rng
    floor: Floor
    is_run: bool
    endless: bool
    tick: int = 0
    players: list[Player] = field(default_factory=list)
    outcome: Outcome | None = None
    poses: tuple[str, ...] = POSES
    last_id: int = 0  # Of props, shots, enemies' seeds and tokens. Never reused.
    reported: tuple[str, ...] = field(default=(), metadata=UNHASHED)  # Trees' faults, so that each is told once.
    events: list[Event] = field(default_factory=list, metadata=UNHASHED)  # Since the last frame.

    @property
    def agents(self) -> Agents:
        return self.floor.agents

    @property
    def now(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def emit(
        self,
        type: str,
        by: str | None = None,
        to: str | None = None,
        name: str | None = None,
        at: Point | None = None,
        amount: float | None = None,
        radius: float | None = None,
        text: str | None = None,
    ) -> None:
        amount = None if amount is None else round(float(amount), 3)
        radius = None if radius is None else round(float(radius), 3)
        self.events.append(Event(type, by, to, name, at and rounded(at), amount, radius, text))

    def sound(self, name: str, by: str | None, at: Point) -> None:
        if name:
            self.emit("sound", by, name=name, at=at)

    def copy(self) -> "World":
        return copy_of(self)
