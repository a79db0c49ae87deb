"""How each kind of observer senses and remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from ..params import Params, Spec
from ..space import Bools, Floats
from .detectors import (
    Alarm,
    Damage,
    Detector,
    DistanceDetector,
    EventDetector,
    Evidence,
    Noise,
    PolledDetector,
    Sight,
    Touch,
)

DETECTORS: tuple[type[Detector], ...] = (Sight, DistanceDetector, Noise, Touch, Damage, Alarm)


class AwarenessSettings(Params):
    """How awareness becomes an alert, and how a target is kept and given up."""

    switch_margin: Annotated[float, Spec("A new target's sum must be higher by more than this.", 0, 10)] = 0.6
    commit: Annotated[float, Spec("The least time between two changes of target.", 0, 10, "s")] = 1.0
    drain: Annotated[float, Spec("Time for full awareness of an unseen stranger to drain.", 0.1, 30, "s")] = 4.0
    on_edge: Annotated[float, Spec("How many times faster it makes out a stranger during a fight.", 1, 20)] = 5.0
    suspicious_at: Annotated[float, Spec("The awareness at which it stops and stares.", 0.01, 1)] = 0.08
    curious_at: Annotated[float, Spec("The awareness at which it goes to look.", 0.01, 1)] = 0.5
    curious_for: Annotated[float, Spec("How long it looks into a glimpse or a near noise.", 0.5, 60, "s")] = 12.0
    lose_after: Annotated[float, Spec("Time without sensing its target before it starts to search.", 0.2, 30, "s")] = (
        2.5
    )
    give_up_after: Annotated[float, Spec("Time without sensing its target before it forgets.", 1, 120, "s")] = 18.0
    search_pace: Annotated[float, Spec("How fast it supposes a lost target to move.", 0, 12, "tiles/s")] = 3.6
    scouts: Annotated[int, Spec("How many of those who hear a faint noise go to look.", 0, 100)] = 2
    loud: Annotated[float, Spec("All go to a noise that would carry this much further.", 0, 100, "tiles")] = 9.0


@dataclass(frozen=True)
class Profile:
    """The senses of one kind of observer."""

    detectors: tuple[Detector, ...]
    memory: AwarenessSettings = field(default_factory=AwarenessSettings)
    evidence: Evidence = field(default_factory=Evidence)


@dataclass(frozen=True, slots=True)
class KindSenses:
    """One kind's part of `Profiles` as plain numbers, for code that takes one observer at a time."""

    polled: tuple[tuple[int, int, Sight | DistanceDetector], ...]  # Each after its places in `shared` and `names`.
    reach: float
    weight: tuple[float, ...]  # In the order of `names`.
    fade: tuple[float, ...]
    memory: AwarenessSettings
    evidence: Evidence


class Profiles:
    """Profiles, with their numbers laid out as arrays so that mixed kinds are updated together.

    `names` orders the detectors in `Beliefs.values`. Give it to keep that order when profiles are replaced.
    """

    def __init__(self, profiles: Sequence[Profile], names: Sequence[str] = ()) -> None:
        used = [[detector for detector in profile.detectors if detector.enabled] for profile in profiles]
        self.names = tuple(dict.fromkeys([*names, *(detector.name for group in used for detector in group)]))
        # For each kind, its detectors with their places in `names`.
        self.polled = [[(self.names.index(d.name), d) for d in g if isinstance(d, PolledDetector)] for g in used]
        self.shared = _shared(self.polled)
        self.events = [[(self.names.index(d.name), d) for d in g if isinstance(d, EventDetector)] for g in used]
        self.reach: Floats = np.array([max((d.reach() for _, d in group), default=0.0) for group in self.polled])
        self.weight = np.zeros((len(self.names), len(used)))  # [detector, kind]
        self.fade = np.ones((len(self.names), len(used)))  # [detector, kind], in seconds.
        for kind, group in enumerate(used):
            for detector in group:
                place = self.names.index(detector.name), kind
                self.weight[place] = detector.weight
                self.fade[place] = detector.fade
        self.memory: dict[str, Floats] = {
            name: np.array([float(getattr(profile.memory, name)) for profile in profiles])
            for name in AwarenessSettings.__struct_fields__
        }
        self.evidence: dict[str, Floats] = {
            name: np.array([float(getattr(profile.evidence, name)) for profile in profiles])
            for name in Evidence.__struct_fields__
        }
        self.retaliates = [any(isinstance(d, Damage) and d.retaliates for d in group) for group in used]
        # Other polled detectors, subclasses included, know only how to look for a batch.
        self.are_built_in = all(type(detector) in (Sight, DistanceDetector) for _, detector, _ in self.shared)
        self.kinds = [self._kind(kind, profile) for kind, profile in enumerate(profiles)]
        self._listening: dict[str, tuple[list[tuple[int, int, EventDetector]], Floats]] = {}

    def listening_to(self, type: str) -> tuple[list[tuple[int, int, EventDetector]], Floats]:
        """Its detectors, each after its kind and its place in `names`, and each kind's `carry`."""
        if type not in self._listening:
            own = [[(index, each) for index, each in group if each.listens_to == type] for group in self.events]
            listeners = [(kind, *entry) for kind, group in enumerate(own) for entry in group]
            carry = np.array([max((detector.carry() for _, detector in group), default=0.0) for group in own])
            self._listening[type] = listeners, carry
        return self._listening[type]

    def _kind(self, kind: int, profile: Profile) -> KindSenses:
        polled = tuple(
            (rank, index, detector)
            for rank, (index, detector, has_it) in enumerate(self.shared)
            if has_it[kind] and isinstance(detector, Sight | DistanceDetector)
        )
        weight, fade = tuple(self.weight[:, kind].tolist()), tuple(self.fade[:, kind].tolist())
        return KindSenses(polled, self.reach.item(kind), weight, fade, profile.memory, profile.evidence)


def _shared(polled: list[list[tuple[int, PolledDetector]]]) -> list[tuple[int, PolledDetector, Bools]]:
    """Each different detector once, with its place in `names` and the kinds that have it. Each kind's order is kept."""
    found: list[tuple[int, int, PolledDetector]] = []
    for group in polled:
        found += [entry for turn, each in enumerate(group) if (entry := (turn, *each)) not in found]
    return [
        (index, detector, np.array([group[turn : turn + 1] == [(index, detector)] for group in polled]))
        for turn, index, detector in sorted(found, key=lambda entry: entry[0])
    ]
