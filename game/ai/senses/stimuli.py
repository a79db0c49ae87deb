"""Delivering a stimulus: whom it reaches, what they learn of its source, and who goes to look."""

from typing import NamedTuple

import numpy as np

from ..space import MUFFLES, Bools, Floats, Ints, Point, length, open_points, sound_distances
from .beliefs import COMBAT, NEVER, NOBODY, Beliefs, PerceptionEvent, UrgentEvent
from .detectors import EventDetector, SenseInput, Stimulus
from .profile import Profiles

_REPEAT = 0.5  # Seconds within which more of the same about a known target is no news.
_NOISE_HOLD = 2.0  # Seconds over which a noise loses its hold against fainter ones.
_SHORT_WALK = 10.0  # Tiles. A noise further off stays interesting for the time that the rest of the way takes.
_PACE = 1.4  # Tiles a second, on that way.
_LONGEST_WALK = 16.0  # Seconds.

# Tiles. One in a partly blocked cell hears, and is heard, from the open place beside it.
_MARGIN = 1.0
_MARGIN_AMONG_SOLIDS = 5.0


class Delivery(NamedTuple):
    """What came of one stimulus."""

    events: list[PerceptionEvent]
    sensed: Ints  # The rows that it reached.
    attending: Ints  # Those for whom it is now `Beliefs.noise`. One that is fighting gets no event for that.


def spread(beliefs: Beliefs, profiles: Profiles, around: SenseInput, stimulus: Stimulus, now: float) -> Delivery:
    """Update the beliefs of all whom the stimulus reaches. Their targets and alerts are left to `decide`."""
    listeners, carry = profiles.listening_to(stimulus.type)
    rows = beliefs.active.nonzero()[0] if stimulus.to is None else stimulus.to[beliefs.active[stimulus.to]]
    limit = 0.0
    if stimulus.radius > 0:
        # No way is shorter than the straight one, which rules most out before any ray is cast.
        earshot = (carry * stimulus.radius)[beliefs.profile[rows]]
        gaps = length(around.x[rows] - stimulus.at[0], around.y[rows] - stimulus.at[1])
        near = (gaps <= earshot + (_MARGIN_AMONG_SOLIDS if around.grid.solids else _MARGIN)).nonzero()[0]
        if not len(near):
            return Delivery([], near, near)
        rows, limit = rows[near], max(earshot[near].tolist())
    distances = travelled(around, stimulus, rows, limit)
    in_earshot = np.isfinite(distances)
    rows = rows[in_earshot]
    distances = distances[in_earshot]
    if not len(rows):
        return Delivery([], rows, rows)

    events: list[PerceptionEvent] = []
    kinds = beliefs.profile[rows]
    margins = np.full(len(rows), -1.0)  # How many tiles further it would have carried.
    heard_by = np.full(len(rows), -1)  # Which of the listeners took it for a noise.
    kinds_present = set(kinds.tolist())
    for listener, (kind, index, detector) in enumerate(listeners):
        if kind not in kinds_present:
            continue
        reached, strength = picked_up(detector, stimulus, distances, kinds == kind)
        if not len(reached):
            continue
        margins[reached] = stimulus.radius * detector.carry() - distances[reached]
        if detector.investigated or stimulus.source == NOBODY:
            heard_by[reached] = listener
        if stimulus.source != NOBODY and around.target(stimulus.source).present:
            events += _learn_of_source(beliefs, stimulus, rows[reached], index, detector, strength, now)

    heard = (heard_by >= 0).nonzero()[0]
    if len(heard):
        heard = heard[_attend(beliefs, around, stimulus, rows[heard], margins[heard], now)]
        idle = heard[_is_idle(beliefs, stimulus, rows[heard])]
        for row, listener in zip(rows[idle].tolist(), heard_by[idle].tolist(), strict=True):
            _, _, detector = listeners[listener]
            events += _sensed(detector, [row], stimulus.source, stimulus.at)
        scouts = _send_scouts(beliefs, profiles, around, stimulus, rows[idle], margins[idle], now)
        events += [PerceptionEvent(row, "lead", "", stimulus.source, stimulus.at) for row in scouts.tolist()]
    return Delivery(events, rows[margins >= 0], rows[heard])


def travelled(around: SenseInput, stimulus: Stimulus, rows: Ints, limit: float) -> Floats:
    """Tiles that it travels to each of these observers: infinite past `limit`, and 0 if it is handed straight over."""
    if stimulus.radius <= 0 and stimulus.to is not None:
        return np.zeros(len(rows))
    x, y = open_points(around.grid, around.x[rows], around.y[rows], MUFFLES)
    return sound_distances(around.grid, stimulus.at, x, y, limit)


