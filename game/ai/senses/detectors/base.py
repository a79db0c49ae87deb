"""What a detector is given and what it gives back. A new one subclasses PolledDetector or EventDetector."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import numpy as np

from ...params import Params, Spec
from ...space import Bools, Floats, Grid, Ints, Point

Weight = Annotated[float, Spec("How much this detector counts in the choice of target.", 0, 10)]
Fade = Annotated[float, Spec("Time for the value to fall to about a third once it is not renewed.", 0.1, 60, "s")]


class Target(NamedTuple):
    """Someone who can be sensed."""

    at: Point  # Tiles.
    velocity: Point = (0.0, 0.0)  # Tiles a second.
    facing: Point = (0.0, 0.0)  # A unit vector.
    light: float = 1.0  # From 0, dark, to 1.
    crouched: bool = False
    present: bool = True  # The dead and departed are forgotten at once.
    conspicuous: float = 1.0  # Scales how fast awareness of this target fills.


class TargetArrays(NamedTuple):
    """Many targets, with an entry for each in every array. None of them crouches."""

    x: Floats
    y: Floats
    facing_x: Floats
    facing_y: Floats
    speed: Floats  # Tiles a second, the way that it faces.
    light: Floats
    present: Bools

    @property
    def velocity(self) -> tuple[Floats, Floats]:
        return self.facing_x * self.speed, self.facing_y * self.speed

    def one(self, index: int) -> Target:
        x, y, facing_x, facing_y, speed, light, present = [part.item(index) for part in self]
        return Target((x, y), (facing_x * speed, facing_y * speed), (facing_x, facing_y), light, present=bool(present))

    def take(self, indices: Ints) -> "TargetArrays":
        parts: list[Any] = [part[indices] for part in self]
        return TargetArrays(*parts)


class Rivals(NamedTuple):
    """Targets that are strangers only to other factions. The arrays go by slot; a player's slot is not `present`."""

    targets: TargetArrays
    faction: Ints
    observer_faction: Ints  # By row.


@dataclass(frozen=True, slots=True)
class SenseInput:
    """The true state of the world. The arrays have shape (observers,): positions in tiles, facings as unit vectors."""

    grid: Grid
    x: Floats
    y: Floats
    facing_x: Floats
    facing_y: Floats
    targets: list[Target]  # The players: everyone looks out for these. They have the first slots.
    rivals: Rivals | None = None

    def target(self, slot: int) -> Target:
        """The player or the rival in a slot."""
        return self.rivals.targets.one(slot) if self.rivals and slot >= len(self.targets) else self.targets[slot]


@dataclass(frozen=True, slots=True)
class SenseBatch:
    """Some observers that share a detector, and one target to check. The arrays have one entry for each observer."""

    grid: Grid
    target: Target
    x: Floats
    y: Floats
    facing_x: Floats
    facing_y: Floats
    toward_x: Floats  # Unit vectors to the target.
    toward_y: Floats
    distance: Floats  # Tiles, in a straight line.
    known: Bools  # The observer has already made this target out.
    in_contact: Bools  # It sensed the target a moment ago, at (believed_x, believed_y).
    believed_x: Floats
    believed_y: Floats
    several: TargetArrays | None = None  # Each observer's own target, for a detector that `takes_several`.

    @property
    def light(self) -> Floats | float:
        """How lit the target is."""
        return self.several.light if self.several else self.target.light

    def take(self, which: Ints) -> "SenseBatch":
        """For some of its observers."""
        return SenseBatch(
            self.grid,
            self.target,
            self.x[which],
            self.y[which],
            self.facing_x[which],
            self.facing_y[which],
            self.toward_x[which],
            self.toward_y[which],
            self.distance[which],
            self.known[which],
            self.in_contact[which],
            self.believed_x[which],
            self.believed_y[which],
            self.several and self.several.take(which),
        )


class Reading(NamedTuple):
    """What a polled detector makes of a SenseBatch."""

    value: Floats  # 0 to 1 for each observer.
    fill: Floats | None = None  # Awareness gained each second. Where it is above 0, the target is located.


@dataclass(frozen=True, slots=True)
class Stimulus:
    """Something that happened. It spreads as sound for `radius` tiles, or else reaches just the observers in `to`."""

    type: str
    at: Point
    source: int = -1  # The target that it gives away, if any.
    radius: float = 0.0
    to: Ints | None = None
    amount: float = 1.0  # For damage, the share of health lost.
    where: Point | None = None  # Where it says the source is, if not `at`.
    age: float = 0.0  # How old that news is, in seconds.
    nearer: int = 0  # If it is delivered in parts, how many observers had it before these.


Reason = Literal["blind", "deaf", "range", "cone", "wall", "cover", "dark", "noticing"]


class WhyNot(NamedTuple):
    """Why something was not sensed. `reason` is None if it was. `text` is a clause that gives the numbers."""

    reason: Reason | None
    text: str


def tiles(amount: float) -> str:
    """A distance, for the text of a WhyNot."""
    return f"{amount:.1f} tiles"


class Detector(Params):
    """Its section in a kind's file is `name`, which defaults to the class's name in lower case."""

    name: ClassVar[str]

    enabled: Annotated[bool, Spec("Switches the detector on.")] = True
    weight: Weight = 1.0
    fade: Fade = 3.0

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__.lower())


class PolledDetector(Detector):
    """Checked several times a second."""

    def reach(self) -> float:
        """Unaware observers further than this many tiles from every target are not checked."""
        return float("inf")

    def look(self, watch: SenseBatch) -> Reading:
        """Check one target for a batch of observers. It must change nothing."""
        raise NotImplementedError

    def takes_several(self) -> bool:
        """Whether `look` reads `watch.several`. If not, it is called once for each rival, which is slower."""
        return False

    def why_not(self, watch: SenseBatch) -> WhyNot:
        """For a batch of one observer, whose `look` did not locate the target."""
        gap = watch.distance.item()
        if gap >= self.reach():
            return WhyNot("range", f"{tiles(gap)} away; its {self.name} reaches {self.reach():.1f}")
        return WhyNot("range", f"{tiles(gap)} away; its {self.name} picks up nothing there")


class EventDetector(Detector):
    """Costs nothing until a Stimulus of the type `listens_to` comes."""

    listens_to: ClassVar[str]
    # Treated as a sound: observers keep the loudest in mind, and only a few scouts go to look.
    investigated: ClassVar[bool] = False
    # Each one is an event, even when the source was sensed a moment ago.
    always_news: ClassVar[bool] = False
    # Its events are `urgent`: they should interrupt even an observer that is already fighting.
    urgent: ClassVar[bool] = False

    identifies: Annotated[bool, Spec("Gives the source away as a target; otherwise only a place to look.")] = True

    def carry(self) -> float:
        """A spreading stimulus is sensed out to its radius times this."""
        return 1.0

    def strength(self, stimulus: Stimulus, distance: Floats) -> Floats:
        """Above 0 where it is sensed. `distance` has each observer's, in tiles by the way that sound takes."""
        return np.ones(len(distance))

    def combine(self, value: Floats, strength: Floats) -> Floats:
        """The source's new value, 0 to 1."""
        return np.maximum(value, np.minimum(strength, 1.0))
