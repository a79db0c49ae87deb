"""The tables of a scenario file."""

from typing import Annotated, Any, Literal

from game.ai.params import Params, Spec
from game.records.units import MAX_ENEMIES, MAX_MAP_SIDE, MAX_SENTRIES

MAX_SECONDS = 86_400.0

_TILES = Spec("", -4 * MAX_MAP_SIDE, 4 * MAX_MAP_SIDE, "tiles")
Place = Annotated[tuple[float, float], _TILES]
Time = Annotated[float, Spec("", 0, MAX_SECONDS, "s")]
Share = Annotated[float, Spec("", 0, 1)]
Health = Annotated[float, Spec("", 0.001, 1)]
Tiles = Annotated[float, Spec("", 0, 1000, "tiles")]
Count = Annotated[int, Spec("", 0, 1_000_000)]


class Order(Params):
    """One entry of a player's script."""

    time: Time
    move: Place | None = None
    gait: Literal["sneak", "walk", "run"] | None = None
    face: Place | None = None
    shoot: Place | None = None
    dodge: Place | None = None
    strike: Place | None = None
    throw: Place | None = None
    place: Place | None = None
    swap: bool = False
    revive: bool | None = None
    input: Any = None  # An Input's numbers, held until the next entry.


class PlayerEntry(Params):
    name: str = ""
    at: Place | None = None
    facing: Place = (1.0, 0.0)
    health: Health = 1.0
    invulnerable: bool = False
    weapon: str = ""
    upgrades: tuple[str, ...] = ()
    sentries: Annotated[int, Spec("", 0, MAX_SENTRIES)] = 0
    bot: Literal["idle", "sneaker", "fighter", "fair", "sprinter", "camper", "kiter"] | None = None
    script: tuple[Order, ...] = ()


class HeldEntry(Params):
    query: str
    at: Place
    chosen_from: Place
    follows: bool = True
    room: Tiles | None = None


class EnemyEntry(Params):
    kind: str
    name: str = ""
    at: Place | None = None
    facing: Place | None = None
    count: Annotated[int, Spec("", 0, MAX_ENEMIES, "enemies (the limit)")] | None = None
    health: Health = 1.0
    invulnerable: bool = False
    frozen: bool = False
    hunts: str | None = None
    route: tuple[Place, ...] = ()
    holds: HeldEntry | None = None
    squad: str = ""


class PropEntry(Params):
    type: Literal["hive", "light", "door", "crate", "pickup", "exit", "point", "ward", "gate", "sentry"]
    at: Place
    kind: str = ""
    radius: Annotated[float, Spec("", 0.5, 32, "tiles")] = 5.0
    strength: Share = 1.0


class EventEntry(Params):
    time: Time
    by: str | None = None
    noise: Place | None = None
    radius: Annotated[float, Spec("", 0, 1000, "tiles")] = 8.0
    damage: str | None = None
    amount: Annotated[float, Spec("", 0, 1000)] = 0.1
    paint: Place | None = None
    mark: str = "#"


class Expectation(Params):
    """Conditions that `who` must meet, `when` in the window from `after` to `before`. See docs/scenarios.md."""

    who: str
    when: Literal["end", "ever", "always", "never"] = "end"
    after: Time = 0.0
    before: Time = MAX_SECONDS
    at_least: Count | None = None
    at_most: Count | None = None

    alert: Literal["unaware", "suspicious", "combat", "searching"] | None = None
    target: str | None = None
    branch: str | None = None
    squad: str | None = None
    role: str | None = None
    pose: str | None = None
    health_above: Share | None = None
    health_below: Share | None = None
    near: Any = None  # A point or a name.
    goal_near: Any = None
    within: Tiles = 1000.0
    beyond: Tiles = 0.0
    behind: str | None = None
    fault: Literal["stuck", "dithering", "no point", "tree fault", "never attacks"] | None = None
    event: str | None = None
    named: str | None = None

    goals_apart: Tiles | None = None
    widest_gap: Annotated[float, Spec("", 0, 360, "degrees")] | None = None
    most_events: Count | None = None
    most_switches: Count | None = None
    most_walked: Tiles | None = None


class StateEntry(Params):
    """The whole world, saved with an exported finding."""

    scene: str  # A digest of the map and the cast that it stands in for.
    data: str


class ScenarioFile(Params):
    seed: Annotated[int, Spec("", -(1 << 63), (1 << 63) - 1)] = 0
    seconds: Annotated[float, Spec("", 0, MAX_SECONDS, "s")] | None = None
    light: Share | None = None
    map: Any = None
    level: str | None = None
    assets: str | None = None
    set: Any = None
    players: tuple[PlayerEntry, ...] = ()
    enemies: tuple[EnemyEntry, ...] = ()
    props: tuple[PropEntry, ...] = ()
    events: tuple[EventEntry, ...] = ()
    expect: tuple[Expectation, ...] = ()
    state: StateEntry | None = None
