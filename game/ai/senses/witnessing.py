"""Sensing evidence: who can see a spot, and what a sign does to their beliefs."""

from dataclasses import replace

import numpy as np

from ..space import Bools, Ints, Point, length
from . import plain
from .beliefs import NOBODY, Beliefs, PerceptionEvent
from .detectors import SenseInput, Sight, Stimulus, Target
from .polling import sense_batch
from .profile import KindSenses, Profiles

_FRESH_LEAD = 2.0  # Seconds. A lead this new, such as the bang of the shot that killed, is the better one.


def heeding(beliefs: Beliefs, profiles: Profiles, sign: str) -> Bools:
    """For each observer, whether its `Evidence` has this switch on."""
    heeds: Bools = beliefs.active & (profiles.evidence[sign] > 0)[beliefs.profile]
    return heeds


def witnesses(beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: Ints, at: Point, light: float) -> Ints:
    """Those of `rows` who see a spot, by the same cones, light and walls as they would see a stranger there."""
    rows = rows[length(around.x[rows] - at[0], around.y[rows] - at[1]) < profiles.reach[beliefs.profile[rows]]]
    if len(rows) <= plain.FEW and profiles.are_built_in:
        stranger = Target(at, light=light)
        few = [row for row in rows.tolist() if _sees(profiles.kinds[beliefs.profile[row]], around, row, stranger)]
        return np.array(few, np.int64)
    kinds = beliefs.profile[rows]
    spot = replace(around, targets=[Target(at, light=light)], rivals=None)
    sees = np.zeros(len(rows), np.bool_)
    watch = sense_batch(beliefs, spot, rows, 0, 0.0)
    watch = replace(watch, known=np.zeros_like(watch.known), in_contact=np.zeros_like(watch.known))
    for _, detector, has_it in profiles.shared:
        if isinstance(detector, Sight) and len(own := has_it[kinds].nonzero()[0]):
            sees[own] |= detector.look(watch.take(own)).value > 0
    seeing: Ints = rows[sees]
    return seeing


def _sees(kind: KindSenses, around: SenseInput, row: int, stranger: Target) -> bool:
    at, facing = (around.x.item(row), around.y.item(row)), (around.facing_x.item(row), around.facing_y.item(row))
    eyes = (detector for _, _, detector in kind.polled if isinstance(detector, Sight))
    return any(sight.look_once(around.grid, at, facing, stranger, known=False) for sight in eyes)


def take_in(beliefs: Beliefs, sign: Stimulus, rows: Ints, now: float) -> list[PerceptionEvent]:
    """These observers have sensed a sign. They mean to look into `sign.where`, or else the sign itself."""
    place = sign.where or sign.at
    goers = rows[beliefs.lead_at[rows] < now - _FRESH_LEAD]
    beliefs.set_lead(goers, place, now)
    events = [PerceptionEvent(row, "sensed", sign.type, NOBODY, sign.at) for row in rows.tolist()]
    return events + [PerceptionEvent(row, "lead", "", NOBODY, place) for row in goers.tolist()]