def picked_up(detector: EventDetector, stimulus: Stimulus, distances: Floats, among: Bools) -> tuple[Ints, Floats]:
    """The indices of the `distances` at which this detector senses the stimulus, and how strongly at each."""
    carry = detector.carry()
    reached = (among & (distances <= stimulus.radius * carry) & (carry > 0)).nonzero()[0]
    if not len(reached):
        return reached, np.zeros(0)
    strength = detector.strength(stimulus, distances[reached])
    return reached[strength > 0], strength[strength > 0]


def _sensed(detector: EventDetector, rows: list[int], source: int, at: Point) -> list[PerceptionEvent]:
    event = UrgentEvent if detector.urgent else PerceptionEvent
    return [event(row, "sensed", detector.name, source, at) for row in rows]


def _learn_of_source(
    beliefs: Beliefs, stimulus: Stimulus, rows: Ints, index: int, detector: EventDetector, strength: Floats, now: float
) -> list[PerceptionEvent]:
    slot = stimulus.source
    where = stimulus.where or stimulus.at
    # News keeps its age as it is passed on, so allies cannot keep each other alarmed for ever.
    when = now - stimulus.age
    known = beliefs.known[slot]
    sensed_at = beliefs.sensed_at[slot]
    values = beliefs.values[slot, index]
    values[rows] = detector.combine(values[rows], strength)
    if not detector.identifies:
        if not detector.investigated:
            beliefs.set_lead(rows, where, now)
            return _sensed(detector, rows.tolist(), slot, where)
        rows = rows[known[rows]]  # A sound places only a target that is known already.

    news = rows if detector.always_news else rows[~known[rows] | (sensed_at[rows] < when - _REPEAT)]
    moved = rows[~beliefs.sensing[slot][rows] & (sensed_at[rows] <= when)]
    beliefs.x[slot][moved], beliefs.y[slot][moved] = where
    beliefs.heading_x[slot][moved] = beliefs.heading_y[slot][moved] = 0.0
    sensed_at[moved] = when
    known[rows] = True
    beliefs.awareness[slot][rows] = 1.0
    return _sensed(detector, news.tolist(), slot, where)


def _attend(beliefs: Beliefs, around: SenseInput, noise: Stimulus, rows: Ints, margins: Floats, now: float) -> Bools:
    """Make it the noise of those who have no louder, nearer one in mind, and say which they are."""
    x, y = around.x[rows], around.y[rows]
    nearer = length(noise.at[0] - x, noise.at[1] - y) < length(beliefs.noise_x[rows] - x, beliefs.noise_y[rows] - y)
    hold = np.maximum(1 - (now - beliefs.noise_at[rows]) / _NOISE_HOLD, 0.0)
    louder = margins >= beliefs.noise_margin[rows] * hold
    adopts: Bools = nearer | louder
    rows = rows[adopts]
    beliefs.noise_x[rows], beliefs.noise_y[rows] = noise.at
    beliefs.noise_at[rows] = now
    beliefs.noise_margin[rows] = margins[adopts]
    return adopts


def _is_idle(beliefs: Beliefs, noise: Stimulus, rows: Ints) -> Bools:
    """Whether each has something to find out: it is not fighting, and does not know who made the noise."""
    idle: Bools = beliefs.alert[rows] != COMBAT
    if noise.source != NOBODY:
        idle &= ~beliefs.known[noise.source][rows]
    return idle


def _send_scouts(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, noise: Stimulus, rows: Ints, margins: Floats, now: float
) -> Ints:
    """Give a lead to the nearest few, or to all for whom the noise is loud, and return their rows."""
    kinds = beliefs.profile[rows]
    gaps = length(noise.at[0] - around.x[rows], noise.at[1] - around.y[rows])
    # Whoever is already on the way carries on, so a string of footsteps does not draw out a whole group.
    on_the_way = beliefs.lead_at[rows] != NEVER
    rank = np.lexsort((gaps, ~on_the_way)).argsort(kind="stable") + noise.nearer
    goes = on_the_way | (rank < profiles.memory["scouts"][kinds]) | (margins >= profiles.memory["loud"][kinds])
    way = np.maximum(gaps, noise.radius - margins)[goes]
    scouts: Ints = rows[goes]
    beliefs.set_lead(scouts, noise.at, now, walk=np.clip((way - _SHORT_WALK) / _PACE, 0.0, _LONGEST_WALK))
    return scouts
