"""One round of the polled detectors, for the observers that are due: look, remember, and fill or drain awareness."""

import numpy as np

from ..space import Bools, Floats, Ints, direction
from ..space.geometry import directions
from .beliefs import COMBAT, Beliefs, PerceptionEvent
from .detectors import SenseBatch, SenseInput, Target
from .profile import Profiles

_CONTACT = 1.0  # Seconds for which a sensed position counts as current.
_LONGEST_LOOK = 0.1  # A first sighting earns no more awareness than this many seconds' worth.
_LONGEST_GAP = 8  # Intervals. A check that comes later than this counts as no later.
_NEW_LEAD = 1.0  # Seconds between leads from one continuing glimpse.
_FADED = 0.002  # A value below this is 0.


def check(beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: Ints, now: float) -> list[PerceptionEvent]:
    """Update the beliefs of the observers in `rows` about every target."""
    kinds = beliefs.profile[rows]
    elapsed = np.minimum(now - beliefs.checked_at[rows], beliefs.interval[rows] * _LONGEST_GAP)
    # Exponential decay, step by step, as exp() differs between machines.
    faded = beliefs.values[:, :, rows] / (1 + elapsed / profiles.fade[:, kinds])
    beliefs.values[:, :, rows] = faded * (faded > _FADED)
    events: list[PerceptionEvent] = []
    for kind in dict.fromkeys(kinds.tolist()):
        same = kinds == kind
        for slot, target in enumerate(around.targets):
            if target.present:
                events += _watch(beliefs, profiles, around, kind, rows[same], slot, elapsed[same], now)
    return events


def sense_batch(beliefs: Beliefs, around: SenseInput, rows: Ints, slot: int, now: float) -> SenseBatch:
    """What the polled detectors of the observers in `rows` are told about the target `slot`."""
    target = around.targets[slot]
    x, y = around.x[rows], around.y[rows]
    toward_x, toward_y, distance = directions(target.at[0] - x, target.at[1] - y)
    known = beliefs.known[slot][rows]
    return SenseBatch(
        around.grid,
        target,
        x,
        y,
        around.facing_x[rows],
        around.facing_y[rows],
        toward_x,
        toward_y,
        distance,
        known,
        in_contact=known & (beliefs.sensed_at[slot][rows] > now - _CONTACT),
        believed_x=beliefs.x[slot][rows],
        believed_y=beliefs.y[slot][rows],
    )


def haste(beliefs: Beliefs, profiles: Profiles, kind: int, rows: Ints) -> Floats:
    """How many times faster than usual each of these observers makes out a stranger."""
    return np.where(beliefs.alert[rows] == COMBAT, profiles.memory["on_edge"][kind], 1.0)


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
    """Some observers of one kind check one target."""
    watch = sense_batch(beliefs, around, rows, slot, now)
    target = watch.target
    was_sensing = beliefs.sensing[slot][rows]
    events = []
    fill = np.zeros(len(rows))
    for index, detector in profiles.polled[kind]:
        reading = detector.look(watch)
        values = beliefs.values[slot, index]
        values[rows] = np.where(reading.value > 0, np.minimum(reading.value, 1.0), values[rows])
        if reading.fill is not None:
            found = rows[(reading.fill > 0) & (fill == 0) & ~was_sensing]
            events += [PerceptionEvent(row, "sensed", detector.name, slot, target.at) for row in found.tolist()]
            fill += reading.fill

    sensing = fill > 0
    beliefs.sensing[slot][rows] = sensing
    lost = rows[was_sensing & ~sensing]
    events += [PerceptionEvent(row, "lost", "", slot, beliefs.believed(row, slot)) for row in lost.tolist()]
    _remember(beliefs, rows[sensing], slot, target, now)
    if watch.known.all():
        return events

    looked = np.where(was_sensing, elapsed, np.minimum(elapsed, _LONGEST_LOOK))
    gained = fill * (looked * haste(beliefs, profiles, kind, rows))
    drained = elapsed / profiles.memory["drain"][kind]
    awareness = _shift_awareness(beliefs, rows, slot, watch.known, np.where(sensing, gained, -drained))
    curious = sensing & (awareness >= profiles.memory["curious_at"][kind]) & (awareness < 1)
    for row in rows[curious].tolist():
        if beliefs.lead_at[row] <= now - _NEW_LEAD:
            beliefs.set_lead(row, target.at, now)
            events.append(PerceptionEvent(row, "lead", "", slot, target.at))
    return events


def _remember(beliefs: Beliefs, rows: Ints, slot: int, target: Target, now: float) -> None:
    """Note the last known position, for those who have located the target."""
    if len(rows):
        beliefs.sensed_at[slot][rows] = now
        beliefs.x[slot][rows], beliefs.y[slot][rows] = target.at
        beliefs.facing_x[slot][rows], beliefs.facing_y[slot][rows] = target.facing
        beliefs.heading_x[slot][rows], beliefs.heading_y[slot][rows] = direction((0, 0), target.velocity)


def _shift_awareness(beliefs: Beliefs, rows: Ints, slot: int, known: Bools, change: Floats) -> Floats:
    """A meter that has filled stays full until the target is forgotten."""
    clamped = np.minimum(np.maximum(beliefs.awareness[slot][rows] + change, 0.0), 1.0)
    awareness = np.where(known, 1.0, clamped)
    beliefs.awareness[slot][rows] = awareness
    beliefs.known[slot][rows] = awareness >= 1
    return awareness
