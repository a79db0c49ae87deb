"""Grows a floor room by room. Each tries several places and likes best the one that closes a loop."""

from collections.abc import Sequence

from game.ai.rng import Rng
from game.content.floors.corridors import corridors_between
from game.content.floors.plan import Passage, Plan, Site, steps_between
from game.content.floors.rooms import SIDES, Room
from game.content.floors.tunnels import dig_tunnel

PLACES_TRIED = 8
SHORT_TUNNEL = 14
# What a place scores, beside one point for every two steps from the first room.
LOOP_WORTH = 30
LANE_WORTH = 3  # For each corridor that could join it to a neighbour: a long shared wall can take a second door.
LUCK = 24


def lay_out(rooms: Sequence[Room], dice: Rng) -> Plan | None:
    """Join the rooms, which keep their order as the plan's sites, with at least one loop. None if that fails."""
    plan = Plan([Site(rooms[0], 0, 0)])
    if not all(add_room(plan, room, range(len(plan.sites)), 2, dice) for room in rooms[1:]):
        return None
    dig_tunnel(plan, SHORT_TUNNEL, dice)
    if not plan.loops:
        dig_tunnel(plan, 2 * max(room.width + room.height for room in rooms), dice)
    return plan if plan.loops else None


def add_room(plan: Plan, room: Room, neighbours: Sequence[int], most_passages: int, dice: Rng) -> bool:
    """Join one more room to some of the `neighbours`, which are sites. False if it fits nowhere."""
    options: list[tuple[int, Site, list[Passage]]] = []
    for attempt in range(PLACES_TRIED * 35):
        site = _beside(plan.sites[dice.pick(neighbours)], room, dice)
        if site and _fits(plan, site):
            to_each = (corridors_between(plan, site, (len(plan.sites), other), dice) for other in neighbours)
            if ways := [corridors for corridors in to_each if corridors][:most_passages]:
                # Growing away from the first room makes a floor a journey and not a huddle.
                score = steps_between(site.centre, plan.sites[0].centre) // 2 + dice.below(LUCK)
                score += LOOP_WORTH * (len(ways) - 1) + LANE_WORTH * min(map(len, ways))
                options.append((score, site, [corridors[0] for corridors in ways]))
        if len(options) == PLACES_TRIED or (options and attempt > PLACES_TRIED * 5):
            break
    if not options:
        return False
    _, site, passages = max(options, key=lambda option: option[0])
    plan.sites.append(site)
    for passage in passages:
        if plan.reserved.isdisjoint(passage.cells + passage.second_lane):
            plan.dig(passage)
    return True


def _beside(anchor: Site, room: Room, dice: Rng) -> Site | None:
    """A site for the room such that one of its doorways faces one of the anchor's."""
    dx, dy = dice.pick(SIDES)
    theirs, ours = anchor.room.doorways[dx, dy], room.doorways[-dx, -dy]
    if not theirs or not ours:
        return None
    (ax, ay), (x, y), reach = dice.pick(theirs)[0], dice.pick(ours)[0], 1 + dice.below(3)
    return Site(room, anchor.x + ax + dx * reach - x, anchor.y + ay + dy * reach - y)


def _fits(plan: Plan, site: Site) -> bool:
    if any(site.overlaps(other) for other in plan.sites):
        return False
    return not any(site.holds(cell) for passage in plan.passages for cell in passage.cells + passage.second_lane)
