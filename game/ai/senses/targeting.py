"""From beliefs to a target and an alert."""

import numpy as np

from ..space import Floats, Ints
from .beliefs import COMBAT, NEVER, NOBODY, SEARCHING, SUSPICIOUS, UNAWARE, Beliefs, PerceptionEvent
from .detectors.base import Target
from .profile import Profiles

_STARTLE = 3.0  # Seconds for which a noise holds the attention of one who does not go to look.


def target_sums(beliefs: Beliefs, profiles: Profiles, rows: Ints) -> Floats:
    """The weighted sum of the detectors' values, as [target, row]."""
    terms = beliefs.values[:, :, rows] * profiles.weight[:, beliefs.profile[rows]]
    sums = np.zeros((len(terms), len(rows)))
    for detector in range(terms.shape[1]):  # In a fixed order, for the same bits everywhere.
        sums += terms[:, detector]
    return sums


def decide(
    beliefs: Beliefs, profiles: Profiles, targets: list[Target], rows: Ints, now: float
) -> list[PerceptionEvent]:
    kinds, memory = beliefs.profile[rows], profiles.memory
    _forget(beliefs, targets, rows, now - memory["give_up_after"][kinds])
    old_target, old_alert = beliefs.target[rows], beliefs.alert[rows]
    target = _choose(beliefs, profiles, rows, now)
    has_target = target != NOBODY
    in_combat = has_target & (beliefs.sensed_at[target, rows] > now - memory["lose_after"][kinds])

    since = now - memory["curious_for"][kinds]
    beliefs.lead_at[rows[in_combat | (beliefs.lead_at[rows] + beliefs.lead_walk[rows] < since)]] = NEVER
    beliefs.noise_at[rows[beliefs.noise_at[rows] < since]] = NEVER
    uneasy = (beliefs.lead_at[rows] != NEVER) | (beliefs.noise_at[rows] > now - _STARTLE)
    uneasy |= beliefs.awareness[:, rows].max(axis=0) >= memory["suspicious_at"][kinds]
    alert = np.where(has_target, np.where(in_combat, COMBAT, SEARCHING), np.where(uneasy, SUSPICIOUS, UNAWARE))

    beliefs.target[rows], beliefs.alert[rows] = target, alert
    switched = rows[target != old_target]
    beliefs.chosen_at[switched] = now
    return [PerceptionEvent(row, "alert") for row in rows[alert != old_alert].tolist()] + [
        PerceptionEvent(row, "target", target=beliefs.target.item(row)) for row in switched.tolist()
    ]


def _forget(beliefs: Beliefs, targets: list[Target], rows: Ints, since: Floats) -> None:
    for slot, target in enumerate(targets):
        gone = rows[beliefs.known[slot, rows] & (beliefs.sensed_at[slot, rows] < since)] if target.present else rows
        if len(gone):
            beliefs.known[slot, gone] = beliefs.sensing[slot, gone] = False
            beliefs.awareness[slot, gone] = beliefs.values[slot, :, gone] = 0.0


def _choose(beliefs: Beliefs, profiles: Profiles, rows: Ints, now: float) -> Ints:
    known = beliefs.known[:, rows]
    if len(known) == 1:
        return np.where(known[0], 0, NOBODY)
    kinds, current, each = beliefs.profile[rows], beliefs.target[rows], np.arange(len(rows))
    sums = np.where(known, target_sums(beliefs, profiles, rows), -1.0)
    best = sums.argmax(axis=0)
    beaten = sums[best, each] > sums[current, each] + profiles.memory["switch_margin"][kinds]
    free = beliefs.chosen_at[rows] <= now - profiles.memory["commit"][kinds]
    # A target that it has lost gives way to one that it senses, however faded the sums are.
    fresh = beliefs.sensed_at[:, rows] > now - profiles.memory["lose_after"][kinds]
    beaten |= fresh[best, each] & ~fresh[current, each]
    stays = (current != NOBODY) & known[current, each] & ~(beaten & free)
    return np.where(stays, current, np.where(known[best, each], best, NOBODY))
