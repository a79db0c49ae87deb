"""Target selection: from beliefs to a target and an alert.

The highest weighted sum wins, as in utility AI. On its own that would dither between two close sums, so there is
hysteresis of two kinds: a challenger has to win by a margin, and a choice stands for a least time.
plain_targeting.py has the same without arrays.
"""

import numpy as np

from ..space import Floats, Ints
from .beliefs import COMBAT, NEVER, NOBODY, SEARCHING, SUSPICIOUS, UNAWARE, Beliefs, PerceptionEvent
from .detectors import SenseInput
from .profile import Profiles

STARTLE = 3.0  # Seconds for which a noise holds the attention of one who does not go to look.


def target_sums(beliefs: Beliefs, profiles: Profiles, rows: Ints) -> Floats:
    """The weighted sum of the detectors' values, with shape (targets, len(rows))."""
    terms = beliefs.values[:, :, rows] * profiles.weight[:, beliefs.profile[rows]]
    sums = np.zeros((len(terms), len(rows)))
    for detector in range(terms.shape[1]):  # In a fixed order, for the same bits everywhere.
        sums += terms[:, detector]
    return sums


def decide(beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: Ints, now: float) -> list[PerceptionEvent]:
    """Forget what is stale, then set the target and the alert of each observer in `rows`."""
    kinds = beliefs.profile[rows]
    settings = profiles.memory
    _forget(beliefs, around, rows, now - settings["give_up_after"][kinds])
    target = _choose(beliefs, profiles, rows, now)
    has_target = target != NOBODY
    in_combat = has_target & (beliefs.sensed_at[target, rows] > now - settings["lose_after"][kinds])

    since = now - settings["curious_for"][kinds]
    stale_lead = beliefs.lead_at[rows] + beliefs.lead_walk[rows] < since
    beliefs.lead_at[rows[in_combat | stale_lead]] = NEVER
    beliefs.noise_at[rows[beliefs.noise_at[rows] < since]] = NEVER

    uneasy = beliefs.lead_at[rows] != NEVER
    uneasy |= beliefs.noise_at[rows] > now - STARTLE
    uneasy |= beliefs.awareness[:, rows].max(axis=0) >= settings["suspicious_at"][kinds]
    alert = np.where(has_target, np.where(in_combat, COMBAT, SEARCHING), np.where(uneasy, SUSPICIOUS, UNAWARE))

    alerted = rows[alert != beliefs.alert[rows]]
    switched = rows[target != beliefs.target[rows]]
    beliefs.alert[rows] = alert
    beliefs.target[rows] = target
    beliefs.chosen_at[switched] = now
    events = [PerceptionEvent(row, "alert") for row in alerted.tolist()]
    events += [PerceptionEvent(row, "target", target=beliefs.target.item(row)) for row in switched.tolist()]
    return events


def _forget(beliefs: Beliefs, around: SenseInput, rows: Ints, since: Floats) -> None:
    for slot, target in enumerate(around.targets):
        gone = rows[beliefs.known[slot, rows] & (beliefs.sensed_at[slot, rows] < since)] if target.present else rows
        if len(gone):
            beliefs.forget(slot, gone)
    if around.rivals:
        first = len(around.targets)
        slots, places = np.nonzero(beliefs.awareness[first:, rows])
        slots += first
        stale = beliefs.known[slots, rows[places]] & (beliefs.sensed_at[slots, rows[places]] < since[places])
        over = stale | ~around.rivals.targets.present[slots]
        beliefs.forget(slots[over], rows[places[over]])


def _choose(beliefs: Beliefs, profiles: Profiles, rows: Ints, now: float) -> Ints:
    known = beliefs.known[:, rows]
    if len(known) == 1:
        return np.where(known[0], 0, NOBODY)
    kinds = beliefs.profile[rows]
    current = beliefs.target[rows]
    each = np.arange(len(rows))
    sums = np.where(known, target_sums(beliefs, profiles, rows), -1.0)
    best = sums.argmax(axis=0)

    beaten = sums[best, each] > sums[current, each] + profiles.memory["switch_margin"][kinds]
    # A target that it has lost gives way to one that it senses, however faded the sums are.
    fresh = beliefs.sensed_at[:, rows] > now - profiles.memory["lose_after"][kinds]
    beaten |= fresh[best, each] & ~fresh[current, each]
    committed = beliefs.chosen_at[rows] > now - profiles.memory["commit"][kinds]
    stays = (current != NOBODY) & known[current, each] & (committed | ~beaten)
    return np.where(stays, current, np.where(known[best, each], best, NOBODY))
