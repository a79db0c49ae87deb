"""One round of the polled detectors, for the observers that are due: look, remember, and fill or drain awareness.

plain.py has the same without arrays.
"""

from collections.abc import Iterable

import numpy as np

from ..space import Bools, Floats, Ints, direction
from ..space.geometry import directions
from .beliefs import COMBAT, Beliefs, PerceptionEvent
from .detectors import PolledDetector, Reading, Rivals, SenseBatch, SenseInput
from .profile import Profiles
from .rivals import watched_rivals

CONTACT = 1.0  # Seconds for which a sensed position counts as current.
LONGEST_LOOK = 0.1  # A first sighting earns no more awareness than this many seconds' worth.
LONGEST_GAP = 8  # Intervals. A check that comes later than this counts as no later.
NEW_LEAD = 1.0  # Seconds between leads from one continuing glimpse.
FADED = 0.002  # A value below this is 0.


def check(beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: Ints, now: float) -> list[PerceptionEvent]:
    """Update the beliefs of the observers in `rows` about every target."""
    kinds = beliefs.profile[rows]
    elapsed = np.minimum(now - beliefs.checked_at[rows], beliefs.interval[rows] * LONGEST_GAP)
    # Exponential decay, step by step, as exp() differs between machines.
    faded = beliefs.values[:, :, rows] / (1 + elapsed / profiles.fade[:, kinds])
    beliefs.values[:, :, rows] = faded * (faded > FADED)
    events: list[PerceptionEvent] = []
    for slot, target in enumerate(around.targets):
        if target.present:
            events += _watch(beliefs, profiles, around, rows, slot, elapsed, now)
    if around.rivals:
        events += check_rivals(beliefs, profiles, around, around.rivals, rows, elapsed, now)
    return events


def check_rivals(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, rivals: Rivals, rows: Ints, elapsed: Floats, now: float
) -> list[PerceptionEvent]:
    """The part of `check` that is about rivals. `elapsed` has the seconds since each observer's last check."""
    slots, places = watched_rivals(beliefs, profiles, around, rivals, rows)
    return _watch(beliefs, profiles, around, rows[places], slots, elapsed[places], now) if len(places) else []


def sense_batch(beliefs: Beliefs, around: SenseInput, rows: Ints, slot: Ints | int, now: float) -> SenseBatch:
    """What the polled detectors of the observers in `rows` are told about one target, or about a rival each."""
    several = around.rivals.targets.take(slot) if around.rivals and isinstance(slot, np.ndarray) else None
    target = around.target(int(slot[0]) if isinstance(slot, np.ndarray) else slot)
    target_x, target_y = (several.x, several.y) if several else target.at
    x, y = around.x[rows], around.y[rows]
    toward_x, toward_y, distance = directions(target_x - x, target_y - y)
    known = beliefs.known[slot, rows]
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
        in_contact=known & (beliefs.sensed_at[slot, rows] > now - CONTACT),
        believed_x=beliefs.x[slot, rows],
        believed_y=beliefs.y[slot, rows],
        several=several,
    )


def haste(beliefs: Beliefs, profiles: Profiles, kind: Ints | int, rows: Ints) -> Floats:
    """How many times faster than usual each of these observers makes out a stranger."""
    calm = np.where(beliefs.wary[rows], profiles.evidence["wariness"][kind], 1.0)
    return np.where(beliefs.alert[rows] == COMBAT, profiles.memory["on_edge"][kind], calm)


