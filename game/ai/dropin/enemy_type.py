"""What a game says about one type of its enemies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict

from ..params import BadValue, Params, build
from ..senses import Alarm, AwarenessSettings, Damage, Detector, DistanceDetector, Noise, Profile, Sight, Touch

_MOST = 100_000  # Of pixels or seconds.


@dataclass(frozen=True, kw_only=True)
class EnemyType:
    """Lengths are in pixels, and times in seconds. Detectors' own ranges are in tiles. Raises ValueError."""

    speed: float = 120.0  # Running. It walks at half that.
    radius: float = 10.0
    attack: Callable[[Any, Any], object] | None = None  # Called with the enemy and the player, when a blow lands.
    reach: float = 40.0  # From centre to centre.
    windup: float = 0.35
    cooldown: float = 1.2
    tree: str = "hunter.xml"
    squad_tree: str = "squad.xml"  # Empty: it fights alone.
    senses: Sequence[Detector] = (Sight(), DistanceDetector(), Noise(), Touch(), Damage(), Alarm())
    awareness: AwarenessSettings = field(default_factory=AwarenessSettings)

    def __post_init__(self) -> None:
        for name in ("speed", "radius", "reach", "windup", "cooldown"):
            value = getattr(self, name)
            if not 0 <= value <= _MOST:
                raise ValueError(f"EnemyType: {name} is {value}; use 0 to {_MOST:,}")
        if self.attack is not None and not callable(self.attack):
            raise ValueError(f"EnemyType: attack should be a function of the enemy and the player, not {self.attack!r}")
        for detector in self.senses:
            if not isinstance(detector, Detector):
                raise ValueError(f"EnemyType: senses holds {detector!r}; give detectors such as Sight(range=8)")
        for params in (*self.senses, self.awareness):
            _check_ranges(params)

    @property
    def profile(self) -> Profile:
        return Profile(tuple(self.senses), self.awareness)


def _check_ranges(params: Params) -> None:
    """A constructor takes any value. Only `build` holds one to its declaration."""
    try:
        build(type(params), asdict(params))
    except BadValue as error:
        raise ValueError(f"{type(params).__name__}: {error}") from None
