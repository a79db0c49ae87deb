"""Why a point lost, in one sentence."""

from collections.abc import Callable

import numpy as np

from ..winner import WinnerRule
from .explain import Explanation, tie_distances_of

_REJECTIONS = {
    "off the map": "It is off the map.",
    "blocked": "It is inside a wall or another obstacle.",
    "unreachable": "There is no way to walk there.",
    "banned": "This enemy failed to get there a moment ago.",
}


def why_not(seen: Explanation, index: int, name_of: Callable[[int], str] = "asker {}".format) -> str:
    """One sentence on why a point is not the winner. `name_of` gives a querier's name."""
    point = seen.points[index]
    if point.rejected is not None:
        return _REJECTIONS.get(point.rejected, f"The {point.rejected} filter rejected it.")
    if point.holder is not None:
        return f"It is taken by {name_of(point.holder)}."
    if index == seen.best or seen.best is None:
        return "This is the winner."
    if index == seen.held and seen.leaving:
        return "This enemy was asked to reposition."
    winner = seen.points[seen.best]
    totals = np.rint(np.array([winner.total, point.total]) * 100)
    lead = (totals[0] - totals[1]) / 100
    # The rule says what decides between these two. Being held is the reason only if the total is not.
    held = 0 if seen.best == seen.held and lead <= 0 else -1
    _, reason = WinnerRule.of(seen.query.settings).pick(totals, tie_distances_of(seen, [seen.best, index]), held)
    match reason:
        case "held" if lead:
            return f"It beats the held point by {-lead:.2f}, too little to switch."
        case "held":
            return "It only ties the held point."
        case "dice":
            return "It is among the near-best, and the dice chose another."
        case "nearest":
            return "It ties with the winner, which is nearer."
        case "first":
            return "It ties with the winner, which comes first."
    tests = dict(seen.query.tests)
    losses = {name: (winner.scores[name] - score) * tests[name].weight for name, score in point.scores.items()}
    worst = max(losses, key=losses.__getitem__)
    return f"It loses by {lead:.2f}; {worst} cost it the most ({losses[worst]:.2f})."
