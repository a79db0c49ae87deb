"""Polling for one observer at a time, in plain Python. Read this first.

polling.py does the same arithmetic on arrays, and a test holds the two equal to the last bit. A numpy call costs as
much as a dozen lines of Python whatever its size, so for a few observers this is also the quicker way.
"""

from itertools import compress, count
from operator import itemgetter

import numpy as np

from ..space import direction, distance
from .beliefs import COMBAT, UNAWARE, Beliefs, PerceptionEvent
from .detectors import Rivals, SenseInput, Sight, Target
from .polling import CONTACT, FADED, LONGEST_GAP, LONGEST_LOOK, NEW_LEAD, check_rivals
from .profile import KindSenses, Profiles
from .rivals import few_watched_rivals

FEW = 40  # Observers. For more, arrays are quicker.

_News = list[tuple[int, PerceptionEvent]]  # Each event after its rank.


def could_change(beliefs: Beliefs, profiles: Profiles, around: SenseInput, row: int) -> bool:
    """A check can be skipped for an observer with nothing in mind and nobody in reach."""
    own = beliefs.scalars
    if own.alert[row] != UNAWARE or own.noise_at[row] >= 0 or own.near_rival[row]:
        return True
    at, reach = (around.x.item(row), around.y.item(row)), profiles.kinds[own.profile[row]].reach
    for target in around.targets:
        if distance(at, target.at) <= reach:
            return True
    return any(beliefs.awareness[:, row].tolist()) or any(map(any, beliefs.values[:, :, row].tolist()))


def check(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, rows: list[int], now: float
) -> list[PerceptionEvent]:
    """Update the beliefs of these observers about every target."""
    own = beliefs.scalars
    elapsed = {}
    for row in rows:
        elapsed[row] = seconds = min(now - own.checked_at[row], own.interval[row] * LONGEST_GAP)
        _fade(beliefs, profiles.kinds[own.profile[row]], row, seconds)

    events = []
    for slot, target in enumerate(around.targets):
        if target.present:
            news: _News = []
            for row, seconds in elapsed.items():
                _watch(beliefs, profiles, around, row, slot, target, seconds, now, news)
            events += _in_order(news)
    if around.rivals:
        events += _check_rivals(beliefs, profiles, around, around.rivals, elapsed, now)
    return events


def _check_rivals(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, rivals: Rivals, elapsed: dict[int, float], now: float
) -> list[PerceptionEvent]:
    watched = few_watched_rivals(beliefs, profiles, around, rivals, list(elapsed))
    if watched is None:
        rows, seconds = np.array(list(elapsed)), np.array(list(elapsed.values()))
        return check_rivals(beliefs, profiles, around, rivals, rows, seconds, now)
    news: _News = []
    for slot, observers in watched.items():
        target = rivals.targets.one(slot)
        for row in observers:
            _watch(beliefs, profiles, around, row, slot, target, elapsed[row], now, news)
    return _in_order(news)


def _in_order(news: _News) -> list[PerceptionEvent]:
    """That of the array version, which goes detector by detector."""
    return [event for _, event in sorted(news, key=itemgetter(0))] if news else []


def _fade(beliefs: Beliefs, kind: KindSenses, row: int, elapsed: float) -> None:
    """Exponential decay, step by step, as exp() differs between machines."""
    for slot, values in enumerate(beliefs.values[:, :, row].tolist()):
        for index in compress(count(), values):  # Most are 0.
            faded = values[index] / (1 + elapsed / kind.fade[index])
            beliefs.scalars.values[slot, index, row] = faded if faded > FADED else 0.0


def _watch(
    beliefs: Beliefs,
    profiles: Profiles,
    around: SenseInput,
    row: int,
    slot: int,
    target: Target,
    elapsed: float,
    now: float,
    news: _News,
) -> None:
    """One observer checks one target."""
    own, grid = beliefs.scalars, around.grid
    kind = profiles.kinds[own.profile[row]]
    at = around.x.item(row), around.y.item(row)
    known, was_sensing = own.known[slot, row], own.sensing[slot, row]

    fill = 0.0
    for rank, index, detector in kind.polled:
        if isinstance(detector, Sight):
            rate = detector.look_once(grid, at, (around.facing_x.item(row), around.facing_y.item(row)), target, known)
            if rate:
                own.values[slot, index, row] = 1.0
                if not was_sensing and not fill:
                    news.append((rank, PerceptionEvent(row, "sensed", detector.name, slot, target.at)))
                fill += rate
        elif known and own.sensed_at[slot, row] > now - CONTACT:
            nearness = detector.nearness(grid, at, (own.x[slot, row], own.y[slot, row]))
            if nearness:
                own.values[slot, index, row] = nearness

    own.sensing[slot, row] = sensing = fill > 0
    if sensing:
        _remember(beliefs, row, slot, target, now)
    elif was_sensing:
        news.append((len(profiles.shared), PerceptionEvent(row, "lost", "", slot, beliefs.believed(row, slot))))
    if known:
        return

    # The awareness meter fills while a stranger is in view, and drains otherwise.
    is_fighting = own.alert[row] == COMBAT
    if sensing:
        haste = kind.memory.on_edge if is_fighting else kind.evidence.wariness if own.wary[row] else 1.0
        looked = elapsed if was_sensing else min(elapsed, LONGEST_LOOK)
        awareness = min(own.awareness[slot, row] + fill * (looked * haste), 1.0)
    else:
        awareness = max(own.awareness[slot, row] - elapsed / kind.memory.drain, 0.0)
    own.awareness[slot, row] = awareness
    own.known[slot, row] = awareness >= 1
    if sensing and kind.memory.curious_at <= awareness < 1 and not is_fighting and own.lead_at[row] <= now - NEW_LEAD:
        glimpse = beliefs.believed(row, slot)
        beliefs.set_lead(row, glimpse, now)
        news.append((len(profiles.shared) + 1, PerceptionEvent(row, "lead", "", slot, glimpse)))


def _remember(beliefs: Beliefs, row: int, slot: int, target: Target, now: float) -> None:
    """Note the last known position."""
    own, pair = beliefs.scalars, (slot, row)
    own.sensed_at[pair] = now
    own.x[pair], own.y[pair] = target.at
    own.facing_x[pair], own.facing_y[pair] = target.facing
    own.heading_x[pair], own.heading_y[pair] = direction((0, 0), target.velocity)


def track(beliefs: Beliefs, rows: list[int], slot: int, target: Target, now: float) -> list[int]:
    """See `Perception.track`."""
    own, strangers = beliefs.scalars, []
    for row in rows:
        pair = slot, row
        own.x[pair], own.y[pair] = target.at
        own.facing_x[pair], own.facing_y[pair] = target.facing
        own.sensed_at[pair] = now
        if not own.known[pair]:
            strangers.append(row)
    return strangers
