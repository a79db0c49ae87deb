"""Keeping bodies apart: a broad phase finds the pairs that might touch, and separation steers each away.

contacts.py has the same without arrays, and says how it works.
"""

from functools import lru_cache

import numpy as np

from .contacts import BRAKE, FIRM, PUSH, SLIDE, SQUEEZED
from .geometry import TINY, Bools, Floats, Ints, length

FEW = 48  # Below this many bodies, trying every pair is quicker.
_MOST_PAIRS = 20_000  # More than this many, and
_MOST_PAIRS_EACH = 16  # more than this many for each body, is a pile.
_SAMPLE = 6  # In a pile, the most neighbours that are taken from one run.


def neighbour_pairs(x: Floats, y: Floats, reach: float) -> tuple[Ints, Ints]:
    """Index pairs, each once, that include every two bodies within `reach` tiles. `x` and `y` are (bodies,).

    A pile is the exception, as thousands on one spot make millions of pairs. There each body gets a sample of its
    neighbours, so that time and memory stay in proportion to the number of bodies.
    """
    count = len(x)
    if count < FEW:
        return _all_pairs(count)
    # Sort and sweep, in strips. A body's neighbours are two runs: further along its own strip, and in the next.
    span = float(x.max() - x.min()) + 4 * reach
    keys = np.floor(y / reach) * span + x
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    begins = np.concatenate([np.arange(1, count + 1), np.searchsorted(keys, keys + (span - reach))])
    lengths = np.searchsorted(keys, np.concatenate([keys + reach, keys + (span + reach)]), "right") - begins
    owners = np.concatenate([order, order])
    if lengths.sum() > max(_MOST_PAIRS, _MOST_PAIRS_EACH * count):
        runs, places = _sample(begins, lengths)
        return owners[runs], order[places]
    first = np.repeat(owners, lengths)
    places = np.arange(len(first)) + np.repeat(begins + lengths - np.cumsum(lengths), lengths)
    return first, order[places]


def _sample(begins: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """A few places spread evenly along each run, and which run each is from. A short run is taken whole."""
    taken = np.minimum(lengths, _SAMPLE)
    runs = np.repeat(np.arange(len(lengths)), taken)
    nth = np.arange(len(runs)) - (np.cumsum(taken) - taken)[runs]
    spacing = (lengths // np.maximum(taken, 1))[runs]
    # Runs that cover the same bodies start at different ones, so that all get their share.
    return runs, begins[runs] + nth * spacing + runs % spacing


@lru_cache(maxsize=FEW)
def _all_pairs(count: int) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(count, 1)
    return first.astype(np.int64), second.astype(np.int64)


def separation(
    x: Floats, y: Floats, radius: Floats, give: Floats, step_x: Floats, step_y: Floats, squeezing: Bools | None = None
) -> tuple[Floats, Floats]:
    """Steps changed so that bodies do not overlap. All are of shape (bodies,), and in tiles but for `give`.

    `give` is how readily each is pushed aside, like an inverse mass; 0 stands firm.

    Those who are `squeezing` need less room to pass one who stands or comes the other way. They still queue behind
    one who is going their way.
    """
    count = len(x)
    if count < 2:
        return step_x, step_y
    first, second = neighbour_pairs(x, y, 2 * float(radius.max()))
    apart_x, apart_y = x[second] - x[first], y[second] - y[first]
    room = radius[first] + radius[second]
    square = apart_x * apart_x + apart_y * apart_y
    touching = (square < room * room).nonzero()[0]
    if squeezing is not None and np.count_nonzero(squeezing):
        squeezed = touching[squeezing[first[touching]] | squeezing[second[touching]]]
        one, other = first[squeezed], second[squeezed]
        passing = (give[one] > 0) & (give[other] > 0) & (step_x[one] * step_x[other] + step_y[one] * step_y[other] <= 0)
        room[squeezed[passing]] = np.minimum(room[squeezed[passing]], SQUEEZED)
        touching = touching[square[touching] < room[touching] * room[touching]]
    if not len(touching):
        return step_x, step_y
    first, second = first[touching], second[touching]
    apart_x = apart_x[touching] + 1e-7 * (second - first)
    apart_y = apart_y[touching] + 2e-7
    gap = np.maximum(length(apart_x, apart_y), TINY)
    to_x, to_y = apart_x / gap, apart_y / gap
    overlap = room[touching] - gap
    push = overlap * PUSH / np.maximum(give[first] + give[second], TINY)
    firmness = np.minimum(overlap * FIRM, 1.0)

    # Each pair counts twice from here on, once for either body. `bincount` adds up what belongs to each body.
    me = np.concatenate([first, second])
    to_x, to_y = np.concatenate([to_x, -to_x]), np.concatenate([to_y, -to_y])
    overlap, push, firmness = (np.concatenate([part, part]) for part in (overlap, push, firmness))
    own_x, own_y = step_x[me], step_y[me]
    pressing = np.maximum(own_x * to_x + own_y * to_y, 0.0)  # How much of its step goes into this neighbour.
    ahead = np.sign(pressing)
    brake = np.maximum(1 - np.bincount(me, overlap * ahead, count) * BRAKE, 0.0)
    pressing *= firmness * (brake / np.maximum(np.bincount(me, ahead, count), 1.0))[me]
    back = push * give[me] + pressing
    slide = np.copysign(pressing * SLIDE, own_x * to_y - own_y * to_x)
    return (
        step_x * brake + np.bincount(me, slide * to_y - back * to_x, count),
        step_y * brake - np.bincount(me, slide * to_x + back * to_y, count),
    )
