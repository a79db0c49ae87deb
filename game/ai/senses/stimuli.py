"""Delivering a stimulus to the observers that it reaches."""

from typing import NamedTuple

import numpy as np

from ..space import Bools, Floats, Ints, Point, length, sound_distances
from .beliefs import COMBAT, NEVER, NOBODY, Beliefs, PerceptionEvent, UrgentEvent
from .detectors.base import EventDetector, SenseInput, Stimulus
from .profile import Profiles

_REPEAT = 0.5  # Seconds within which more of the same about a known target is no news.
_NOISE_HOLD = 2.0  # Seconds over which a noise loses its hold against fainter ones.
# A noise beyond a short walk, in tiles, stays interesting for the time that the rest takes, up to a limit in seconds.
_SHORT_WALK, _PACE, _LONGEST_WALK = 10.0, 1.4, 16.0


class Delivery(NamedTuple):
    """What came of one stimulus."""

    events: list[PerceptionEvent]
    sensed: Ints  # The rows that it reached.
    attending: Ints  # Those for whom it is now `Beliefs.noise`. One that is fighting gets no event for that.


def deliver(beliefs: Beliefs, profiles: Profiles, around: SenseInput, stimulus: Stimulus, now: float) -> Delivery:
    listeners = [
        (kind, index, detector)
        for kind, group in enumerate(profiles.events)
        for index, detector in group
        if detector.listens_to == stimulus.type
    ]
    rows = np.flatnonzero(beliefs.active) if stimulus.to is None else stimulus.to[beliefs.active[stimulus.to]]
    distances = np.zeros(len(rows))
    if stimulus.radius > 0 or stimulus.to is None:
        limit = stimulus.radius * max((detector.carry() for _, _, detector in listeners), default=0.0)
        distances = sound_distances(around.grid, stimulus.at, around.x[rows], around.y[rows], limit)
        rows, distances = rows[distances <= limit], distances[distances <= limit]
    if not len(rows):
        return Delivery([], rows, rows)

    changes: list[PerceptionEvent] = []
    kinds, margins = beliefs.profile[rows], np.full(len(rows), -1.0)
    heard_by = np.full(len(rows), -1)
    for listener, (kind, index, detector) in enumerate(listeners):
        margin = stimulus.radius * detector.carry() - distances
        reached = np.flatnonzero((kinds == kind) & (margin >= 0) & (detector.carry() > 0))
        if len(reached):
            strength = detector.strength(stimulus, distances[reached])
            reached, strength = reached[strength > 0], strength[strength > 0]
            margins[reached] = margin[reached]
            if detector.investigated or stimulus.source == NOBODY:
                heard_by[reached] = listener
            if stimulus.source != NOBODY and around.targets[stimulus.source].present:
                changes += _learn_of_source(beliefs, stimulus, rows[reached], index, detector, strength, now)
    heard = np.flatnonzero(heard_by >= 0)
    attending = heard
    if len(heard):
        adopted, idle, scouts = _attend(beliefs, profiles, around, stimulus, rows[heard], margins[heard], now)
        attending = heard[adopted]
        for row, listener in zip(rows[attending[idle]].tolist(), heard_by[attending[idle]].tolist(), strict=True):
            changes += _sensed(listeners[listener][2], [row], stimulus.source, stimulus.at)
        changes += [PerceptionEvent(row, "lead", "", stimulus.source, stimulus.at) for row in scouts.tolist()]
    return Delivery(changes, rows[margins >= 0], rows[attending])


def _sensed(detector: EventDetector, rows: list[int], source: int, at: Point) -> list[PerceptionEvent]:
    event = UrgentEvent if detector.urgent else PerceptionEvent
    return [event(row, "sensed", detector.name, source, at) for row in rows]


def _learn_of_source(
    beliefs: Beliefs, stimulus: Stimulus, rows: Ints, index: int, detector: EventDetector, strength: Floats, now: float
) -> list[PerceptionEvent]:
    slot, when, where = stimulus.source, now - stimulus.age, stimulus.where or stimulus.at
    values, known, sensed_at = beliefs.values[slot, index], beliefs.known[slot], beliefs.sensed_at[slot]
    values[rows] = detector.combine(values[rows], strength)
    if not detector.identifies:
        if not detector.investigated:
            beliefs.lead_x[rows], beliefs.lead_y[rows], beliefs.lead_at[rows] = *where, now
            beliefs.lead_walk[rows] = 0.0
            return _sensed(detector, rows.tolist(), slot, where)
        rows = rows[known[rows]]
    news = rows if detector.always_news else rows[~known[rows] | (sensed_at[rows] < when - _REPEAT)]
    # News keeps its age as it is passed on, so allies cannot keep each other alarmed for ever.
    moved = rows[~beliefs.sensing[slot][rows] & (sensed_at[rows] <= when)]
    beliefs.x[slot][moved], beliefs.y[slot][moved], sensed_at[moved] = *where, when
    beliefs.heading_x[slot][moved] = beliefs.heading_y[slot][moved] = 0.0
    known[rows], beliefs.awareness[slot][rows] = True, 1.0
    return _sensed(detector, news.tolist(), slot, where)


def _attend(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, noise: Stimulus, rows: Ints, margins: Floats, now: float
) -> tuple[Ints, Bools, Ints]:
    """Make it the noise of those who have no louder, nearer one in mind. Returns which adopt it, and who goes."""
    x, y = around.x[rows], around.y[rows]
    gaps = length(noise.at[0] - x, noise.at[1] - y)
    hold = np.maximum(1 - (now - beliefs.noise_at[rows]) / _NOISE_HOLD, 0.0)
    nearer = gaps < length(beliefs.noise_x[rows] - x, beliefs.noise_y[rows] - y)
    adopted = np.flatnonzero(nearer | (margins >= beliefs.noise_margin[rows] * hold))
    rows, margins, gaps = rows[adopted], margins[adopted], gaps[adopted]
    beliefs.noise_x[rows], beliefs.noise_y[rows] = noise.at
    beliefs.noise_at[rows], beliefs.noise_margin[rows] = now, margins

    idle = beliefs.alert[rows] != COMBAT
    if noise.source != NOBODY:
        idle &= ~beliefs.known[noise.source][rows]
    kinds, margins, gaps = beliefs.profile[rows[idle]], margins[idle], gaps[idle]
    # Whoever is already on the way carries on, so a string of footsteps does not draw out a whole group.
    rank = np.lexsort((gaps, beliefs.lead_at[rows[idle]] == NEVER)).argsort(kind="stable")
    goes = (rank < profiles.memory["scouts"][kinds]) | (margins >= profiles.memory["loud"][kinds])
    goes |= beliefs.lead_at[rows[idle]] != NEVER
    scouts, way = rows[idle][goes], np.maximum(gaps, noise.radius - margins)[goes]
    beliefs.lead_walk[scouts] = np.clip((way - _SHORT_WALK) / _PACE, 0.0, _LONGEST_WALK)
    beliefs.lead_x[scouts], beliefs.lead_y[scouts], beliefs.lead_at[scouts] = *noise.at, now
    return adopted, idle, scouts