def _watch(
    beliefs: Beliefs,
    profiles: Profiles,
    around: SenseInput,
    rows: Ints,
    slot: Ints | int,
    elapsed: Floats,
    now: float,
) -> list[PerceptionEvent]:
    """Some observers check one target, or else the rival that `slot` gives for each."""
    watch = sense_batch(beliefs, around, rows, slot, now)
    slots = slot if isinstance(slot, np.ndarray) else np.full(len(rows), slot)

    def pairs(which: Bools) -> Iterable[tuple[int, int]]:
        return zip(rows[which].tolist(), slots[which].tolist(), strict=True) if np.count_nonzero(which) else ()

    was_sensing = beliefs.sensing[slot, rows]
    events = []
    fill = np.zeros(len(rows))
    kind = beliefs.profile[rows]
    for index, detector, has_it in profiles.shared:
        own = has_it[kind].nonzero()[0]
        if not len(own):
            continue
        if watch.several and not detector.takes_several():
            reading = _look_one_by_one(detector, beliefs, around, rows[own], slots[own], now)
        else:
            reading = detector.look(watch if len(own) == len(rows) else watch.take(own))
        places = slots[own], index, rows[own]
        beliefs.values[places] = np.where(reading.value > 0, np.minimum(reading.value, 1.0), beliefs.values[places])
        if reading.fill is not None:
            for place in own[(reading.fill > 0) & ~was_sensing[own]].tolist():
                if fill[place] == 0:
                    row, found = rows.item(place), slots.item(place)
                    events.append(PerceptionEvent(row, "sensed", detector.name, found, around.target(found).at))
            fill[own] += reading.fill

    sensing = fill > 0
    beliefs.sensing[slot, rows] = sensing
    for row, lost in pairs(was_sensing & ~sensing):
        events.append(PerceptionEvent(row, "lost", "", lost, beliefs.believed(row, lost)))
    if np.count_nonzero(sensing):
        _remember(beliefs, (slots[sensing], rows[sensing]), watch, sensing, now)
    if watch.known.all():
        return events

    looked = np.where(was_sensing, elapsed, np.minimum(elapsed, LONGEST_LOOK))
    gained = fill * (looked * haste(beliefs, profiles, kind, rows))
    drained = elapsed / profiles.memory["drain"][kind]
    awareness = _shift_awareness(beliefs, rows, slot, watch.known, np.where(sensing, gained, -drained))
    curious = sensing & (awareness >= profiles.memory["curious_at"][kind]) & (awareness < 1)
    for row, glimpsed in pairs(curious & (beliefs.alert[rows] != COMBAT)):
        if beliefs.lead_at[row] <= now - NEW_LEAD:
            at = beliefs.believed(row, glimpsed)
            beliefs.set_lead(row, at, now)
            events.append(PerceptionEvent(row, "lead", "", glimpsed, at))
    return events


def _look_one_by_one(
    detector: PolledDetector, beliefs: Beliefs, around: SenseInput, rows: Ints, slots: Ints, now: float
) -> Reading:
    value, fill = np.zeros((2, len(rows)))
    for slot in dict.fromkeys(slots.tolist()):
        same = slots == slot
        reading = detector.look(sense_batch(beliefs, around, rows[same], slot, now))
        value[same] = reading.value
        fill[same] = 0.0 if reading.fill is None else reading.fill
    return Reading(value, fill)


def _remember(beliefs: Beliefs, pairs: tuple[Ints, Ints], watch: SenseBatch, located: Bools, now: float) -> None:
    """Note the last known position. `pairs` are the slots and the rows of those who have `located` their target."""
    beliefs.sensed_at[pairs] = now
    if watch.several:
        seen = watch.several.take(located.nonzero()[0])
        beliefs.x[pairs], beliefs.y[pairs] = seen.x, seen.y
        beliefs.facing_x[pairs], beliefs.facing_y[pairs] = seen.facing_x, seen.facing_y
        beliefs.heading_x[pairs], beliefs.heading_y[pairs], _ = directions(*seen.velocity)
    else:
        target = watch.target
        beliefs.x[pairs], beliefs.y[pairs] = target.at
        beliefs.facing_x[pairs], beliefs.facing_y[pairs] = target.facing
        beliefs.heading_x[pairs], beliefs.heading_y[pairs] = direction((0, 0), target.velocity)


def _shift_awareness(beliefs: Beliefs, rows: Ints, slot: Ints | int, known: Bools, change: Floats) -> Floats:
    """A meter that has filled stays full until the target is forgotten."""
    clamped = np.minimum(np.maximum(beliefs.awareness[slot, rows] + change, 0.0), 1.0)
    awareness = np.where(known, 1.0, clamped)
    beliefs.awareness[slot, rows] = awareness
    beliefs.known[slot, rows] = awareness >= 1
    return awareness
