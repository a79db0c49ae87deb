"""Why a point lost, in one sentence."""

from collections.abc import Callable

from ...space import distance
from ..bases import SLACK
from .explain import Explanation

_REJECTIONS = {
    "off the map": "It is off the map.",
    "blocked": "It is inside a wall or another obstacle.",
    "unreachable": "There is no way to walk there.",
    "banned": "This enemy failed to get there a moment ago.",
}


def why_not(seen: Explanation, index: int, name_of: Callable[[int], str] = "asker {}".format) -> str:
    """One sentence on why a point is not the winner."""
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
    lead = round((winner.total or 0.0) - (point.total or 0.0), 2)
    random = seen.query.settings.result == "random"
    if seen.best == seen.held and lead <= 0:
        return (
            f"It beats the held point by {-lead:.2f}, too little to switch." if lead else "It only ties the held point."
        )
    if random and lead <= seen.query.settings.near_best + SLACK:
        return "It is among the near-best, and the dice chose another."
    if lead <= 0:
        nearer = distance(seen.origin, winner.at) < distance(seen.origin, point.at) - SLACK
        return f"It ties with the winner, which {'is nearer' if nearer else 'comes first'}."
    tests = dict(seen.query.tests)
    losses = {name: (winner.scores[name] - score) * tests[name].weight for name, score in point.scores.items()}
    worst = max(losses, key=losses.__getitem__)
    return f"It loses by {lead:.2f}; {worst} cost it the most ({losses[worst]:.2f})."
