"""One round of the polled detectors, for the observers that are due."""

import numpy as np

from ..space import Floats, Ints, direction
from ..space.geometry import directions
from .beliefs import COMBAT, Beliefs, PerceptionEvent
from .detectors.base import SenseBatch, SenseInput
from .profile import Profiles

_CONTACT = 1.0  # Seconds for which a sensed position counts as current.
_LONGEST_LOOK = 0.1  # A first sighting earns no more awareness than this many seconds' worth.
_NEW_LEAD = 1.0  # Seconds between leads from one continuing glimpse.


def check(beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: Ints, now: float) -> list[PerceptionEvent]:
    kinds = beliefs.profile[rows]
    elapsed = np.minimum(now - beliefs.checked_at[rows], beliefs.interval[rows] * 8)
    faded = beliefs.values[:, :, rows] / (1 + elapsed / profiles.fade[:, kinds])
    beliefs.values[:, :, rows] = faded * (faded > 0.002)
    changes: list[PerceptionEvent] = []
    for kind in dict.fromkeys(kinds.tolist()):
        same = kinds == kind
        for slot, target in enumerate(around.targets):
            if target.present:
                changes += _watch(beliefs, profiles, around, kind, rows[same], slot, elapsed[same], now)
    return changes


def _watch(
    beliefs: Beliefs,
    profiles: Profiles,
    around: SenseInput,
    kind: int,
    rows: Ints,
    slot: int,
    elapsed: Floats,
    now: float,
) -> list[PerceptionEvent]:
    target, x, y = around.targets[slot], around.x[rows], around.y[rows]
    known, was_sensing = beliefs.known[slot][rows], beliefs.sensing[slot][rows]
    watch = SenseBatch(
        around.grid,
        target,
        x,
        y,
        around.facing_x[rows],
        around.facing_y[rows],
        *directions(target.at[0] - x, target.at[1] - y),
        known,
        known & (beliefs.sensed_at[slot][rows] > now - _CONTACT),
        beliefs.x[slot][rows],
        beliefs.y[slot][rows],
    )
    changes, fill = [], np.zeros(len(rows))
    for index, detector in profiles.polled[kind]:
        reading = detector.look(watch)
        values = beliefs.values[slot, index]
        values[rows] = np.where(reading.value > 0, np.minimum(reading.value, 1.0), values[rows])
        if reading.fill is not None:
            found = rows[(reading.fill > 0) & (fill == 0) & ~was_sensing]
            changes += [PerceptionEvent(row, "sensed", detector.name, slot, target.at) for row in found.tolist()]
            fill += reading.fill

    sensing = fill > 0
    beliefs.sensing[slot][rows] = sensing
    changes += [
        PerceptionEvent(row, "lost", "", slot, beliefs.believed(row, slot))
        for row in rows[was_sensing & ~sensing].tolist()
    ]
    located = rows[sensing]
    if len(located):
        beliefs.sensed_at[slot][located] = now
        beliefs.x[slot][located], beliefs.y[slot][located] = target.at
        beliefs.facing_x[slot][located], beliefs.facing_y[slot][located] = target.facing
        beliefs.heading_x[slot][located], beliefs.heading_y[slot][located] = direction((0, 0), target.velocity)
    if known.all():
        return changes

    looked = np.where(was_sensing, elapsed, np.minimum(elapsed, _LONGEST_LOOK))
    looked = looked * np.where(beliefs.alert[rows] == COMBAT, profiles.memory["on_edge"][kind], 1.0)
    gain = np.where(sensing, fill * looked, -elapsed / profiles.memory["drain"][kind])
    awareness = np.where(known, 1.0, np.minimum(np.maximum(beliefs.awareness[slot][rows] + gain, 0.0), 1.0))
    beliefs.awareness[slot][rows], beliefs.known[slot][rows] = awareness, awareness >= 1
    curious = sensing & (awareness >= profiles.memory["curious_at"][kind]) & (awareness < 1)
    for row in rows[curious].tolist():
        if beliefs.lead_at[row] <= now - _NEW_LEAD:
            beliefs.lead_x[row], beliefs.lead_y[row], beliefs.lead_at[row] = *target.at, now
            beliefs.lead_walk[row] = 0.0
            changes.append(PerceptionEvent(row, "lead", "", slot, target.at))
    return changes
