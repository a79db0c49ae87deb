"""Which rivals each observer checks.

Everyone checks every player. Two armies that did the same would cast a ray for each pair, so in a crowd an observer
attends only to its target and to the nearest few.
"""

import numpy as np

from ..space import Bools, Floats, Ints, distance, length
from .beliefs import Beliefs
from .detectors import Rivals, SenseInput
from .detectors.distance import MOST_MAPS
from .profile import Profiles

_MOST_PAIRS = 256  # In one round of checks, before attention narrows.
_FEWEST_WATCHED = 3  # By one observer, however great the crowd.
_BEHIND = 3.0  # One who is behind an observer counts as this many times as far.


def few_watched_rivals(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, rivals: Rivals, rows: list[int]
) -> dict[int, list[int]] | None:
    """By slot, the rows that check it. None if there are so many that it takes `watched_rivals`."""
    own, players = beliefs.scalars, len(around.targets)
    slots = rivals.targets.present.nonzero()[0].tolist()
    if len(slots) * len(rows) > _MOST_PAIRS:
        return None
    places = list(zip(rivals.targets.x.tolist(), rivals.targets.y.tolist(), strict=True))
    watched: dict[int, list[int]] = {slot: [] for slot in slots}
    known = 0
    for row in rows:
        awareness, sensing = beliefs.awareness[:, row].tolist(), beliefs.sensing[:, row].tolist()
        if own.near_rival[row] or any(awareness[players:]) or any(sensing[players:]):
            at, reach = (around.x.item(row), around.y.item(row)), profiles.kinds[own.profile[row]].reach
            for slot in slots:
                # An ally is in mind only if the two have come to blows.
                is_foe = rivals.faction.item(slot) != rivals.observer_faction.item(row)
                if awareness[slot] or sensing[slot] or (is_foe and distance(at, places[slot]) < reach):
                    watched[slot].append(row)
                    known += own.known[slot, row]
    return {slot: observers for slot, observers in watched.items() if observers} if known <= MOST_MAPS else None


def watched_rivals(
    beliefs: Beliefs, profiles: Profiles, around: SenseInput, rivals: Rivals, rows: Ints
) -> tuple[Ints, Ints]:
    """The pairs to check, as slots and as indices into `rows`. An observer loses sight of any that are left out."""
    in_mind = (beliefs.awareness[:, rows] > 0) | beliefs.sensing[:, rows]
    in_mind[: len(around.targets)] = False
    places = np.flatnonzero(beliefs.near_rival[rows] | in_mind.any(axis=0))
    rows, in_mind = rows[places], in_mind[:, places]

    # From here on, arrays are [slot, observer].
    to_x = rivals.targets.x[:, None] - around.x[rows]
    to_y = rivals.targets.y[:, None] - around.y[rows]
    gaps = length(to_x, to_y)
    foes = rivals.faction[:, None] != rivals.observer_faction[rows]
    watched = (in_mind | (foes & (gaps < profiles.reach[beliefs.profile[rows]]))) & rivals.targets.present[:, None]

    if np.count_nonzero(watched) > _MOST_PAIRS:
        behind = to_x * around.facing_x[rows] + to_y * around.facing_y[rows] < 0
        gaps = np.where(behind, gaps * _BEHIND, gaps)
        gaps[np.arange(len(gaps))[:, None] == beliefs.target[rows]] = -1.0
        watched &= _least(np.where(watched, gaps, np.inf), max(_MOST_PAIRS // len(rows), _FEWEST_WATCHED))
        slots, dropped = np.nonzero(in_mind & ~watched)
        beliefs.sensing[slots, rows[dropped]] = False
        beliefs.awareness[slots, rows[dropped]] = beliefs.known[slots, rows[dropped]]
    slots, observers = np.nonzero(watched)
    return slots, places[observers]


def _least(costs: Floats, count: int) -> Bools:
    """Marks the lowest few of each column. Ties go to the lower slot."""
    picked = np.zeros(costs.shape, np.bool_)
    columns = np.arange(costs.shape[1])
    for _ in range(min(count, len(costs))):
        best = costs.argmin(axis=0), columns
        picked[best] = True
        costs[best] = np.inf
    return picked
