"""Separation for a few bodies, in plain Python. crowding.py does the same arithmetic on arrays, for a crowd.

A body is pushed out of each neighbour that it overlaps. It also stops pressing into that neighbour, and slides round
it. Without that brake, those at the back of a crowd squeeze the front together faster than pushing can part it.
"""

from collections.abc import Mapping, Sequence
from math import copysign, sqrt

from msgspec import Struct

from .geometry import TINY, Point

BRAKE = 3.0  # Overlaps ahead that add up to the inverse of this, in tiles, bring a body to a stop.
PUSH = 0.6  # The share of an overlap that is undone in one step.
SLIDE = 0.6  # The share of a blocked step that goes sideways.
FIRM = 8.0  # An overlap of the inverse of this, in tiles, blocks a step wholly.
SQUEEZED = 0.3  # Tiles between the centres of two who squeeze past each other.


class Disc(Struct, frozen=True):
    """One body. The fields are as `crowding.separation` takes them, and `number` is its index there."""

    number: int
    at: Point
    radius: float
    give: float
    step: Point
    squeezes: bool


# A unit vector to the neighbour, the tiles of overlap, and the push for each unit of `give`.
_Contact = tuple[float, float, float, float]


def touching_pairs(
    rows: Sequence[int], x: list[float], y: list[float], radius: list[float], widest: float
) -> list[tuple[int, int]]:
    """Sort and sweep: the pairs of these rows that overlap, in ascending order. No radius is above `widest`."""
    ordered = sorted(rows, key=x.__getitem__)
    pairs = []
    for place, second in enumerate(ordered):
        reach = radius[second] + widest
        while place and (apart_x := x[second] - x[first := ordered[place - 1]]) < reach:
            apart_y, room = y[second] - y[first], radius[first] + radius[second]
            if apart_x * apart_x + apart_y * apart_y < room * room:
                pairs.append((first, second) if first < second else (second, first))
            place -= 1
    pairs.sort()
    return pairs


def separate(discs: Mapping[int, Disc], pairs: Sequence[tuple[int, int]]) -> dict[int, Point]:
    """The new step of each body that is in contact with another."""
    found = [(first, second, contact) for first, second in pairs if (contact := _contact(discs[first], discs[second]))]
    contacts: dict[int, list[_Contact]] = {}
    for first, _, contact in found:
        contacts.setdefault(first, []).append(contact)
    for _, second, (to_x, to_y, overlap, push) in found:
        contacts.setdefault(second, []).append((-to_x, -to_y, overlap, push))
    return {row: _step_among(discs[row], own) for row, own in contacts.items()}


def _contact(first: Disc, second: Disc) -> _Contact | None:
    x, y = second.at[0] - first.at[0], second.at[1] - first.at[1]
    room = first.radius + second.radius
    may_pass = (first.squeezes or second.squeezes) and first.give > 0 and second.give > 0
    if may_pass and first.step[0] * second.step[0] + first.step[1] * second.step[1] <= 0:
        room = min(room, SQUEEZED)
    if x * x + y * y >= room * room:
        return None
    # The nudges part bodies that share a spot, and break the tie when two meet exactly head-on.
    x += 1e-7 * (second.number - first.number)
    y += 2e-7
    gap = max(sqrt(x * x + y * y), TINY)
    overlap = room - gap
    return x / gap, y / gap, overlap, overlap * PUSH / max(first.give + second.give, TINY)


def _step_among(disc: Disc, contacts: list[_Contact]) -> Point:
    own_x, own_y = disc.step
    overlap_ahead, ahead = 0.0, 0
    for to_x, to_y, overlap, _ in contacts:
        if own_x * to_x + own_y * to_y > 0:
            overlap_ahead += overlap
            ahead += 1
    brake = max(1 - overlap_ahead * BRAKE, 0.0) if ahead else 1.0

    across = down = 0.0
    for to_x, to_y, overlap, push in contacts:
        pressing = own_x * to_x + own_y * to_y  # How much of its step goes into this neighbour.
        pressing = pressing * (min(overlap * FIRM, 1.0) * (brake / ahead)) if pressing > 0 else 0.0
        back = push * disc.give + pressing
        slide = copysign(pressing * SLIDE, own_x * to_y - own_y * to_x)
        across += slide * to_y - back * to_x
        down += slide * to_x + back * to_y
    return own_x * brake + across, own_y * brake - down
